#pragma once

#include "compute/library.hpp"

namespace vf {

/// Builds a file of kernels or of variations by itself, and runs nothing. If it includes voxflame.cl and has
/// kernels, whatever would keep it from running as a scene is in the log too, as warnings.
LibraryEntry check_kernel_file(KernelLibrary& library, const fs::path& file);

}  // namespace vf
