#pragma once

#include "ui/volume/state.hpp"

namespace vf::volume_ui {

/// Millimetres, voxel, values and regions under the crosshair, in one line.
std::string crosshair_line(const State& state);

/// The same as rows, with fields that move the crosshair.
void crosshair_readout(State& state);

}  // namespace vf::volume_ui
