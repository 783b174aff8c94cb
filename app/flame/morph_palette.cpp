#include <cmath>
#include <glm/common.hpp>

#include "core/text.hpp"
#include "flame/morph_parts.hpp"
#include "palette/hsv.hpp"

namespace vf {
namespace {

/// In HSV. Between two colours the hue may take the shorter way round.
Color mix_in_hsv(const std::vector<Color>& colors, std::span<const double> weights, bool shorter_way) {
  glm::vec3 sum(0);
  for (size_t k = 0; k < colors.size(); ++k) {
    glm::vec3 hsv = to_hsv(colors[k]);
    if (shorter_way && colors.size() == 2 && k == 0) {
      const float ahead = to_hsv(colors[1]).x - hsv.x;
      if (std::abs(ahead) > 0.5F) hsv.x += std::copysign(1.0F, ahead);
    }
    sum += hsv * static_cast<float>(weights[k]);
  }
  sum.x = glm::fract(sum.x);
  return from_hsv(sum);
}

}  // namespace

FlamePalette mix_palettes(const Mixture<FlamePalette>& palettes, const Flame& rules) {
  FlamePalette result = palettes.heaviest();
  if (std::ranges::all_of(palettes.items, [&](const FlamePalette* one) { return *one == result; }))
    return result;
  const std::string way = morph_attribute(rules, "palette_interpolation");
  const double rgb_blend = parse_number(morph_attribute(rules, "hsv_rgb_palette_blend")).value_or(0);
  const auto rgb_share = static_cast<float>(way == "rgb" ? 1 : way == "hsv" ? 0 : rgb_blend);

  std::vector<FloatImage> drawn;
  glm::ivec2 size(1);
  for (const FlamePalette* palette : palettes.items) {
    size = glm::max(size, drawn.emplace_back(palette_colors(*palette)).size);
  }
  BasicImage<Color> mixed(size);
  std::vector<Color> colors(drawn.size());
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      Color rgb(0);
      for (size_t k = 0; k < drawn.size(); ++k) {
        const glm::ivec2 at = (glm::dvec2(x, y) + 0.5) * glm::dvec2(drawn[k].size) / glm::dvec2(size);
        colors[k] = drawn[k].at(at.x, at.y);
        rgb += colors[k] * static_cast<float>(palettes.weights[k]);
      }
      const Color color = way == "sweep"
                              ? colors[x < size.x * palettes.weights[0] ? 0 : 1]
                              : glm::mix(mix_in_hsv(colors, palettes.weights, way != "hsv"), rgb, rgb_share);
      mixed.at(x, y) = glm::clamp(color, 0.0F, 1.0F);
    }
  }

  result = {.mode = rules.palette.mode};
  if (size.y == 1) {
    result.gradient = even_gradient("", mixed.pixels);
    result.entries = size.x;
    return result;
  }
  Image image(size);
  std::ranges::transform(mixed.pixels, image.pixels.begin(),
                         [](Color c) { return glm::u8vec4(c * 255.0F + 0.5F, 255); });
  result.image = std::make_shared<const Image>(std::move(image));
  return result;
}

}  // namespace vf
