#pragma once

#include <functional>
#include <optional>

#include "display/sharing_path.hpp"
#include "scene/project.hpp"

namespace vf {

/// The open document, on its way from a process to the one that replaces it.
struct Handover {
  fs::path copy;
  bool unsaved = false;
  bool needs_consent = false;
};

struct WindowOptions {
  std::vector<fs::path> files;
  std::string device;                  ///< As choose_device takes it.
  std::optional<SharingPath> sharing;  ///< The best path to try.
  std::optional<glm::ivec2> size;
  std::optional<fs::path> screenshot;    ///< Save the whole window once it has settled, and exit.
  std::function<void(Project&)> adjust;  ///< Applied to the first scene, for --set and --flame.
  std::optional<Handover> handover;      ///< Opened in place of the files, which it came from.
};

/// Returns when the window has closed.
void run_window(WindowOptions options);

}  // namespace vf
