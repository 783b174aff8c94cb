#include "volume/nifti/stream.hpp"

#include <isa-l/igzip_lib.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "core/error.hpp"

namespace vf::nifti {
namespace {

constexpr size_t stream_buffer_bytes = size_t{256} << 10;
constexpr std::array gzip_magic{std::byte{0x1f}, std::byte{0x8b}, std::byte{8}};
constexpr size_t smallest_gzip_bytes = 18;

}  // namespace

Stream::Stream(const fs::path& path) : path_(path) {
  std::error_code error;
  file_bytes_ = fs::file_size(path, error);
  if (error) throw FileError(path, "It cannot be read: {}.", error.message());
  file_.open(path, std::ios::binary);
  if (!file_) throw FileError(path, "It cannot be read: {}.", std::strerror(errno));
  // Bare voxels can begin with any bytes. Anything else is told by its first bytes, whatever its name.
  if (file_bytes_ < smallest_gzip_bytes || has_suffix(path, ".img")) return;
  std::array<std::byte, gzip_magic.size()> magic{};
  read_stored(magic);
  if (magic == gzip_magic) {
    std::array<uint8_t, 4> tail{};
    file_.seekg(-std::ssize(tail), std::ios::end);
    read_stored(std::as_writable_bytes(std::span(tail)));
    for (size_t i = 0; i < tail.size(); ++i) claimed_length_ |= uint32_t{tail[i]} << (8 * i);
    input_.resize(stream_buffer_bytes);
    inflater_ = std::make_unique<inflate_state>();
    isal_inflate_init(inflater_.get());
    begin_member();
  }
  file_.seekg(0);
}

Stream::~Stream() = default;

size_t Stream::read(std::span<std::byte> out) {
  const size_t count = gzipped() ? inflate(out) : read_stored(out);
  position_ += count;
  return count;
}

uint64_t Stream::skip(uint64_t count) {
  const uint64_t start = position_;
  if (!gzipped()) {
    position_ += std::min(count, file_bytes_ - std::min(position_, file_bytes_));
    file_.seekg(static_cast<std::streamoff>(position_));
    return position_ - start;
  }
  std::vector<std::byte> scratch(std::min<uint64_t>(count, stream_buffer_bytes));
  while (position_ - start < count) {
    const size_t wanted = std::min<uint64_t>(scratch.size(), count - (position_ - start));
    if (read({scratch.data(), wanted}) < wanted) break;
  }
  return position_ - start;
}

size_t Stream::read_stored(std::span<std::byte> out) {
  file_.read(reinterpret_cast<char*>(out.data()), std::ssize(out));
  if (file_.bad()) throw FileError(path_, "It cannot be read: {}.", std::strerror(errno));
  file_.clear();
  return file_.gcount();
}

bool Stream::refill() {
  if (inflater_->avail_in == 0) {
    inflater_->next_in = reinterpret_cast<uint8_t*>(input_.data());
    inflater_->avail_in = read_stored(input_);
  }
  return inflater_->avail_in > 0;
}

void Stream::begin_member() {
  isal_inflate_reset(inflater_.get());
  inflater_->crc_flag = ISAL_GZIP;
}

size_t Stream::inflate(std::span<std::byte> out) {
  inflate_state& state = *inflater_;
  state.next_out = reinterpret_cast<uint8_t*>(out.data());
  state.avail_out = out.size();
  while (state.avail_out > 0) {
    const bool has_input = refill();
    if (state.block_state == ISAL_BLOCK_FINISH) {
      if (!has_input || std::byte{*state.next_in} != gzip_magic[0]) break;
      begin_member();
    }
    const uint32_t room = state.avail_out;
    const int status = isal_inflate(&state);
    if (status == ISAL_INCORRECT_CHECKSUM)
      throw FileError(path_, "It is damaged: its gzip checksum is wrong.");
    if (status != ISAL_DECOMP_OK) throw FileError(path_, "It is damaged: its gzip data cannot be inflated.");
    if (!has_input && state.avail_out == room && state.block_state != ISAL_BLOCK_FINISH) {
      throw FileError(path_, "It is truncated: its gzip data breaks off.");
    }
  }
  return out.size() - state.avail_out;
}

}  // namespace vf::nifti
