#include "core/image_file.hpp"

#include <png.h>

#include "core/error.hpp"

namespace vf {

Image read_image(const fs::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_file(&png, path.c_str())) throw FileError(path, "{}.", png.message);
  png.format = PNG_FORMAT_RGBA;
  Image image({png.width, png.height});
  if (!png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr)) {
    throw FileError(path, "{}.", png.message);
  }
  return image;
}

void write_image(const fs::path& path, const Image& image, std::string /*settings*/) {
  AtomicFile file(path);
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.size.x),
                .height = static_cast<png_uint_32>(image.size.y),
                .format = PNG_FORMAT_RGBA};
  if (!png_image_write_to_stdio(&png, file.stream(), 0, image.pixels.data(), 0, nullptr)) {
    throw FileError(path, "{}.", png.message);
  }
  file.commit();
}

}  // namespace vf
