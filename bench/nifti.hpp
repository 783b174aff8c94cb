#pragma once

#include "bench/row.hpp"
#include "core/files.hpp"

namespace vf {

/// From the file to voxels in memory, by our reader and by nifticlib's, in turns.
BenchRows nifti_benchmark(const fs::path& file);

}  // namespace vf
