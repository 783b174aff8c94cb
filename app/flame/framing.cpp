#include "flame/framing.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

namespace vf {

double pixels_per_unit(const Flame& flame, glm::ivec2 picture) {
  const glm::dvec2 ratio = glm::dvec2(picture) / glm::dvec2(flame.size);
  return flame.camera.scale * std::exp2(flame.camera.zoom) * std::min(ratio.x, ratio.y);
}

Affine plane_to_pixels(const Flame& flame, glm::ivec2 picture) {
  const double angle = glm::radians(flame.camera.rotate);
  const glm::dvec2 scale = pixels_per_unit(flame, picture) * glm::dvec2(1, flame.camera.y_up ? -1 : 1);
  Affine map{.x = glm::dvec2(std::cos(angle), std::sin(angle)) * scale,
             .y = glm::dvec2(-std::sin(angle), std::cos(angle)) * scale};
  map.origin = glm::dvec2(picture) / 2.0 - map(flame.camera.center);
  return map;
}

Affine rotation(double radians) {
  return {{std::cos(radians), std::sin(radians)}, {-std::sin(radians), std::cos(radians)}};
}

double angle_between(glm::dvec2 from, glm::dvec2 to) {
  return std::atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
}

Affine inverse(const Affine& map) {
  const double determinant = map.x.x * map.y.y - map.x.y * map.y.x;
  if (!std::isnormal(determinant)) return {};
  Affine result{.x = glm::dvec2(map.y.y, -map.x.y) / determinant,
                .y = glm::dvec2(-map.y.x, map.x.x) / determinant};
  result.origin = -result(map.origin);
  return result;
}

Affine operator*(const Affine& outer, const Affine& inner) {
  const Affine linear{outer.x, outer.y};
  return {linear(inner.x), linear(inner.y), outer(inner.origin)};
}

}  // namespace vf
