#pragma once

#include "volume/panes.hpp"

// What the mouse and keys do to a volume scene. Get the pane under the pointer from pane_at().

namespace vf {

/// The side of the subject that faces the viewer.
enum class StandardView { left, right, anterior, posterior, superior, inferior };

/// Turns the camera, and keeps its zoom and pan.
void look_from(OrbitCamera& camera, StandardView view);

/// Turns the volume with a drag of this many pixels across the 3D pane.
void orbit(OrbitCamera& camera, const Pane& pane, glm::dvec2 drag);

/// Moves what the pane shows with a drag of this many pixels. All slices move together.
void pan(VolumeScene& scene, const Pane& pane, glm::dvec2 drag);

/// Magnifies what the pane shows, keeping the point under the pixel in place.
void zoom(VolumeScene& scene, const Pane& pane, glm::dvec2 pixel, double factor);

/// Moves the crosshair across a slice pane by whole voxels of the first layer, staying inside that.
void step_slice(VolumeScene& scene, const Pane& pane, int voxels);

/// Pans magnified slices to the crosshair, if a picture of this size would not show it well.
void reveal_crosshair(VolumeScene& scene, glm::ivec2 size);

/// The point under a pixel: on the slice, or the first thing that is seen in 3D. Empty if there is none.
std::optional<glm::dvec3> pick(const VolumeScene& scene, const Pane& pane, glm::dvec2 pixel);

}  // namespace vf
