#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfRgbaFile.h>
#include <ImfStringAttribute.h>
#include <ImfThreading.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "core/image_file/codecs.hpp"

namespace vf {
namespace {

class ExrStream final : public Imf::OStream {
 public:
  explicit ExrStream(AtomicFile& file) : Imf::OStream(file.path().c_str()), file_(file) {}
  void write(const char* bytes, int count) override { file_.write({bytes, static_cast<size_t>(count)}); }
  uint64_t tellp() override { return ftello(file_.stream()); }
  void seekp(uint64_t position) override { fseeko(file_.stream(), static_cast<off_t>(position), SEEK_SET); }

 private:
  AtomicFile& file_;
};

/// EXR holds linear light with alpha multiplied in.
Imf::Rgba exr_pixel(glm::vec4 pixel) {
  const float alpha = pixel.a > 0 ? std::min(pixel.a, 1.0F) : 0;
  const auto light = [&](float encoded) {
    const float linear = encoded > 0.04045F ? std::pow((encoded + 0.055F) / 1.055F, 2.4F) : encoded / 12.92F;
    return linear > 0 ? std::min(linear, float{HALF_MAX}) * alpha : 0;
  };
  return {light(pixel.r), light(pixel.g), light(pixel.b), alpha};
}

class ExrEncoder final : public ImageWriter::Encoder {
 public:
  ExrEncoder(AtomicFile& file, const ImageHeader& header) : stream_(file), alpha_(header.alpha) {
    Imf::setGlobalThreadCount(static_cast<int>(std::min(std::thread::hardware_concurrency(), 16U)));
    Imf::Header fields(header.size.x, header.size.y);
    if (!header.stamp.empty()) fields.insert("comments", Imf::StringAttribute(header.stamp));
    output_.emplace(stream_, fields, alpha_ ? Imf::WRITE_RGBA : Imf::WRITE_RGB);
  }

  void write(const FloatImage& band) override {
    constexpr int rows_at_once = 256;
    const size_t width = band.size.x;
    std::vector<Imf::Rgba> pixels;
    for (int y = 0; y < band.size.y; y += rows_at_once) {
      const int rows = std::min(rows_at_once, band.size.y - y);
      pixels.resize(width * rows);
      std::transform(&band.at(0, y), &band.at(0, y) + pixels.size(), pixels.begin(), [&](glm::vec4 pixel) {
        return exr_pixel({pixel.r, pixel.g, pixel.b, alpha_ ? pixel.a : 1});
      });
      // The library indexes its frame buffer by the row in the whole picture.
      output_->setFrameBuffer(pixels.data() - width * output_->currentScanLine(), 1, width);
      output_->writePixels(rows);
    }
  }

  void finish() override { output_.reset(); }

 private:
  ExrStream stream_;
  bool alpha_;
  std::optional<Imf::RgbaOutputFile> output_;
};

}  // namespace

OwnedEncoder make_exr_encoder(AtomicFile& file, const ImageHeader& header) {
  return std::make_unique<ExrEncoder>(file, header);
}

}  // namespace vf
