#pragma once

#include "flame/variation_declaration.hpp"

namespace vf {

/// Their names under kernels/.
std::vector<fs::path> built_in_variation_files();

/// Adds the file, found as read_kernel_file() finds it, to the files; or adds why not to the problems.
void read_variation_file(const fs::path& name, bool users_own, std::vector<VariationFile>& files,
                         std::vector<std::string>& problems);

/// The variations that the files define. What cannot be read is left out and added to the problems.
///
/// For a variation NAME, the definitions of its code end with these:
///   NAME_numbers, a struct of its parameters and derived values, with one unused member if it has none
///   Point NAME_variation(Walker*, Point* sum, const Point* input, int stage, int dialect,
///     float x, float y, float z, float w, NAME_numbers)
///   void NAME_prepare(global float* n, int at), if it derives values. The affine is at n, and the weight
///     at n[at] is followed by the members of NAME_numbers.
std::vector<VariationType> read_variations(const std::vector<VariationFile>& files,
                                           std::vector<std::string>& problems);

}  // namespace vf
