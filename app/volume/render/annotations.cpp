#include "volume/render/annotations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "volume/render/records.hpp"

namespace vf::raycast {
namespace {

constexpr Color crosshair_color(0.3F, 0.85F, 0.55F);

/// The part of the pane around the first layer. Letters at its edges cannot be taken for a neighbour's.
Rect marked_area(const Sheet& sheet, const VolumeScene& scene, const Pane& pane) {
  const Bounds bounds = scene_bounds(scene, glm::dmat4(glm::transpose(pane.axes)));
  const glm::dvec3 center = pane.center * pane.axes;
  const glm::dvec2 reach = glm::max(bounds.high - center, center - bounds.low) / pane.pixel_size;
  const bool shared = scene.view.layout == Layout::grid || scene.view.layout == Layout::row;
  const glm::dvec2 least = glm::dvec2(0.5, 0.25) * (shared ? sheet.text_height : 0.0);
  const glm::ivec2 inset =
      glm::max(glm::dvec2(pane.rect.size) / 2.0 - reach - 1.5 * sheet.text_height, least);
  return {pane.rect.origin + inset, pane.rect.size - 2 * inset};
}

void add_letters(Sheet& sheet, const Pane& pane, Rect area, bool sides_only) {
  const int height = std::min(sheet.text_height, std::max(11, pane.rect.size.y / 8));
  const glm::vec2 inset(height / 4.0F);
  for (const glm::vec2 side : {glm::vec2(-1, 0), glm::vec2(1, 0), glm::vec2(0, -1), glm::vec2(0, 1)}) {
    if (sides_only && side.x == 0) continue;
    const glm::vec2 position = glm::vec2(pane.middle()) + side * (glm::vec2(area.size) / 2.0F - inset);
    sheet.write(side_letters(pane.axes * glm::dvec3(side.x, -side.y, 0)), height, position,
                (side + 1.0F) / 2.0F);
  }
}

/// Four arms that leave the point itself clear. Those on a slice stop short of the letters.
void add_crosshair(Sheet& sheet, const Pane& pane, Rect area, glm::dvec3 point) {
  const std::optional<glm::dvec2> pixel = pane.to_pixel(point);
  if (!pixel || !pane.contains(*pixel)) return;
  const int width = sheet.line_width;
  const int gap = sheet.text_height / 3;
  const int length = pane.slice ? pane.rect.size.x + pane.rect.size.y : sheet.text_height;
  const int inset = sheet.text_height * 4 / 3;
  const glm::ivec2 middle = glm::floor(*pixel - (width - 1) / 2.0);
  for (int axis = 0; axis < 2; ++axis) {
    Rect room = pane.rect;
    room.origin[axis] = area.origin[axis] + inset;
    room.size[axis] = area.size[axis] - 2 * inset;
    for (const int start : {-gap - length, width + gap}) {
      Rect arm{middle, {width, width}};
      arm.origin[axis] += start;
      arm.size[axis] = length;
      sheet.sprites.push_back(solid_sprite(intersect(arm, room), crosshair_color, 0.8F));
    }
  }
}

void add_coordinate(Sheet& sheet, const Pane& pane, Rect area) {
  const int height = std::min(sheet.text_height * 5 / 6, std::max(8, pane.rect.size.y / 9));
  const double position =
      std::abs(pane.position) < 1e-5 * pane.pixel_size * pane.rect.size.y ? 0 : pane.position;
  const glm::ivec2 corner = area.origin + glm::ivec2(height / 3, area.size.y - height / 4);
  sheet.write(fmt::format("{} = {}{:.4g}", "xyz"[static_cast<int>(*pane.slice)], position < 0 ? "−" : "",
                          std::abs(position)),
              height, corner, {0, 1});
}

}  // namespace

std::string side_letters(glm::dvec3 direction) {
  std::string letters;
  do {
    const int axis = largest_axis(direction);
    letters += (direction[axis] > 0 ? "RAS" : "LPI")[axis];
    direction[axis] = 0;
  } while (letters.size() < 2 && std::abs(direction[largest_axis(direction)]) > 0.4);
  return letters;
}

std::vector<Sprite> annotate(const VolumeScene& scene, const View& view, const Lettering& lettering) {
  if (scene.layers.empty()) return {};
  const Presentation& shown = scene.view;
  // A transparent figure is lettered for a white page, unless the background names another colour.
  const Color page =
      view.transparent && scene.render.background == Color(0) ? Color(1) : scene.render.background;
  const bool light = glm::dot(page, Color(0.3F, 0.6F, 0.1F)) > 0.5F;
  Sheet sheet{lettering, text_height(scene, view.size), line_width(scene, view.size),
              Color(light ? 0.1F : 0.9F)};
  const bool oriented = scene.layers[0].volume->header().affine_source != AffineSource::none;
  const bool mosaic = shown.layout == Layout::mosaic;
  // The 3D view on its own stays clean until the crosshair is put somewhere to mark a place.
  const bool unmarked = shown.layout == Layout::volume &&
                        (scene.crosshair == default_crosshair(scene) || scene.clip.cutout != Cutout::none);
  const std::vector<Pane> panes = layout_panes(scene, view.size);
  for (const Pane& pane : panes) {
    const Rect area = marked_area(sheet, scene, pane);
    if (shown.crosshair && !mosaic && !unmarked) add_crosshair(sheet, pane, area, scene.crosshair);
    if (shown.names && (pane.slice || !view.dragging)) add_region_names(sheet, scene, pane);
    if (scene.ruler.shown) add_ruler(sheet, scene, pane);
    if (shown.letters && oriented && (!mosaic || &pane == panes.data()))
      add_letters(sheet, pane, area, mosaic);
    if (shown.coordinates && pane.slice) add_coordinate(sheet, pane, area);
  }
  add_legends(sheet, scene, legend_area(scene, view.size));
  return std::move(sheet.sprites);
}

}  // namespace vf::raycast
