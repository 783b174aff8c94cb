#pragma once

#include "ui/volume/state.hpp"

namespace vf::volume_ui {

/// The opacity curve over the histogram, with a handle at each end of the window.
void transfer_editor(Layer& layer);

/// A statistic layer's colours over its histogram, with a handle at each threshold and maximum.
void threshold_editor(Layer& layer);

}  // namespace vf::volume_ui
