#pragma once

#include <glm/vec3.hpp>

namespace vf {

/// Red, green and blue from 0 to 1, encoded for display (sRGB).
using Color = glm::vec3;

}  // namespace vf
