#pragma once

#include <fstream>
#include <optional>
#include <span>
#include <vector>

#include "core/files.hpp"

struct inflate_state;

namespace vf::nifti {

/// The bytes of exactly the file named, inflated on the way if it is gzipped.
class Stream {
 public:
  explicit Stream(const fs::path& path);
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  const fs::path& path() const { return path_; }
  bool gzipped() const { return inflater_ != nullptr; }
  uint64_t file_bytes() const { return file_bytes_; }
  uint64_t position() const { return position_; }

  /// The inflated length modulo 2^32 that a gzipped file's last bytes claim. It is not the whole length if
  /// the file is cut short or was written in several members.
  uint32_t claimed_length() const { return claimed_length_; }

  /// How many bytes came: fewer than asked for only at the end.
  size_t read(std::span<std::byte> out);
  /// How many bytes were passed over: fewer than asked for only at the end.
  uint64_t skip(uint64_t count);

 private:
  size_t read_stored(std::span<std::byte> out);
  size_t inflate(std::span<std::byte> out);
  bool refill();
  void begin_member();

  fs::path path_;
  std::ifstream file_;
  uint64_t file_bytes_ = 0;
  uint64_t position_ = 0;
  uint32_t claimed_length_ = 0;
  std::vector<std::byte> input_;
  std::unique_ptr<inflate_state> inflater_;
};

}  // namespace vf::nifti
