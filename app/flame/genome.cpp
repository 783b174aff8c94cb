#include "flame/genome.hpp"

#include <algorithm>
#include <cmath>

#include "palette/hsv.hpp"

namespace vf {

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
