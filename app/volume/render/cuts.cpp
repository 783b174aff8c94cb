#include "volume/render/cuts.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>

#include "volume/panes.hpp"

namespace vf::raycast {

Cuts::Cuts(const VolumeScene& scene) {
  for (const ClipPlane& plane : scene.clip.planes) {
    if (plane.depth <= 0) continue;
    const glm::dmat3 axes = orbit_axes(plane.azimuth, plane.elevation);
    const Bounds bounds = scene_bounds(scene, glm::dmat4(glm::transpose(axes)));
    planes.emplace_back(axes[2], bounds.high.z - plane.depth * bounds.size().z);
  }
  if (scene.clip.cutout == Cutout::none) return;
  corner = scene.crosshair;
  const glm::dvec3 to_camera = orbit_axes(scene.camera.azimuth, scene.camera.elevation)[2];
  const int octant = static_cast<int>(scene.clip.cutout) - static_cast<int>(Cutout::lpi);
  for (int axis = 0; axis < 3; ++axis) {
    const bool positive = octant < 0 ? to_camera[axis] > -1e-9 : ((octant >> axis) & 1) != 0;
    sides[axis] = positive ? 1 : -1;
  }
}

bool Cuts::removes(glm::dvec3 point) const {
  return glm::all(glm::greaterThan((point - corner) * sides, glm::dvec3(0))) ||
         std::ranges::any_of(planes, [&](glm::dvec4 p) { return glm::dot(glm::dvec3(p), point) > p.w; });
}

}  // namespace vf::raycast
