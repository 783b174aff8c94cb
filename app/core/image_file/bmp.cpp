#include <stb/stb_image.h>

#include <cstring>

#include "core/error.hpp"
#include "core/image_file/codecs.hpp"

namespace vf {
namespace {

class BmpEncoder final : public ImageWriter::Encoder {
 public:
  BmpEncoder(AtomicFile& file, const ImageHeader& header)
      : file_(file),
        alpha_(header.alpha),
        stride_(((alpha_ ? 4 : 3) * header.size.x + 3) / 4 * 4),
        rows_left_(header.size.y) {
    constexpr uint32_t file_header = 14;
    constexpr uint32_t v4_header = 108;
    constexpr uint32_t pixels_a_metre = 2835;
    constexpr uint32_t srgb = 0x73524742;
    start_ = file_header + v4_header;
    const uint32_t body = stride_ * header.size.y;
    const uint32_t planes_and_bits = 1 | (alpha_ ? 32 : 24) << 16;
    const uint32_t with_masks = alpha_ ? 3 : 0;
    const glm::uvec2 size(header.size);
    std::string bytes = "BM";
    for (const uint32_t word : {start_ + body, 0U, start_, v4_header, size.x, size.y, planes_and_bits,
                                with_masks, body, pixels_a_metre, pixels_a_metre, 0U, 0U, 0xFF0000U, 0xFF00U,
                                0xFFU, alpha_ ? 0xFF000000U : 0U, srgb}) {
      for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
    }
    bytes += header.stamp;  // Its 48 bytes of colour calibration mean nothing in an sRGB file.
    bytes.resize(start_);
    file.write(bytes);
  }

  /// The file holds the bottom row first.
  void write(const Image& band) override {
    rows_left_ -= band.size.y;
    fseeko(file_.stream(), start_ + off_t{stride_} * rows_left_, SEEK_SET);
    std::string row;
    for (int y = band.size.y - 1; y >= 0; --y) {
      row.clear();
      for (int x = 0; x < band.size.x; ++x) {
        const glm::vec<4, char> pixel(band.at(x, y));
        row += {pixel.b, pixel.g, pixel.r};
        if (alpha_) row += pixel.a;
      }
      row.resize(stride_);
      file_.write(row);
    }
  }

 private:
  AtomicFile& file_;
  bool alpha_;
  uint32_t stride_;
  int rows_left_;
  uint32_t start_ = 0;
};

}  // namespace

OwnedEncoder make_bmp_encoder(AtomicFile& file, const ImageHeader& header) {
  return std::make_unique<BmpEncoder>(file, header);
}

Image decode_bmp(std::string_view bytes, const fs::path& path) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  const auto refusal = [&] {
    return FileError(path, "It cannot be read as a BMP: {}.", stbi_failure_reason());
  };
  if (!stbi_info_from_memory(data, length, &width, &height, &channels)) throw refusal();
  // stb_image would make up the pixels that are missing. Every kind of header gives where they start.
  constexpr size_t old_header = 12;
  const auto field = [&](size_t at) {
    return at + 1 < bytes.size() ? data[at] + data[at + 1] * size_t{256} : 0;
  };
  const size_t bits = field(field(14) == old_header ? 24 : 28);
  const size_t rows = std::abs(int64_t{height});
  if (field(10) + static_cast<uint32_t>(width) * bits / 8 * rows > bytes.size())
    throw FileError(path, "It is cut short.");
  check_read_size(path, width, rows);
  Image image({width, rows});
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, length, &width, &height, &channels, 4), stbi_image_free);
  if (!pixels) throw refusal();
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * 4);
  return image;
}

}  // namespace vf
