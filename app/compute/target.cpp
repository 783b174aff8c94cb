#include "compute/target.hpp"

namespace vf {
namespace {

template <class Picture>
Picture read_pixels(const Context& context, const Target& target) {
  Picture picture(target.size);
  context.queue().enqueueReadBuffer(cl::Buffer(target.buffer(), true), CL_TRUE, 0,
                                    picture.pixels.size() * sizeof(picture.pixels[0]), picture.pixels.data());
  return picture;
}

}  // namespace

Target make_target(const Context& context, glm::ivec2 size, PixelFormat format) {
  const size_t pixel_bytes = format == PixelFormat::rgba8 ? 4 : 16;
  return {size, format, context.buffer(pixel_bytes * size.x * size.y)};
}

Image read_target(const Context& context, const Target& target) {
  return read_pixels<Image>(context, target);
}

FloatImage read_float_target(const Context& context, const Target& target) {
  return read_pixels<FloatImage>(context, target);
}

}  // namespace vf
