#include "flame/editing.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <numeric>

#include "core/error.hpp"
#include "flame/framing.hpp"
#include "palette/flame_palettes.hpp"

namespace vf {
namespace {

std::vector<Xform>& xforms_at(Flame& flame, XformPlace place) {
  return place.final ? flame.finals : flame.xforms;
}

std::vector<int> present_order(const std::vector<Xform>& xforms) {
  std::vector<int> order(xforms.size());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

void trim_xaos(Xform& xform) {
  while (!xform.xaos.empty() && xform.xaos.back() == 1) xform.xaos.pop_back();
}

/// Each entry of the order is the old index of the xform that goes there, or -1 for a new one.
void rearrange(std::vector<Xform>& xforms, const std::vector<int>& order) {
  if (order.size() > max_xforms) throw Error("A flame can have no more than {} xforms.", max_xforms);
  std::vector<Xform> arranged;
  arranged.reserve(order.size());
  for (const int old : order) {
    Xform& xform = arranged.emplace_back(old < 0 ? Xform{.variations = {{"linear"}}} : xforms.at(old));
    if (xform.xaos.empty()) continue;
    xform.xaos.clear();
    for (const int next : order) xform.xaos.push_back(next < 0 ? 1 : xaos_to(xforms[old], next));
    trim_xaos(xform);
  }
  xforms = std::move(arranged);
}

/// Moves the xforms up and down in turn, to a ring about the middle of an image palette.
void spread_down_palette(Flame& flame) {
  double side = -0.9;
  for (Xform& xform : flame.xforms) {
    xform.color2 = 0.5 + side * std::sqrt(std::max(xform.color * (1 - xform.color), 0.0));
    side = -side;
  }
}

}  // namespace

std::vector<XformPlace> xform_places(const Flame& flame) {
  std::vector<XformPlace> places;
  places.reserve(flame.xforms.size() + flame.finals.size());
  for (int i = 0; i < std::ssize(flame.xforms); ++i) places.push_back({i, false});
  for (int i = 0; i < std::ssize(flame.finals); ++i) places.push_back({i, true});
  return places;
}

Xform* find_xform(Flame& flame, XformPlace place) {
  std::vector<Xform>& xforms = xforms_at(flame, place);
  return place.index >= 0 && place.index < std::ssize(xforms) ? &xforms[place.index] : nullptr;
}

XformPlace add_xform(Flame& flame, bool final) {
  std::vector<Xform>& xforms = xforms_at(flame, {0, final});
  std::vector<int> order = present_order(xforms);
  order.push_back(-1);
  rearrange(xforms, order);
  Xform& added = xforms.back();
  if (final) {
    added.color_speed = 0;
    added.animate = false;
  } else {
    // The identity would add nothing to the picture, and leave the user wondering.
    added.weight = 0.5;
    added.affine = {{0.5, 0}, {0, 0.5}};
    added.color = std::fmod(0.618 * static_cast<double>(xforms.size()), 1);
  }
  return {static_cast<int>(xforms.size()) - 1, final};
}

XformPlace duplicate_xform(Flame& flame, XformPlace place) {
  std::vector<int> order = present_order(xforms_at(flame, place));
  order.insert(order.begin() + place.index, place.index);
  rearrange(xforms_at(flame, place), order);
  return {place.index + 1, place.final};
}

XformPlace paste_xform(Flame& flame, Xform xform, bool final) {
  const XformPlace place = add_xform(flame, final);
  xform.xaos.clear();
  *find_xform(flame, place) = std::move(xform);
  return place;
}

XformPlace move_xform(Flame& flame, XformPlace place, int to) {
  std::vector<int> order = present_order(xforms_at(flame, place));
  to = std::clamp(to, 0, static_cast<int>(order.size()) - 1);
  order.erase(order.begin() + place.index);
  order.insert(order.begin() + to, place.index);
  rearrange(xforms_at(flame, place), order);
  return {to, place.final};
}

XformPlace add_linked_xform(Flame& flame, int index) {
  const XformPlace place = add_xform(flame, false);
  Xform& first = flame.xforms.at(index);
  Xform& linked = flame.xforms.back();
  linked.affine = {};
  linked.color_speed = 0;
  linked.animate = false;
  linked.opacity = std::exchange(first.opacity, 0);
  linked.xaos = first.xaos;
  for (Xform& xform : flame.xforms) set_xaos_to(xform, place.index, 0);
  first.xaos.assign(place.index, 0);
  return place;
}

void remove_xform(Flame& flame, XformPlace place) {
  std::vector<int> order = present_order(xforms_at(flame, place));
  std::erase(order, place.index);
  rearrange(xforms_at(flame, place), order);
}

void solo_xform(Flame& flame, int index) {
  for (int i = 0; i < std::ssize(flame.xforms); ++i) flame.xforms[i].opacity = i == index ? 1 : 0;
}

double xaos_to(const Xform& xform, size_t index) { return index < xform.xaos.size() ? xform.xaos[index] : 1; }

void set_xaos_to(Xform& xform, size_t index, double value) {
  if (index >= xform.xaos.size()) xform.xaos.resize(index + 1, 1);
  xform.xaos[index] = value;
  trim_xaos(xform);
}

Variation new_variation(const VariationType& type, Stage stage) {
  Variation variation{type.name, stage};
  for (const VariationParam& param : type.params) variation.values[param.name] = param.initial;
  return variation;
}

void add_variation(Xform& xform, Variation variation) {
  if (std::ranges::count(xform.variations, staged_name(variation), staged_name) > 0) return;
  if (variation.stage == Stage::normal && xform.variations == std::vector<Variation>{{"linear"}})
    xform.variations.clear();
  xform.variations.push_back(std::move(variation));
}

void set_palette(FlamePalette& palette, Gradient gradient) {
  palette = {.gradient = std::move(gradient), .mode = palette.mode};
}

void set_image_palette(Flame& flame, std::shared_ptr<const Image> image, const std::string& name) {
  set_palette(flame.palette, middle_row(*image, name));
  flame.palette.image = std::move(image);
  if (std::ranges::count(flame.xforms, Xform().color2, &Xform::color2) == std::ssize(flame.xforms))
    spread_down_palette(flame);
}

void reverse_palette(FlamePalette& palette) {
  std::ranges::reverse(palette.gradient.stops);
  for (Stop& stop : palette.gradient.stops) stop.position = 1 - stop.position;
  palette.rotation = 0.0 - palette.rotation;
  palette.foreign = {};
}

int add_curve_point(ToneCurve& curve, glm::dvec2 point) {
  const auto after = std::ranges::lower_bound(curve, point.x, {}, &glm::dvec2::x);
  const auto index = static_cast<int>(after - curve.begin());
  if (after == curve.end() || after->x != point.x) curve.insert(after, point);
  return index;
}

void move_curve_point(ToneCurve& curve, size_t index, glm::dvec2 point) {
  constexpr double gap = 0.005;
  const double least = index > 0 ? curve[index - 1].x + gap : 0;
  const double most = index + 1 < curve.size() ? curve[index + 1].x - gap : 1;
  curve[index] = {least <= most ? std::clamp(point.x, least, most) : curve[index].x, point.y};
}

void spread_colors(Flame& flame) {
  const auto last = static_cast<double>(std::max<size_t>(flame.xforms.size(), 2) - 1);
  for (size_t i = 0; i < flame.xforms.size(); ++i) flame.xforms[i].color = static_cast<double>(i) / last;
  if (flame.palette.image) spread_down_palette(flame);
}

void pan_camera(Flame& flame, glm::ivec2 picture, glm::dvec2 motion) {
  const Affine to_plane = inverse(plane_to_pixels(flame, picture));
  flame.camera.center -= motion.x * to_plane.x + motion.y * to_plane.y;
}

void zoom_camera(Flame& flame, glm::ivec2 picture, glm::dvec2 fixed, double factor) {
  const glm::dvec2 point = inverse(plane_to_pixels(flame, picture))(fixed);
  flame.camera.scale = std::clamp(flame.camera.scale * factor, 1e-6, 1e12);
  pan_camera(flame, picture, fixed - plane_to_pixels(flame, picture)(point));
}

void turn_camera(Flame& flame, glm::ivec2 picture, glm::dvec2 from, glm::dvec2 to) {
  const glm::dvec2 middle = glm::dvec2(picture) / 2.0;
  const double turn = glm::degrees(angle_between(from - middle, to - middle));
  flame.camera.rotate = std::remainder(flame.camera.rotate + (flame.camera.y_up ? -turn : turn), 360);
}

void insert_flames(FlameScene& scene, const std::vector<std::shared_ptr<const Flame>>& flames) {
  if (scene.library.empty()) scene.library = {std::make_shared<const Flame>(scene.flame)};
  if (scene.library.size() + flames.size() > max_flames)
    throw Error("A file can hold no more than {} flames.", max_flames);
  scene.library.insert(scene.library.begin() + scene.index + 1, flames.begin(), flames.end());
  if (!flames.empty()) select_flame(scene, scene.index + 1);
}

void insert_flame(FlameScene& scene, Flame flame) {
  insert_flames(scene, {std::make_shared<const Flame>(std::move(flame))});
}

void move_flame(FlameScene& scene, int step) {
  const int to = scene.index + step;
  if (to < 0 || to >= std::ssize(scene.library)) return;
  std::swap(scene.library[scene.index], scene.library[to]);
  scene.index = to;
}

void remove_flame(FlameScene& scene) {
  if (scene.library.size() < 2) return;
  scene.library.erase(scene.library.begin() + scene.index);
  scene.index = std::min(scene.index, static_cast<int>(scene.library.size()) - 1);
  scene.flame = *scene.library[scene.index];
}

}  // namespace vf
