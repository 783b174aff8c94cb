#pragma once

#include <glm/vec4.hpp>

#include "volume/scene.hpp"

namespace vf::raycast {

/// A scene's clipping, in the world.
struct Cuts {
  std::vector<glm::dvec4> planes;  ///< A point is cut away where dot(xyz, point) > w.
  glm::dvec3 corner{0};
  glm::dvec3 sides{0};  ///< Of the cut-out: 1 or -1 for each axis, or all 0 if there is none.

  explicit Cuts(const VolumeScene& scene);
  bool removes(glm::dvec3 point) const;
};

}  // namespace vf::raycast
