#pragma once

#include "core/files.hpp"
#include "core/image.hpp"

namespace vf {

Image read_image(const fs::path& path);

/// Writes atomically, in the format that the extension names.
void write_image(const fs::path& path, const Image& image);

}  // namespace vf
