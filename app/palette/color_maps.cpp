#include "palette/color_maps.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "core/text.hpp"
#include "palette/color_spaces.hpp"
#include "palette/hsv.hpp"

namespace vf {
namespace {

constexpr std::string_view reversed_suffix = "_r";

Color hex_rgb(unsigned rgb) { return Color(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0F; }

Gradient even_map(std::string name, std::initializer_list<unsigned> hex) {
  std::vector<Color> colors(hex.size());
  std::ranges::transform(hex, colors.begin(), hex_rgb);
  return even_gradient(std::move(name), colors);
}

Gradient placed_map(std::initializer_list<std::pair<double, unsigned>> stops) {
  Gradient gradient;
  for (const auto& [position, hex] : stops) gradient.stops.push_back({position, hex_rgb(hex)});
  return gradient;
}

/// D. A. Green's scheme (2011), with its standard start, turns and saturation.
Gradient cubehelix_map() {
  std::vector<Color> colors(33);
  for (size_t i = 0; i < colors.size(); ++i) {
    const float t = static_cast<float>(i) / 32;
    const float angle = 2 * std::numbers::pi_v<float> * (0.5F / 3 - 1.5F * t);
    const Color turn =
        Color(-0.14861, -0.29227, 1.97294) * std::cos(angle) + Color(1.78277, -0.90649, 0) * std::sin(angle);
    colors[i] = glm::clamp(t + t * (1 - t) / 2 * turn, 0.0F, 1.0F);
  }
  return even_gradient("cubehelix", colors);
}

std::vector<Gradient> make_color_maps() {
  return {
      even_map("gray", {0x000000, 0xffffff}),
      // Every 15th entry of the maps by Nathaniel Smith, Stefan van der Walt and Eric Firing (CC0).
      even_map("viridis",
               {0x440154, 0x481769, 0x472a7a, 0x433d84, 0x3d4e8a, 0x355e8d, 0x2e6d8e, 0x297b8e, 0x23898e,
                0x1f978b, 0x21a585, 0x2eb37c, 0x46c06f, 0x65cb5e, 0x89d548, 0xb0dd2f, 0xd8e219, 0xfde725}),
      even_map("magma",
               {0x000004, 0x090720, 0x1a1042, 0x311165, 0x4a1079, 0x621980, 0x792282, 0x912b81, 0xaa337d,
                0xc23b75, 0xd9466b, 0xec5860, 0xf7725c, 0xfc8e64, 0xfeaa74, 0xfec68a, 0xfde2a3, 0xfcfdbf}),
      even_map("inferno",
               {0x000004, 0x0a0722, 0x1e0c45, 0x380962, 0x510e6c, 0x69166e, 0x801f6c, 0x982766, 0xb0315b,
                0xc63d4d, 0xd94d3d, 0xe9612b, 0xf47918, 0xfa9407, 0xfcb014, 0xf8cd37, 0xf2ea69, 0xfcffa4}),
      even_map("plasma",
               {0x0d0887, 0x2f0596, 0x4903a0, 0x6100a7, 0x7801a8, 0x8e0ca4, 0xa21d9a, 0xb42e8d, 0xc43e7f,
                0xd24f71, 0xde6164, 0xe97257, 0xf3854b, 0xf99a3e, 0xfdaf31, 0xfdc627, 0xf8df25, 0xf0f921}),
      cubehelix_map(),
      blended_in(ColorSpace::diverging, even_map("cool-warm", {0x3b4cc0, 0xb40426})),
      even_map("hot", {0x000000, 0xff0000, 0xffff00, 0xffffff}),
      even_map("bone", {0x000000, 0x4a4a68, 0x95b4b4, 0xffffff}),
      even_map("copper", {0x000000, 0x4f3220, 0x9e643f, 0xed955f, 0xffc77f}),
      even_map("red-yellow", {0xff0000, 0xffff00}),
      even_map("blue-lightblue", {0x0040ff, 0x00ffff}),
      even_map("red", {0x500000, 0xff2020}),
      even_map("green", {0x005000, 0x20ff20}),
      even_map("blue", {0x000060, 0x3060ff}),
      even_map("cool", {0x00ffff, 0xff00ff}),
      even_map("jet",
               {0x000080, 0x0000ff, 0x0080ff, 0x00ffff, 0x80ff80, 0xffff00, 0xff8000, 0xff0000, 0x800000}),
  };
}

std::vector<ColorPreset> make_transfer_presets() {
  const Gradient gray = *find_color_map("gray");
  const Gradient vessels =
      placed_map({{0, 0x000000}, {0.2, 0x8c1c14}, {0.5, 0xe0573a}, {0.8, 0xffc896}, {1, 0xfffaf0}});
  return {
      {.name = "t1", .colors = gray, .opacity = {{0.2, 0}, {0.45, 0.6}, {1, 0.9}}},
      {.name = "t1-tissue",
       .colors =
           placed_map({{0, 0x000000}, {0.25, 0x9a5246}, {0.55, 0xdca68e}, {0.8, 0xf2dcc4}, {1, 0xfff8ec}}),
       .opacity = {{0.2, 0}, {0.45, 0.6}, {1, 0.9}}},
      {.name = "t1-translucent",
       .colors = *find_color_map("bone"),
       .opacity = {{0.2, 0}, {1, 0.15}},
       .gradient_opacity = 0.9},
      {.name = "angiography",
       .colors = vessels,
       .opacity = {{0.2, 0}, {0.5, 0.6}, {1, 0.95}},
       .top_percentile = 0.9995},
      {.name = "ct-gray", .colors = gray, .opacity = {{0.75, 0}, {1, 0.7}}, .window = {{-160, 240}}},
      {.name = "ct-angiography",
       .colors = vessels,
       .opacity = {{0.2, 0}, {0.45, 0.6}, {1, 0.95}},
       .window = {{0, 600}}},
      {.name = "ct-bone",
       .colors = placed_map({{0, 0x000000}, {0.3, 0x8a6a50}, {0.45, 0xe0c8a0}, {1, 0xfffcf4}}),
       .opacity = {{0.3, 0}, {0.45, 0.7}, {1, 0.95}},
       .window = {{-300, 1200}}},
      {.name = "ct-soft-tissue",
       .colors = placed_map({{0, 0x000000},
                             {0.15, 0x9c7c48},
                             {0.4, 0x96362c},
                             {0.6, 0xd0644c},
                             {0.8, 0xf0c0a0},
                             {1, 0xfffaf0}}),
       .opacity = {{0.35, 0}, {0.5, 0.25}, {1, 0.9}},
       .window = {{-160, 240}}},
      {.name = "ct-lung",
       .colors =
           placed_map({{0, 0x000000}, {0.25, 0x182838}, {0.45, 0x6c98b8}, {0.7, 0xe0b8b0}, {1, 0xffffff}}),
       .opacity = {{0.28, 0}, {0.4, 0.03}, {0.58, 0.12}, {0.68, 0}},
       .window = {{-1350, 150}}},
  };
}

}  // namespace

std::span<const Gradient> color_maps() {
  static const std::vector<Gradient> maps = make_color_maps();
  return maps;
}

std::optional<Gradient> find_color_map(std::string_view name) {
  const std::string wanted = lowercase(trim(name));
  for (const Gradient& map : color_maps()) {
    if (wanted == map.name) return map;
    if (wanted.starts_with(map.name) && wanted.substr(map.name.size()) == reversed_suffix) {
      return reversed_color_map(map);
    }
  }
  return {};
}

std::string color_map_name(const Gradient& gradient) {
  for (const Gradient& map : color_maps()) {
    if (gradient.stops.size() != map.stops.size()) continue;
    if (gradient.stops == map.stops) return map.name;
    if (const Gradient other = reversed_color_map(map); gradient.stops == other.stops) return other.name;
  }
  return {};
}

Gradient reversed_color_map(Gradient gradient) {
  if (gradient.name.ends_with(reversed_suffix)) {
    const std::string_view name = gradient.name;
    if (auto original = find_color_map(name.substr(0, name.size() - reversed_suffix.size()));
        original && reversed_color_map(*original) == gradient) {
      return *original;
    }
  }
  std::ranges::reverse(gradient.stops);
  for (Stop& stop : gradient.stops) stop.position = 1 - stop.position;
  if (!gradient.name.empty()) gradient.name += reversed_suffix;
  return gradient;
}

Color distinct_color(int label) {
  const auto step = static_cast<unsigned>(label) - 1;
  const double hue = std::fmod(step * (std::numbers::phi - 1), 1.0);
  const Color color = from_hsv(glm::vec3(hue, step % 3 == 2 ? 0.5 : 0.78, step % 5 >= 3 ? 0.74 : 0.96));
  return glm::round(color * 255.0F) / 255.0F;
}

void sort_by_position(ColorPreset& preset) {
  const auto sort = [](auto& points, auto position) {
    if (!std::ranges::is_sorted(points, {}, position)) std::ranges::sort(points, {}, position);
  };
  sort(preset.colors.stops, &Stop::position);
  sort(preset.opacity, [](glm::dvec2 point) { return point.x; });
}

std::span<const ColorPreset> transfer_presets() {
  static const std::vector<ColorPreset> presets = make_transfer_presets();
  return presets;
}

}  // namespace vf
