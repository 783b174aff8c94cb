#include "flame/morph.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <utility>

#include "core/text.hpp"
#include "flame/framing.hpp"
#include "flame/handles.hpp"
#include "flame/morph_parts.hpp"
#include "flame/motion.hpp"

namespace vf {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// The directions of the two axes. An axis of no length takes the other's.
glm::dvec2 axis_angles(const Affine& map) {
  const auto angle = [](glm::dvec2 axis, glm::dvec2 other) {
    const glm::dvec2 used = axis == glm::dvec2(0) ? other : axis;
    return std::atan2(used.y, used.x);
  };
  return {angle(map.x, map.y), angle(map.y, map.x)};
}

/// Each axis turns, and grows at a steady rate. It turns the shorter way, unless it is to stay within one
/// turn after a starting angle.
glm::dvec2 mix_axis(const Mixture<Affine>& maps, int axis, std::optional<glm::dvec2> start) {
  constexpr double tie = 1e-10;  // Half a turn goes forwards, whatever the rounding.
  double angle = 0;
  double previous = 0;
  for (size_t k = 0; k < maps.items.size(); ++k) {
    double own = axis_angles(*maps.items[k])[axis];
    if (start) {
      own = (*start)[axis] + glm::mod(own - (*start)[axis], full_turn);
    } else if (k > 0) {
      own -= full_turn * std::ceil((own - previous - tie) / full_turn - 0.5);
    }
    angle += own * maps.weights[k];
    previous = own;
  }
  const auto length = [&](const Affine& map) { return glm::length(axis == 0 ? map.x : map.y); };
  const bool vanishes =
      std::ranges::any_of(maps.items, [&](const Affine* map) { return length(*map) < std::exp(-10); });
  const double size =
      vanishes ? maps(length) : std::exp(maps([&](const Affine& map) { return std::log(length(map)); }));
  return size * glm::dvec2(std::cos(angle), std::sin(angle));
}

Affine mix_affines(const Mixture<Affine>& maps, bool polar, std::optional<glm::dvec2> start = {}) {
  const Affine& first = *maps.items[0];
  if (std::ranges::all_of(maps.items, [&](const Affine* map) { return *map == first; })) return first;
  if (!polar) return {maps(&Affine::x), maps(&Affine::y), maps(&Affine::origin)};
  return {mix_axis(maps, 0, start), mix_axis(maps, 1, start), maps(&Affine::origin)};
}

Xform mix_xforms(const Mixture<Xform>& xforms, bool polar, std::optional<glm::dvec2> start) {
  Xform result = xforms.heaviest();
  for (const auto member : {&Xform::weight, &Xform::opacity}) result.*member = std::max(0.0, xforms(member));
  for (const auto member : {&Xform::color, &Xform::color2, &Xform::color_speed, &Xform::direct_color}) {
    // A smooth path overshoots; a value that a key has outside 0 to 1 is the artist's own.
    double low = 0;
    double high = 1;
    for (const Xform* xform : xforms.items) {
      low = std::min(low, xform->*member);
      high = std::max(high, xform->*member);
    }
    result.*member = std::clamp(xforms(member), low, high);
  }
  result.affine = mix_affines(xforms.of(&Xform::affine), polar, start);
  result.post = mix_affines(xforms.of(&Xform::post), polar);
  for (const auto depth : {&Xform::depth, &Xform::post_depth}) {
    for (const auto plane : {&DepthAffines::yz, &DepthAffines::zx})
      (result.*depth).*plane = mix_affines(xforms.of(depth).of(plane), polar);
  }
  for (const Xform* xform : xforms.items)
    result.xaos.resize(std::max(result.xaos.size(), xform->xaos.size()));
  for (size_t j = 0; j < result.xaos.size(); ++j) {
    result.xaos[j] =
        std::max(0.0, xforms([&](const Xform& one) { return j < one.xaos.size() ? one.xaos[j] : 1.0; }));
  }
  for (size_t v = 0; v < result.variations.size(); ++v) {
    const auto variations = xforms.of([&](const Xform& one) -> auto& { return one.variations[v]; });
    result.variations[v].weight = variations(&Variation::weight);
    for (auto& entry : result.variations[v].values) {
      entry.second = variations([&](const Variation& one) { return one.values.at(entry.first); });
    }
  }
  // Outside the sum, a variation with no weight is not the same as none.
  std::erase_if(result.variations,
                [](const Variation& one) { return one.stage != Stage::normal && one.weight == 0; });
  return result;
}

template <class T>
void mix_members(T& result, const Mixture<T>& items, std::initializer_list<double T::*> members) {
  for (const auto member : members) result.*member = items(member);
}

/// For numbers that mean nothing below 0, where a smooth path's overshoot could take them.
template <class T>
void mix_sizes(T& result, const Mixture<T>& items, std::initializer_list<double T::*> members) {
  for (const auto member : members) {
    const T* least = std::ranges::min(items.items, {}, member);
    result.*member = std::max(items(member), least->*member / 2);
  }
}

/// Everything but the xforms.
Flame mix_settings(const Mixture<Flame>& flames, const Flame& rules) {
  Flame result = flames.heaviest();
  result.size = glm::max(flames([](const Flame& one) { return glm::dvec2(one.size); }) + 0.5, 1.0);
  using C = FlameCamera;
  const auto cameras = flames.of(&Flame::camera);
  result.camera.center = cameras(&C::center);
  mix_sizes(result.camera, cameras, {&C::scale});
  mix_members(result.camera, cameras,
              {&C::zoom, &C::rotate, &C::yaw, &C::pitch, &C::perspective, &C::z_position, &C::depth_blur,
               &C::bank, &C::blur_curve});
  const auto tones = flames.of(&Flame::tone);
  result.tone.balance = tones(&Tone::balance);
  result.tone.background = glm::clamp(tones(&Tone::background), 0.0F, 1.0F);
  mix_sizes(result.tone, tones, {&Tone::contrast, &Tone::gamma, &Tone::white_level});
  mix_members(result.tone, tones,
              {&Tone::brightness, &Tone::gamma_threshold, &Tone::vibrancy, &Tone::highlight_power,
               &Tone::see_through, &Tone::low_density_brightness});
  using S = Sampling;
  mix_sizes(
      result.sampling, flames.of(&Flame::sampling),
      {&S::quality, &S::filter_radius, &S::estimator_radius, &S::estimator_minimum, &S::estimator_curve});
  result.sampling.supersample =
      std::max(1L, std::lround(flames([](const Flame& one) { return 1.0 * one.sampling.supersample; })));
  result.palette = mix_palettes(flames.of(&Flame::palette), rules);
  return result;
}

/// The flames are aligned. The starts, if any, are for each xform as mix_axis takes them.
Flame mix_flames(const std::vector<Flame>& aligned, std::span<const double> weights, bool polar,
                 std::span<const std::optional<glm::dvec2>> starts = {}) {
  Mixture<Flame> flames{{}, weights};
  for (const Flame& flame : aligned) flames.items.push_back(&flame);
  Flame result = mix_settings(flames, aligned.front());
  for (const auto list : {&Flame::xforms, &Flame::finals}) {
    for (size_t i = 0; i < (result.*list).size(); ++i) {
      const auto start = list == &Flame::xforms && i < starts.size() ? starts[i] : std::nullopt;
      (result.*list)[i] =
          mix_xforms(flames.of([&](const Flame& one) -> auto& { return (one.*list)[i]; }), polar, start);
    }
  }
  return result;
}

bool takes_polar_path(const Flame& flame) {
  const std::string type = morph_attribute(flame, "interpolation_type");
  return type.empty() || type == "log";
}

/// Writes out what a flame leaves implied, so that its numbers can be mixed with another's.
Flame spelled_out(Flame flame, const VariationCatalogue& catalogue) {
  for (const auto list : {&Flame::xforms, &Flame::finals}) {
    for (Xform& xform : flame.*list) {
      if (std::exchange(xform.localized, false)) xform.post = inverse(xform.affine);
      for (Variation& variation : xform.variations) {
        const VariationType* type = catalogue.find(variation.name);
        std::map<std::string, double> values;
        for (const VariationParam& param :
             type ? std::span(type->params) : std::span<const VariationParam>()) {
          values[param.name] = variation.value(param.name, param.fallback);
        }
        variation.values = std::move(values);
      }
    }
  }
  return flame;
}

std::vector<Flame> aligned_copies(std::span<const Flame* const> keys, bool polar,
                                  const VariationCatalogue& catalogue) {
  std::vector<Flame> flames;
  for (const Flame* key : keys) flames.push_back(*key);
  align_flames(flames, polar);
  for (size_t k = 0; k < flames.size(); ++k) {
    flames[k] = spelled_out(std::move(flames[k]), catalogue);
    if (k == 0) continue;
    const double ahead = flames[k].camera.rotate - flames[k - 1].camera.rotate;
    if (std::abs(ahead) > 180) flames[k].camera.rotate += std::remainder(ahead, 360) - ahead;
  }
  return flames;
}

Flame with_turned_affines(Flame flame, double turns) {
  for (Xform& xform : flame.xforms) {
    if (xform.animate) xform.affine = turned(xform.affine, full_turn * glm::fract(turns));
  }
  return flame;
}

}  // namespace

