#include "flame/genome.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "palette/hsv.hpp"

namespace vf {

std::string_view Foreign::attribute(std::string_view name) const {
  const auto found = std::ranges::find(attributes, name, &std::pair<std::string, std::string>::first);
  return found == attributes.end() ? std::string_view() : found->second;
}

double Variation::value(const std::string& parameter, double fallback) const {
  const auto found = values.find(parameter);
  return found == values.end() ? fallback : found->second;
}

std::string stage_prefix(Stage stage) {
  if (stage == Stage::normal) return "";
  return stage == Stage::pre ? "pre_" : "post_";
}

Stage stage_of(std::string_view name) {
  if (name.starts_with("pre_")) return Stage::pre;
  return name.starts_with("post_") ? Stage::post : Stage::normal;
}

std::string staged_name(const Variation& variation) { return stage_prefix(variation.stage) + variation.name; }

bool FlamePalette::operator==(const FlamePalette& other) const {
  const auto fields = [](const FlamePalette& p) {
    return std::tie(p.gradient, p.entries, p.mode, p.hue, p.rotation, p.foreign);
  };
  return fields(*this) == fields(other) &&
         (image == other.image || (image && other.image && *image == *other.image));
}

FloatImage palette_colors(const FlamePalette& palette) {
  const Image* image = palette.image.get();
  FloatImage colors(image ? image->size : glm::ivec2(palette.entries, 1));
  const int width = colors.size.x;
  const auto shift = static_cast<int>(std::lround((palette.rotation - std::floor(palette.rotation)) * width));
  for (int y = 0; y < colors.size.y; ++y) {
    for (int x = 0; x < width; ++x) {
      const Color color = image ? Color(image->at(x, y)) / 255.0F : palette.gradient.at(x / (width - 1.0));
      colors.at((x + shift) % width, y) = glm::vec4(turn_hue(color, palette.hue), 1);
    }
  }
  return colors;
}

}  // namespace vf
