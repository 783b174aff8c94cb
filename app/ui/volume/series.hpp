#pragma once

#include "ui/volume/state.hpp"

namespace vf::volume_ui {

/// Shows another frame, in every layer that has as many as the series. It wraps round.
void show_frame(State& state, int frame);
void toggle_playing(State& state);
/// Called in every frame of the window.
void advance_playback(State& state);

/// The frame's controls, and the time course under the crosshair.
void series_controls(State& state, Layer& layer);

}  // namespace vf::volume_ui
