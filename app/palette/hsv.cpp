#include "palette/hsv.hpp"

#include <cmath>
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/color_space.hpp>

namespace vf {

glm::vec3 to_hsv(Color color) {
  const glm::vec3 hsv = glm::hsvColor(color);
  return {std::isfinite(hsv.x) ? hsv.x / 360 : 0, hsv.y, hsv.z};  // a grey has no hue
}

Color from_hsv(glm::vec3 hsv) {
  return glm::rgbColor(glm::vec3((hsv.x - std::floor(hsv.x)) * 360, hsv.y, hsv.z));
}

Color turn_hue(Color color, double turns) {
  if (turns == 0) return color;
  return from_hsv(to_hsv(color) + glm::vec3(turns - std::floor(turns), 0, 0));
}

}  // namespace vf
