#include "display/presenter.hpp"

#include <algorithm>

#include "compute/errors.hpp"
#include "core/error.hpp"

namespace vf {
namespace {

SharingPath slower(SharingPath path) {
  return path == SharingPath::texture ? SharingPath::buffer : SharingPath::copy;
}

std::string failure_sentence(SharingPath path, const std::exception& error) {
  return fmt::format("The shared {} failed. {} ", path == SharingPath::texture ? "texture" : "pixel buffer",
                     describe(error));
}

/// Every pixel and channel differs, and the width is odd, so that flips, swaps and padding all show.
Image test_pattern() {
  Image image({13, 7});
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) image.at(x, y) = {x * 19, y * 37, 250 - x * y, 255 - x - y};
  }
  return image;
}

void write_pixels(const Context& context, const Target& target, const Image& image) {
  if (target.image()) {
    const cl::array<size_t, 3> extent{static_cast<size_t>(image.size.x), static_cast<size_t>(image.size.y),
                                      1};
    context.queue().enqueueWriteImage(cl::Image2D(target.image(), true), CL_TRUE, {}, extent, 0, 0,
                                      image.pixels.data());
  } else {
    context.queue().enqueueWriteBuffer(cl::Buffer(target.buffer(), true), CL_TRUE, 0,
                                       image.pixels.size() * sizeof(image.pixels[0]), image.pixels.data());
  }
}

}  // namespace

Presenter::Presenter(Interop& interop, const Device& device, SharingPath wanted)
    : interop_(interop), sharing_{.path = wanted} {
  if (wanted == SharingPath::copy) {
    sharing_.reason = "This path was asked for.";
  } else {
    start_sharing(device);
  }
  if (sharing_.path == SharingPath::copy) context_ = std::make_unique<Context>(device);
  context_->image_targets = sharing_.path == SharingPath::texture;
}

void Presenter::start_sharing(const Device& device) {
  try {
    context_ = interop_.share(device);
  } catch (const std::exception& error) {
    sharing_ = {SharingPath::copy, describe(error)};
    return;
  }
  for (; sharing_.path != SharingPath::copy; sharing_.path = slower(sharing_.path)) {
    try {
      verify(sharing_.path);
      sharing_.reason += "OpenGL draws on this device, and a test pattern came through whole.";
      return;
    } catch (const std::exception& error) {
      sharing_.reason += failure_sentence(sharing_.path, error);
    }
  }
}

void Presenter::verify(SharingPath path) {
  if (path == SharingPath::texture && !context_->device().has_images) {
    throw Error("The device has no image support.");
  }
  const Image pattern = test_pattern();
  Surface surface(interop_, *context_, path, pattern.size);
  surface.fill([&](const Target& target) { write_pixels(*context_, target, pattern); });
  if (surface.texture()->read() != pattern) throw Error("A test pattern came through changed.");
}

std::shared_ptr<const Texture> Presenter::present(glm::ivec2 size, const WritePicture& write) {
  std::string failures;
  for (SharingPath path = sharing_.path;; path = slower(path)) {
    try {
      if (path != sharing_.path && path != SharingPath::copy) verify(path);
      auto texture = present_by(path, size, write);
      if (path != sharing_.path) sharing_ = {path, failures};
      return texture;
    } catch (const std::exception& error) {
      surfaces_.clear();
      if (path == SharingPath::copy) throw;
      failures += failure_sentence(path, error);
    }
  }
}

std::shared_ptr<const Texture> Presenter::present_by(SharingPath path, glm::ivec2 size,
                                                     const WritePicture& write) {
  surfaces_.remove_if([&](const Surface& surface) { return surface.texture()->size() != size; });
  const auto spare = std::ranges::find_if(
      surfaces_, [](const Surface& surface) { return surface.texture().use_count() == 1; });
  Surface& surface =
      spare != surfaces_.end() ? *spare : surfaces_.emplace_back(interop_, *context_, path, size);
  surface.fill(write);
  return surface.texture();
}

}  // namespace vf
