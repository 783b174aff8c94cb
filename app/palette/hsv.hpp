#pragma once

#include "core/color.hpp"

namespace vf {

/// Hue in turns from red, then saturation and value from 0 to 1.
glm::vec3 to_hsv(Color color);
Color from_hsv(glm::vec3 hsv);

Color turn_hue(Color color, double turns);

}  // namespace vf
