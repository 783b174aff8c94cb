#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace vf {

namespace fs = std::filesystem;

inline constexpr size_t max_text_file_bytes = size_t{256} << 20;

/// All the bytes of a file. One larger than the limit is refused unread.
std::string read_file(const fs::path& path, size_t limit = max_text_file_bytes);

/// A file in UTF-8, UTF-16 with its byte order mark, or Latin-1, as UTF-8 with no mark.
std::string read_text_file(const fs::path& path, size_t limit = max_text_file_bytes);

/// Whether the file's name ends in the lower-case suffix, such as ".nii.gz", in any letter case.
bool has_suffix(const fs::path& path, std::string_view suffix);

/// Writes beside the destination and replaces it only in commit(), so that a full disk, an exception
/// or a kill leaves the old file whole.
class AtomicFile {
 public:
  explicit AtomicFile(const fs::path& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  /// For libraries that write by themselves. commit() notices a failed write.
  std::FILE* stream() const { return stream_; }
  const fs::path& path() const { return path_; }
  const fs::path& temporary_path() const { return temporary_; }
  void commit();

 private:
  [[noreturn]] void fail() const;

  fs::path path_;
  fs::path destination_;  ///< path_ with links followed.
  fs::path temporary_;
  std::FILE* stream_ = nullptr;
};

/// Writes atomically.
void write_file(const fs::path& path, std::string_view bytes);

}  // namespace vf
