#include "flame/genome.hpp"

namespace vf {

FloatImage palette_colors(const FlamePalette& palette) {
  FloatImage colors({256, 1});
  for (int x = 0; x < 256; ++x) colors.at(x, 0) = glm::vec4(palette.gradient.at(x / 255.0), 1);
  return colors;
}

}  // namespace vf
