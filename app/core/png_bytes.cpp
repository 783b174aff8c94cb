#include "core/png_bytes.hpp"

#include <png.h>

#include <algorithm>

#include "core/error.hpp"

namespace vf {

std::string to_png(const Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION, .format = PNG_FORMAT_RGBA};
  png.width = image.size.x;
  png.height = image.size.y;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, 0);
  if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr)) {
    throw Error("The picture cannot be encoded: {}.", png.message);
  }
  bytes.resize(size);
  return bytes;
}

Image from_png(std::string_view bytes, int longest_side) {
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size())) {
    if (std::max(png.width, png.height) > static_cast<unsigned>(longest_side)) {
      png_image_free(&png);
      throw Error("The picture is larger than {} pixels a side.", longest_side);
    }
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    png.format = PNG_FORMAT_RGBA;
    Image image({png.width, png.height});
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr)) return image;
  }
  throw Error("The picture cannot be read: {}.", png.message);
}

}  // namespace vf
