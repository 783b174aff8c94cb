#pragma once

#include "ui/volume/state.hpp"

namespace vf::volume_ui {

/// The name of the region at a point, from the first atlas that has one there; else empty.
std::string region_at(const VolumeScene& scene, glm::dvec3 world);

/// Millimetres, voxel, values and regions under the crosshair, in one line.
std::string crosshair_line(const State& state);

/// The same as rows, with fields that move the crosshair.
void crosshair_readout(State& state);

}  // namespace vf::volume_ui
