#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/files.hpp"
#include "core/image.hpp"

namespace vf {

inline constexpr int max_picture_side = 65500;              ///< Written. JPEG holds no more.
inline constexpr size_t max_read_pixels = size_t{1} << 27;  ///< Read: 134 megapixels.

/// PNG, JPEG or BMP, whatever the file is called.
Image read_image(const fs::path& path);

/// The keyword under which a PNG carries ImageHeader::settings.
inline constexpr std::string_view settings_keyword = "voxflame";

/// The texts that come before a PNG's pixels, by keyword.
std::map<std::string, std::string> read_png_texts(const fs::path& path);

/// Whether the file exists and was written with this ImageHeader::stamp.
bool has_stamp(const fs::path& path, std::string_view stamp);

enum class ImageFormat { png, jpeg, bmp, exr };

/// By the extension. Throws a FileError that lists the formats if it names none.
ImageFormat image_format(const fs::path& path);

struct Encoding {
  int depth = 8;  ///< Bits a channel in a PNG: 8 or 16.
  int jpeg_quality = 95;
};

struct ImageHeader {
  glm::ivec2 size{0};
  bool alpha = false;
  Encoding encoding;
  std::string settings;  ///< UTF-8 that a PNG carries.
  std::string stamp;     ///< A short ASCII word that every format carries.
};

/// Throws a FileError if the format that the name asks for cannot hold such a picture.
void check_image(const fs::path& path, const ImageHeader& header);

/// Whether the file holds more than 8 bits a channel, and so takes its bands as FloatImage.
bool is_deep(const fs::path& path, const Encoding& encoding);

/// Writes a picture in bands from the top down, so that it is never whole in memory. The file appears
/// only in commit().
class ImageWriter {
 public:
  ImageWriter(const fs::path& path, const ImageHeader& header);
  ~ImageWriter();

  void write(const Image& band);
  void write(const FloatImage& band);
  void commit();

  class Encoder;

 private:
  AtomicFile file_;
  std::unique_ptr<Encoder> encoder_;
};

/// Writes atomically, in the format that the extension names.
void write_image(const fs::path& path, const Image& image, std::string settings = {});

}  // namespace vf
