#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>

#include "compute/errors.hpp"
#include "compute/renderer.hpp"
#include "core/files.hpp"

namespace vf::test {

/// A new folder that goes away with this object.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }
  /// Writes a file in it, and returns the file's path.
  fs::path write(const fs::path& name, std::string_view bytes) const;

 private:
  fs::path path_;
};

/// The folder that VOXFLAME_CORPUS names, or an empty path.
fs::path corpus();

#define SKIP_WITHOUT_CORPUS() \
  if (vf::test::corpus().empty()) GTEST_SKIP() << "VOXFLAME_CORPUS is not set"

/// The default device, or the one that VOXFLAME_DEVICE names.
Device test_device();

/// Steps until the picture is finished, and reads it.
Image finish_picture(Context& context, Renderer& renderer, glm::ivec2 size);

template <class Scene>
Image draw(Context& context, RendererOf<Scene>& renderer, const Scene& scene, const View& view) {
  renderer.set(scene, view);
  return finish_picture(context, renderer, view.region().size);
}

/// The largest difference in any channel of any pixel; 256 if the sizes differ.
int max_difference(const Image& a, const Image& b);

/// The root mean square difference of red, green and blue, out of 255, between the means of blocks.
double rms_difference(const Image& a, const Image& b, int block = 1);

/// The message of what the call throws, or "no error".
template <class Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const std::exception& error) {
    return describe(error);
  }
  return "no error";
}

}  // namespace vf::test
