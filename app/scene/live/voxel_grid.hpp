#pragma once

#include "lab/memory.hpp"

namespace vf {

/// The first frame of a NIfTI file, for a user's kernel. NaN becomes 0. An empty path gives the phantom.
VoxelGrid load_voxel_grid(const fs::path& path);

}  // namespace vf
