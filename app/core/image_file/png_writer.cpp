// No PNG library compresses on several cores, so this file frames the chunks itself and has ISA-L deflate
// groups of rows side by side. Each group ends on a byte boundary, which lets them be joined as one stream.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <future>
#include <span>
#include <thread>

#include "core/image_file/codecs.hpp"

namespace vf {
namespace {

using PngBytes = std::vector<uint8_t>;

std::string big_endian(uint32_t n) {
  return {static_cast<char>(n >> 24), static_cast<char>(n >> 16), static_cast<char>(n >> 8),
          static_cast<char>(n)};
}

std::string png_chunk(std::string_view type, std::string_view data) {
  std::string chunk = big_endian(data.size()).append(type).append(data);
  chunk += big_endian(crc32_gzip_refl(0, reinterpret_cast<const uint8_t*>(&chunk[4]), chunk.size() - 4));
  return chunk;
}

void pack_sample(uint8_t sample, uint8_t*& out) { *out++ = sample; }

void pack_sample(float sample, uint8_t*& out) {
  const auto level = static_cast<unsigned>(std::lrint((sample > 0 ? std::min(sample, 1.0F) : 0) * 65535));
  *out++ = level >> 8;
  *out++ = level & 255;
}

template <class Pixel>
void pack_row(const BasicImage<Pixel>& band, int y, bool alpha, uint8_t* out) {
  for (const Pixel& pixel : std::span(&band.at(0, y), band.size.x)) {
    pack_sample(pixel.r, out);
    pack_sample(pixel.g, out);
    pack_sample(pixel.b, out);
    if (alpha) pack_sample(pixel.a, out);
  }
}

std::string deflate_part(PngBytes& input) {
  PngBytes scratch(ISAL_DEF_LVL2_DEFAULT);
  std::string output(input.size() + input.size() / 8 + 1024, '\0');
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 2;
  stream->level_buf = scratch.data();
  stream->level_buf_size = scratch.size();
  stream->flush = FULL_FLUSH;
  stream->next_in = input.data();
  stream->avail_in = input.size();
  stream->next_out = reinterpret_cast<uint8_t*>(output.data());
  stream->avail_out = output.size();
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw std::runtime_error("PNG compression failed.");
  output.resize(stream->total_out);
  return output;
}

struct PngPart {
  PngBytes filtered;
  std::string chunk;
};

/// The first row is coded against its left neighbours alone, so that a part needs nothing of the one before.
template <class Pixel>
PngPart encode_rows(const BasicImage<Pixel>& band, int first, int count, bool alpha) {
  constexpr uint8_t sub_filter = 1;
  constexpr uint8_t average_filter = 3;
  const size_t step = (alpha ? 4 : 3) * (sizeof(Pixel) == 4 ? 1 : 2);
  const size_t length = step * band.size.x;
  PngBytes row(step + length);  // Each begins with a pixel of zeros.
  PngBytes above(step + length);
  PngPart part{PngBytes((length + 1) * count)};
  for (int y = 0; y < count; ++y) {
    pack_row(band, first + y, alpha, &row[step]);
    uint8_t* out = &part.filtered[(length + 1) * y];
    *out++ = y == 0 ? sub_filter : average_filter;
    const uint8_t* left = row.data();
    const uint8_t* other = y == 0 ? left : &above[step];
    for (size_t i = 0; i < length; ++i) out[i] = left[i + step] - (left[i] + other[i]) / 2;
    row.swap(above);
  }
  part.chunk = png_chunk("IDAT", deflate_part(part.filtered));
  return part;
}

class PngEncoder final : public ImageWriter::Encoder {
 public:
  PngEncoder(AtomicFile& file, const ImageHeader& header) : file_(file), alpha_(header.alpha) {
    using namespace std::string_literals;
    const std::string form{static_cast<char>(header.encoding.depth), alpha_ ? '\6' : '\2', 0, 0, 0};
    file.write("\x89PNG\r\n\x1A\n");
    file.write(png_chunk("IHDR", big_endian(header.size.x) + big_endian(header.size.y) + form));
    file.write(png_chunk("sRGB", "\0"s));
    if (!header.stamp.empty()) file.write(png_chunk("tEXt", "Comment\0"s + header.stamp));
    if (!header.settings.empty()) {
      file.write(png_chunk("iTXt", std::string(settings_keyword) + "\0\0\0\0\0"s + header.settings));
    }
    file.write(png_chunk("IDAT", "\x78\x01"));  // zlib's header
  }

  void write(const Image& band) override { write_band(band); }
  void write(const FloatImage& band) override { write_band(band); }

  void finish() override {
    const std::string last_block{3, 0};
    file_.write(png_chunk("IDAT", last_block + big_endian(checksum_)) + png_chunk("IEND", ""));
  }

 private:
  template <class Pixel>
  void write_band(const BasicImage<Pixel>& band) {
    constexpr int pixels_a_part = 1 << 17;
    const int rows = std::max(8, pixels_a_part / band.size.x);
    const size_t threads = std::clamp(std::thread::hardware_concurrency(), 1U, 32U);
    std::deque<std::future<PngPart>> parts;
    for (int y = 0; y < band.size.y || !parts.empty(); parts.pop_front()) {
      for (; y < band.size.y && parts.size() <= threads; y += rows) {
        parts.push_back(std::async(std::launch::async, encode_rows<Pixel>, std::cref(band), y,
                                   std::min(rows, band.size.y - y), alpha_));
      }
      const PngPart part = parts.front().get();
      checksum_ = isal_adler32(checksum_, part.filtered.data(), part.filtered.size());
      file_.write(part.chunk);
    }
  }

  AtomicFile& file_;
  bool alpha_;
  uint32_t checksum_ = 1;
};

}  // namespace

OwnedEncoder make_png_encoder(AtomicFile& file, const ImageHeader& header) {
  return std::make_unique<PngEncoder>(file, header);
}

}  // namespace vf
