#include "volume/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace vf {

void look_from(OrbitCamera& camera, StandardView view) {
  // From above and from below, the face is at the top.
  const std::array<glm::dvec2, 6> angles{{{-90, 0}, {90, 0}, {0, 0}, {180, 0}, {180, 90}, {0, -90}}};
  camera.azimuth = angles.at(static_cast<size_t>(view)).x;
  camera.elevation = angles.at(static_cast<size_t>(view)).y;
}

void orbit(OrbitCamera& camera, const Pane& pane, glm::dvec2 drag) {
  const glm::dvec2 degrees = drag * (200.0 / std::max(1, std::min(pane.rect.size.x, pane.rect.size.y)));
  camera.azimuth = std::remainder(camera.azimuth + degrees.x, 360);
  camera.elevation = std::clamp(camera.elevation + degrees.y, -90.0, 90.0);
}

void pan(VolumeScene& scene, const Pane& pane, glm::dvec2 drag) {
  (pane.slice ? scene.slices.pan : scene.camera.pan) -= pane.to_world(drag) - pane.to_world({0, 0});
}

void zoom(VolumeScene& scene, const Pane& pane, glm::dvec2 pixel, double factor) {
  double& magnification = pane.slice ? scene.slices.zoom : scene.camera.zoom;
  const double before = magnification;
  magnification = std::clamp(before * factor, min_zoom, max_zoom);
  (pane.slice ? scene.slices.pan : scene.camera.pan) +=
      (pane.to_world(pixel) - pane.center) * (1 - before / magnification);
}

void reveal_crosshair(VolumeScene& scene, glm::ivec2 size) {
  if (scene.slices.zoom <= 1 || scene.view.layout == Layout::mosaic) return;
  const auto hides_it = [&](const Pane& pane) {
    if (!pane.slice) return false;
    // A fifth of the pane is kept around it.
    return !pane.contains(pane.middle() + (*pane.to_pixel(scene.crosshair) - pane.middle()) / 0.6);
  };
  if (std::ranges::any_of(layout_panes(scene, size), hides_it))
    scene.slices.pan = scene.crosshair - scene_bounds(scene).center();
}

void step_slice(VolumeScene& scene, const Pane& pane, int voxels) {
  if (!pane.slice || scene.layers.empty()) return;
  const VolumeHeader& header = scene.layers[0].volume->header();
  const glm::dvec3 normal = pane.axes[2] * (pane.axes[2][static_cast<int>(*pane.slice)] < 0 ? -1.0 : 1.0);
  const glm::dvec3 per_millimetre = glm::inverse(glm::dmat3(header.voxel_to_world)) * normal;
  const double spacing = 1 / std::abs(per_millimetre[largest_axis(per_millimetre)]);
  const Bounds bounds = volume_bounds(header, glm::dmat4(glm::transpose(glm::dmat3(normal, normal, normal))));
  const double now = glm::dot(scene.crosshair, normal);
  const double next =
      std::min(std::max(now + voxels * spacing, bounds.low.x + spacing / 2), bounds.high.x - spacing / 2);
  scene.crosshair += normal * (next - now);
}

}  // namespace vf
