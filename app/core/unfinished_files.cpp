#include "core/unfinished_files.hpp"

#include <mutex>
#include <set>

namespace vf {
namespace {

struct UnfinishedFiles {
  std::mutex mutex;
  std::set<fs::path> paths;
};

UnfinishedFiles& unfinished_files() {
  static UnfinishedFiles files;
  return files;
}

}  // namespace

void note_unfinished_file(const fs::path& path) {
  const std::scoped_lock lock(unfinished_files().mutex);
  unfinished_files().paths.insert(path);
}

void forget_unfinished_file(const fs::path& path) {
  const std::scoped_lock lock(unfinished_files().mutex);
  unfinished_files().paths.erase(path);
}

void remove_unfinished_files() {
  const std::scoped_lock lock(unfinished_files().mutex);
  std::error_code ignored;
  for (const fs::path& path : unfinished_files().paths) fs::remove(path, ignored);
}

}  // namespace vf
