#pragma once

#include "core/files.hpp"

namespace vf {

/// What ships with the program: kernels/, shaders/, assets/ and system/ (fonts, flam3's palettes).
fs::path data_folder();

/// The running binary.
fs::path executable_path();

/// The user's XDG folders for this program. They may not exist yet.
fs::path config_folder();
fs::path cache_folder();
fs::path state_folder();

}  // namespace vf
