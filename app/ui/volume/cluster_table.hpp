#pragma once

#include "ui/volume/state.hpp"

namespace vf::volume_ui {

/// Keeps State::clusters in step with the statistic layer in use. Called in every frame.
void track_clusters(State& state);

/// Moves the crosshair to the strongest peak, or on from the peak that it is at.
void go_to_next_peak(State& state);

void cluster_table(State& state);

}  // namespace vf::volume_ui
