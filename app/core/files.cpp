#include "core/files.hpp"

#include <sys/stat.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/unfinished_files.hpp"

namespace vf {

std::string read_file(const fs::path& path, size_t limit) {
  std::error_code error;
  const size_t size = fs::file_size(path, error);
  if (error) throw FileError(path, "It cannot be read: {}.", error.message());
  if (size > limit) throw FileError(path, "It has {} bytes; the limit is {} MiB.", size, limit >> 20);
  std::string bytes(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream || !stream.read(bytes.data(), std::ssize(bytes))) {
    throw FileError(path, "It cannot be read: {}.", std::strerror(errno));
  }
  return bytes;
}

std::string read_text_file(const fs::path& path, size_t limit) {
  std::string bytes = read_file(path, limit);
  const auto size = static_cast<int32_t>(bytes.size());
  int32_t mark = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), size, &status);
  if (!encoding && status != U_INVALID_CHAR_FOUND) return bytes;  // Converting takes four times the memory.
  if (mark == 3 && status == U_INVALID_CHAR_FOUND)
    throw FileError(path, "It is marked as UTF-8, but cannot be read as text of that kind.");
  if (!encoding) encoding = "ISO-8859-1";
  std::string text;
  icu::UnicodeString(bytes.data() + mark, size - mark, encoding).toUTF8String(text);
  return text;
}

bool has_suffix(const fs::path& path, std::string_view suffix) {
  return lowercase(path.filename().string()).ends_with(suffix);
}

AtomicFile::AtomicFile(const fs::path& path) : path_(path) {
  std::error_code error;
  destination_ = fs::weakly_canonical(path, error);
  if (error) throw FileError(path, "It cannot be written: {}.", error.message());
  struct stat old{};
  const bool exists = stat(destination_.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) throw FileError(path, "It cannot be written: it is not a plain file.");
  if (exists && access(destination_.c_str(), W_OK) != 0) fail();
  // The extension stays last, because some writers choose their format by it.
  temporary_ = destination_.parent_path() /
               fmt::format(".voxflame-{:08x}{}", std::random_device()(), path.extension().string());
  stream_ = std::fopen(temporary_.c_str(), "w+bxe");
  if (!stream_) fail();
  note_unfinished_file(temporary_);
  if (exists) fchmod(fileno(stream_), old.st_mode & 0777);
}

AtomicFile::~AtomicFile() {
  if (stream_) std::fclose(stream_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
  forget_unfinished_file(temporary_);
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

void AtomicFile::commit() {
  if (std::fflush(stream_) != 0 || std::ferror(stream_) || fsync(fileno(stream_)) != 0) fail();
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
  if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  forget_unfinished_file(std::exchange(temporary_, {}));
}

void AtomicFile::fail() const { throw FileError(path_, "It cannot be written: {}.", std::strerror(errno)); }

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace vf
