#pragma once

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/vec4.hpp>

#include "compute/renderer.hpp"

namespace vf::raycast {

using float4 = glm::vec4;
using int4 = glm::ivec4;

#include "../../../kernels/volume/records.cl"

template <class... Records>
inline constexpr bool packs_as_on_devices = ((sizeof(Records) % 16 == 0) && ...);
static_assert(packs_as_on_devices<DeviceLayer, PaneSetup, Launch, DeviceSprite, Finish>);

inline Affine to_affine(const glm::dmat4& matrix) {
  const glm::dmat4 rows = glm::transpose(matrix);
  return {rows[0], rows[1], rows[2]};
}

/// The first pixel, and the one past the last.
inline int4 to_area(Rect rect) { return {rect.origin, rect.origin + rect.size}; }

inline Rect intersect(Rect a, Rect b) {
  const glm::ivec2 first = glm::max(a.origin, b.origin);
  return {first, glm::max(glm::min(a.origin + a.size, b.origin + b.size) - first, 0)};
}

}  // namespace vf::raycast
