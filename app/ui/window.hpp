#pragma once

#include <functional>
#include <optional>

#include "display/sharing_path.hpp"
#include "scene/project.hpp"

namespace vf {

struct WindowOptions {
  std::vector<fs::path> files;
  std::string device;                  ///< As choose_device takes it.
  std::optional<SharingPath> sharing;  ///< The best path to try.
  std::optional<glm::ivec2> size;
  std::optional<fs::path> screenshot;    ///< Save the whole window once it has settled, and exit.
  std::function<void(Project&)> adjust;  ///< Applied to the first scene, for --set and --flame.
};

/// Returns when the window has closed.
void run_window(const WindowOptions& options);

}  // namespace vf