std::string morph_attribute(const Flame& flame, std::string_view name) {
  return lowercase(trim(flame.foreign.attribute(name)));
}

Flame spin(Flame flame, double turns, const VariationCatalogue& catalogue) {
  return with_turned_affines(with_motion(std::move(flame), turns, catalogue), turns);
}

std::optional<std::vector<double>> key_times(std::span<const Flame* const> flames) {
  if (flames.size() < 2) return {};
  std::vector<double> times;
  for (const Flame* flame : flames) {
    const auto time = parse_number(morph_attribute(*flame, "time"));
    if (!time || (!times.empty() && *time <= times.back())) return {};
    times.push_back(*time);
  }
  return times;
}

Flame morph(std::span<const Flame* const> keys, double position, const VariationCatalogue& catalogue) {
  if (keys.size() == 1) return *keys.front();
  const auto first = static_cast<size_t>(std::clamp(position, 0.0, keys.size() - 2.0));
  const double t = std::clamp(position - first, 0.0, 1.0);
  const bool polar = takes_polar_path(*keys[first]);
  if (morph_attribute(*keys[first], "interpolation") == "smooth" && first > 0 && first + 2 < keys.size()) {
    const std::array catmull_rom{t * (t * (2 - t) - 1) / 2, t * t * (3 * t - 5) / 2 + 1,
                                 t * (t * (4 - 3 * t) + 1) / 2, t * t * (t - 1) / 2};
    return mix_flames(aligned_copies(keys.subspan(first - 1, 4), polar, catalogue), catmull_rom, polar);
  }
  return mix_flames(aligned_copies(keys.subspan(first, 2), polar, catalogue), std::array{1 - t, t}, polar);
}

Flame transition(const Flame& from, const Flame& to, double fraction, const VariationCatalogue& catalogue) {
  if (fraction <= 0) return with_motion(from, 0, catalogue);
  const bool polar = takes_polar_path(from);
  const Flame moved_from = with_motion(from, fraction, catalogue);
  const Flame moved_to = with_motion(to, fraction, catalogue);
  std::vector<Flame> pair = aligned_copies(std::array{&moved_from, &moved_to}, polar, catalogue);
  // Where only one of two xforms turns, the shorter way between them would flip as it passes the other.
  std::vector<std::optional<glm::dvec2>> starts(pair[0].xforms.size());
  for (size_t i = 0; i < starts.size(); ++i) {
    const Xform& a = pair[0].xforms[i];
    const Xform& b = pair[1].xforms[i];
    if (a.animate != b.animate) starts[i] = axis_angles(a.animate ? a.affine : b.affine);
  }
  for (Flame& flame : pair) flame = with_turned_affines(std::move(flame), fraction);
  const double t = glm::smoothstep(0.0, 1.0, fraction);
  return mix_flames(pair, std::array{1 - t, t}, polar, starts);
}

}  // namespace vf
