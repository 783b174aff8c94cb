#include <array>
#include <cstdio>
// jpeglib.h needs FILE declared first.
#include <jpeglib.h>
// And jerror.h needs jpeglib.h.
#include <jerror.h>

#include "core/error.hpp"
#include "core/image_file/codecs.hpp"

namespace vf {
namespace {

/// A compressor or decompressor whose failures are exceptions. libjpeg is written to be left from its
/// error handler, and frees all that it holds when destroyed.
template <class State>
struct JpegCodec {
  explicit JpegCodec(fs::path file) : path(std::move(file)) {
    state.err = jpeg_std_error(&errors);
    state.client_data = &path;
    errors.error_exit = [](j_common_ptr common) {
      std::array<char, JMSG_LENGTH_MAX> message{};
      common->err->format_message(common, message.data());
      throw FileError(*static_cast<const fs::path*>(common->client_data), "{}.", message.data());
    };
    // To libjpeg a file that is cut short is only worth a warning.
    errors.emit_message = [](j_common_ptr common, int /*level*/) {
      const int code = common->err->msg_code;
      if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) common->err->error_exit(common);
    };
  }
  ~JpegCodec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&state)); }
  JpegCodec(const JpegCodec&) = delete;
  JpegCodec& operator=(const JpegCodec&) = delete;

  fs::path path;
  jpeg_error_mgr errors{};
  State state{};
};

class JpegEncoder final : public ImageWriter::Encoder {
 public:
  JpegEncoder(AtomicFile& file, const ImageHeader& header) : codec_(file.path()) {
    jpeg_compress_struct& jpeg = codec_.state;
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file.stream());
    jpeg.image_width = header.size.x;
    jpeg.image_height = header.size.y;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, header.encoding.jpeg_quality, TRUE);
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;  // Thin lines keep their colour.
    jpeg_start_compress(&jpeg, TRUE);
    if (header.stamp.empty()) return;
    jpeg_write_marker(&jpeg, JPEG_COM, reinterpret_cast<const JOCTET*>(header.stamp.data()),
                      header.stamp.size());
  }

  void write(const Image& band) override {
    for (int y = 0; y < band.size.y; ++y) {
      auto* row = const_cast<JSAMPLE*>(&band.at(0, y).r);
      jpeg_write_scanlines(&codec_.state, &row, 1);
    }
  }

  void finish() override { jpeg_finish_compress(&codec_.state); }

 private:
  JpegCodec<jpeg_compress_struct> codec_;
};

}  // namespace

OwnedEncoder make_jpeg_encoder(AtomicFile& file, const ImageHeader& header) {
  return std::make_unique<JpegEncoder>(file, header);
}

Image decode_jpeg(std::string_view bytes, const fs::path& path) {
  JpegCodec<jpeg_decompress_struct> codec(path);
  jpeg_decompress_struct& jpeg = codec.state;
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_read_header(&jpeg, TRUE);
  check_read_size(path, jpeg.image_width, jpeg.image_height);
  Image image({jpeg.image_width, jpeg.image_height});
  jpeg.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&jpeg);
  for (int y = 0; y < image.size.y; ++y) {
    JSAMPLE* row = &image.at(0, y).r;
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  return image;
}

}  // namespace vf
