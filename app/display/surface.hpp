#pragma once

#include <functional>

#include "compute/target.hpp"
#include "display/interop.hpp"
#include "display/sharing_path.hpp"

namespace vf {

/// Queues the kernels that write a picture.
using WritePicture = std::function<void(const Target&)>;

/// One texture, and the means by which OpenCL fills it on one path.
class Surface {
 public:
  Surface(Interop& interop, Context& context, SharingPath path, glm::ivec2 size);

  /// Returns when any GL context of the share group can draw the new pixels.
  void fill(const WritePicture& write);

  const std::shared_ptr<const Texture>& texture() const { return texture_; }

 private:
  class PixelBuffer {
   public:
    explicit PixelBuffer(size_t bytes);
    ~PixelBuffer();
    PixelBuffer(const PixelBuffer&) = delete;
    PixelBuffer& operator=(const PixelBuffer&) = delete;

    unsigned name() const { return name_; }
    void copy_to(const Texture& texture) const;

   private:
    unsigned name_ = 0;
  };

  void fill_shared(const cl::Memory& object, const WritePicture& write);
  void copy_through_host();

  Interop& interop_;
  Context& context_;
  SharingPath path_;
  std::shared_ptr<const Texture> texture_;
  std::optional<PixelBuffer> pixel_buffer_;
  Target target_;  ///< Last, so that OpenCL lets go before OpenGL's storage does.
};

}  // namespace vf
