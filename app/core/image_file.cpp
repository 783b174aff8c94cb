#include "core/image_file.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "core/error.hpp"
#include "core/image_file/codecs.hpp"

namespace vf {

void check_read_size(const fs::path& path, size_t width, size_t height) {
  if (width == 0 || height == 0) throw FileError(path, "The picture has no pixels.");
  if (width > max_read_pixels / height) {
    throw FileError(path, "It has {}x{} pixels; the limit is {} million.", width, height,
                    max_read_pixels / 1'000'000);
  }
}

Image read_image(const fs::path& path) {
  const std::string bytes = read_file(path, max_read_pixels * 4);
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes, path);
  if (bytes.starts_with("\xFF\xD8")) return decode_jpeg(bytes, path);
  if (bytes.starts_with("BM")) return decode_bmp(bytes, path);
  throw FileError(path, "It is not a PNG, JPEG or BMP picture.");
}

bool has_stamp(const fs::path& path, std::string_view stamp) {
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable)) return false;
  std::string start(stamp_reach, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), stamp_reach);
  return start.find(stamp) != std::string::npos;
}

ImageFormat image_format(const fs::path& path) {
  if (has_suffix(path, ".png")) return ImageFormat::png;
  if (has_suffix(path, ".jpg") || has_suffix(path, ".jpeg")) return ImageFormat::jpeg;
  if (has_suffix(path, ".bmp")) return ImageFormat::bmp;
  if (has_suffix(path, ".exr")) return ImageFormat::exr;
  throw FileError(path, "A picture's name must end in .png, .jpg, .bmp or .exr.");
}

void check_image(const fs::path& path, const ImageHeader& header) {
  const ImageFormat format = image_format(path);
  const glm::ivec2 size = header.size;
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_picture_side) {
    throw FileError(path, "It would have {}x{} pixels; each side must be from 1 to {}.", size.x, size.y,
                    max_picture_side);
  }
  if (format == ImageFormat::jpeg && header.alpha) {
    throw FileError(path, "JPEG cannot be transparent; use .png, .bmp or .exr.");
  }
  if (header.encoding.depth == 16 && (format == ImageFormat::jpeg || format == ImageFormat::bmp)) {
    throw FileError(path, "This format has 8 bits a channel; for 16, use .png or .exr.");
  }
  if (format == ImageFormat::bmp && (size.x + 1) * uint64_t{4} * size.y + stamp_reach > UINT32_MAX) {
    throw FileError(path, "BMP cannot hold {}x{} pixels; use .png.", size.x, size.y);
  }
}

ImageWriter::ImageWriter(const fs::path& path, const ImageHeader& header) : file_(path) {
  check_image(path, header);
  constexpr std::array makers{make_png_encoder, make_jpeg_encoder, make_bmp_encoder, make_exr_encoder};
  encoder_ = makers.at(static_cast<size_t>(image_format(path)))(file_, header);
}

ImageWriter::~ImageWriter() = default;

void ImageWriter::write(const Image& band) { encoder_->write(band); }
void ImageWriter::write(const FloatImage& band) { encoder_->write(band); }

void ImageWriter::commit() {
  encoder_->finish();
  file_.commit();
}

bool is_deep(const fs::path& path, const Encoding& encoding) {
  return encoding.depth == 16 || image_format(path) == ImageFormat::exr;
}

void write_image(const fs::path& path, const Image& image, std::string settings) {
  const bool clear = std::ranges::any_of(image.pixels, [](glm::u8vec4 pixel) { return pixel.a != 255; });
  ImageWriter writer(path, {.size = image.size, .alpha = clear, .settings = std::move(settings)});
  if (is_deep(path, {})) {
    FloatImage deep(image.size);
    std::ranges::transform(image.pixels, deep.pixels.begin(), [](glm::vec4 pixel) { return pixel / 255.0F; });
    writer.write(deep);
  } else {
    writer.write(image);
  }
  writer.commit();
}

}  // namespace vf
