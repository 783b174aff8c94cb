#include "nifti/samples.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <algorithm>

namespace vf::test {

nifti_1_header nifti_header(const std::vector<int>& shape, int datatype) {
  nifti_1_header header{};
  header.sizeof_hdr = sizeof header;
  header.dim[0] = static_cast<short>(shape.size());
  std::ranges::copy(shape, header.dim + 1);
  std::ranges::fill(header.pixdim, 1.0F);
  header.datatype = static_cast<short>(datatype);
  header.vox_offset = sizeof header + 4;
  std::memcpy(header.magic, "n+1", 4);
  return header;
}

std::string nifti_bytes(const nifti_1_header& header, std::string_view voxels) {
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
  return bytes.append(4, '\0').append(voxels);
}

std::string gzipped(std::string_view bytes) {
  z_stream stream{};
  constexpr int gzip_window = 16 + MAX_WBITS;
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, gzip_window, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace vf::test
