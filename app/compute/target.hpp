#pragma once

#include "compute/context.hpp"
#include "core/image.hpp"

namespace vf {

/// The values match those in kernels/target.cl.
enum class PixelFormat { rgba8, rgba_float };

/// Where a renderer writes its picture: a shared texture, a shared pixel buffer or plain device memory.
/// Pixels are as in core/image.hpp. A kernel takes it as TARGET_PARAMS and calls write_target.
struct Target {
  glm::ivec2 size{0};
  PixelFormat format = PixelFormat::rgba8;
  cl::Memory buffer;  ///< One of buffer and image is set.
  cl::Memory image;
};

/// Plain device memory.
Target make_target(const Context& context, glm::ivec2 size, PixelFormat format = PixelFormat::rgba8);

/// These wait for the queue. The target must be a buffer of the matching format.
Image read_target(const Context& context, const Target& target);
FloatImage read_float_target(const Context& context, const Target& target);

}  // namespace vf
