#include <png.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <span>

#include "core/error.hpp"
#include "core/image_file/codecs.hpp"
#include "core/png_bytes.hpp"

namespace vf {
namespace {

/// libpng is written to be left from its error handler, and frees all that it holds when destroyed.
struct PngHeaderReader {
  explicit PngHeaderReader(fs::path file) : path(std::move(file)), stream(path, std::ios::binary) {
    if (!stream) throw FileError(path, "It cannot be read: {}.", std::strerror(errno));
    const auto fail = [](png_structp from, const char* cause) {
      throw FileError(*static_cast<fs::path*>(png_get_error_ptr(from)), "It cannot be read as a PNG: {}.",
                      cause);
    };
    png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &path, fail, [](png_structp, const char*) {});
    info = png_create_info_struct(png);
    if (!info) throw std::bad_alloc();
    png_set_read_fn(png, &stream, [](png_structp from, png_bytep data, size_t count) {
      auto& source = *static_cast<std::ifstream*>(png_get_io_ptr(from));
      if (!source.read(reinterpret_cast<char*>(data), count)) png_error(from, "it is cut short");
    });
  }
  ~PngHeaderReader() { png_destroy_read_struct(&png, &info, nullptr); }
  PngHeaderReader(const PngHeaderReader&) = delete;
  PngHeaderReader& operator=(const PngHeaderReader&) = delete;

  fs::path path;
  std::ifstream stream;
  png_structp png = nullptr;
  png_infop info = nullptr;
};

}  // namespace

Image decode_png(std::string_view bytes, const fs::path& path) {
  constexpr size_t size_offset = 16;
  if (bytes.size() >= size_offset + 8) {
    const auto* size = reinterpret_cast<png_const_bytep>(&bytes[size_offset]);
    check_read_size(path, png_get_uint_32(size), png_get_uint_32(size + 4));
  }
  try {
    return from_png(bytes, max_picture_side);
  } catch (const Error& error) {
    throw FileError(path, "{}", error.what());
  }
}

std::map<std::string, std::string> read_png_texts(const fs::path& path) {
  constexpr size_t longest_text = size_t{16} << 20;
  constexpr int most_texts = 24;
  const PngHeaderReader reader(path);
  png_set_chunk_malloc_max(reader.png, longest_text);
  png_set_chunk_cache_max(reader.png, most_texts);
  png_read_info(reader.png, reader.info);
  png_textp entries = nullptr;
  const int count = png_get_text(reader.png, reader.info, &entries, nullptr);
  std::map<std::string, std::string> texts;
  for (const png_text& entry : std::span(entries, count)) texts[entry.key] = entry.text;
  return texts;
}

}  // namespace vf
