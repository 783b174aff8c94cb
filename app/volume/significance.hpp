#pragma once

#include "volume/layer.hpp"

// A statistical map's thresholds from a p-value, with or without a correction for the number of voxels.

namespace vf {

/// Makes the change, and works out both thresholds again unless they are given as values. Throws, and changes
/// nothing, if the map does not allow that.
void retest(Layer& layer, const std::function<void(Layer&)>& change);

/// Shows another frame, with the thresholds that its own values call for.
void set_frame(Layer& layer, int frame);

/// Whether the file says that it holds t, but not with how many degrees of freedom, as FSL's do.
bool lacks_degrees_of_freedom(const FileDetails& file);

/// What the test assumes, such as "Two-sided z, over 45448 voxels."
std::string significance_text(const Layer& layer);

}  // namespace vf
