#include "core/unfinished_files.hpp"

#include <unistd.h>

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
  const std::unique_lock lock(unfinished_files().mutex, std::try_to_lock);
  if (!lock) return;
  for (const fs::path& path : unfinished_files().paths) unlink(path.c_str());
}

}  // namespace vf
