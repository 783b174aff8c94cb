#include "core/file_stamp.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

namespace vf {

std::string file_stamp(const fs::path& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return {};
  return fmt::format("{} {} {}.{}", file.st_ino, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
}

}  // namespace vf
