#pragma once

#include <stdexcept>

#include "core/image_file.hpp"

namespace vf {

/// One format's writer. It overrides the write() that is_deep() chooses.
class ImageWriter::Encoder {
 public:
  virtual ~Encoder() = default;
  virtual void write(const Image& /*band*/) { throw std::logic_error("This format takes float pixels."); }
  virtual void write(const FloatImage& /*band*/) { throw std::logic_error("This format takes byte pixels."); }
  virtual void finish() {}
};

using OwnedEncoder = std::unique_ptr<ImageWriter::Encoder>;

/// Each puts the header's stamp, as it is, within this many bytes of the file's start.
inline constexpr size_t stamp_reach = 1024;

OwnedEncoder make_png_encoder(AtomicFile& file, const ImageHeader& header);
OwnedEncoder make_jpeg_encoder(AtomicFile& file, const ImageHeader& header);
OwnedEncoder make_bmp_encoder(AtomicFile& file, const ImageHeader& header);
OwnedEncoder make_exr_encoder(AtomicFile& file, const ImageHeader& header);

/// The path names the bytes in messages.
Image decode_png(std::string_view bytes, const fs::path& path);
Image decode_jpeg(std::string_view bytes, const fs::path& path);
Image decode_bmp(std::string_view bytes, const fs::path& path);

/// Throws a FileError if the size that a file claims is past the limit.
void check_read_size(const fs::path& path, size_t width, size_t height);

}  // namespace vf
