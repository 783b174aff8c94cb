#pragma once

#include "core/image.hpp"
#include "scene/project.hpp"

namespace vf {

/// Saves pixels from the screen as a PNG under a name that no file in the folder has, and returns its
/// path. Given the project, the PNG reopens as that scene at the picture's size.
fs::path save_screenshot(const fs::path& folder, const Image& image, const Project* project = nullptr);

}  // namespace vf
