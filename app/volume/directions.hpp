#pragma once

#include "volume/layer.hpp"

// Volumes whose three frames are a vector, such as the first eigenvector of a diffusion tensor.

namespace vf {

/// Whether it has three frames of real numbers.
bool can_be_directions(const VolumeHeader& header);

/// Whether it also holds vectors of length 1.
bool holds_unit_vectors(const Volume& volume);

/// An RGB volume on the same grid: red runs left to right, green front to back and blue up and down. The
/// components lie along the voxel axes, as FSL writes them. With a scalar layer, such as one of fractional
/// anisotropy, the brightness is that layer's position in its window.
std::shared_ptr<const Volume> direction_colors(const Volume& vectors, const Layer* brightness);

}  // namespace vf
