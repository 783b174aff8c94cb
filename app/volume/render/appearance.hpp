#pragma once

#include <glm/vec4.hpp>

#include "volume/scene.hpp"

// How values become colours and matter. The device's tables, picking and the colour bars all start here.

namespace vf::raycast {

/// The values at the ends of a layer's transfer function, after the scene's offset and scale.
glm::dvec2 shown_window(const VolumeScene& scene, size_t index);

/// Where a value lies in a window: 0 at its start and 1 at its end.
double window_position(glm::dvec2 window, double value);

/// Whether the 3D view draws the layer. An overlay in outline is left to the slices.
bool is_solid(const VolumeScene& scene, size_t index);

/// Per millimetre, for one value of a layer.
double extinction_of(const VolumeScene& scene, size_t index, double value);

/// Colours, with the extinction as the fourth, in the order of color_index in kernels/volume/matter.cl.
std::vector<glm::vec4> color_table(const VolumeScene& scene, size_t index);

}  // namespace vf::raycast
