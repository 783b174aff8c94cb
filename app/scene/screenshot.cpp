#include "scene/screenshot.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "core/descriptor.hpp"
#include "core/error.hpp"
#include "core/image_file.hpp"
#include "scene/scene_file.hpp"

namespace vf {
namespace {

/// Makes an empty file, so that no other program can take the name.
fs::path claim_screenshot_name(const fs::path& folder) {
  const std::string stem = fmt::format("voxflame-{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  for (int number = 1;; ++number) {
    fs::path path = folder / (number == 1 ? stem + ".png" : fmt::format("{}-{}.png", stem, number));
    if (Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666))) return path;
    if (errno != EEXIST) throw FileError(path, "It cannot be written: {}.", std::strerror(errno));
  }
}

}  // namespace

fs::path save_screenshot(const fs::path& folder, const Image& image, const Project* project) {
  std::string settings;
  if (project) {
    View view = project->view;
    view.size = image.size;
    settings = picture_settings(project->scene, view);
  }
  fs::path path = claim_screenshot_name(folder);
  try {
    write_image(path, image, std::move(settings));
  } catch (...) {
    unlink(path.c_str());
    throw;
  }
  return path;
}

}  // namespace vf
