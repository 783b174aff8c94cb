#include "scene/live/run_mark.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <mutex>
#include <random>

#include "core/folders.hpp"
#include "core/unfinished_files.hpp"

namespace vf {
namespace {

fs::path run_mark_folder() { return state_folder() / "running"; }

std::vector<fs::path> abandoned_marks() {
  std::vector<fs::path> marks;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(run_mark_folder(), absent)) {
    const Descriptor file(open(entry.path().c_str(), O_RDONLY | O_CLOEXEC));
    if (file && flock(file.get(), LOCK_SH | LOCK_NB) == 0) marks.push_back(entry.path());
  }
  return marks;
}

/// A signal handler takes no argument, and may not allocate.
char crash_sentence[512];

void exit_with_sentence(int /*signal*/) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, crash_sentence, std::strlen(crash_sentence));
  remove_unfinished_files();
  _exit(1);
}

}  // namespace

// Without a state folder that can be written, a crash goes unremembered and all else works.
RunMark::RunMark(const std::string& key)
    : path_(run_mark_folder() / fmt::format("{}-{:08x}", key, std::random_device()())) {
  std::error_code ignored;
  fs::create_directories(path_.parent_path(), ignored);
  file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  flock(file_.get(), LOCK_EX);
}

RunMark::~RunMark() {
  if (!path_.empty()) unlink(path_.c_str());
}

bool is_suspect(const std::string& key) {
  return std::ranges::any_of(abandoned_marks(),
                             [&](const fs::path& mark) { return mark.filename().string().starts_with(key); });
}

void clear_suspects() {
  for (const fs::path& mark : abandoned_marks()) unlink(mark.c_str());
}

void explain_crashes(const std::string& program) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  *fmt::format_to_n(
       crash_sentence, sizeof crash_sentence - 1,
       "voxflame: {}: The program crashed while this edited kernel was in use, though it had passed its "
       "trial. Look for a read or write outside a buffer.\n",
       program)
       .out = '\0';
  for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT}) std::signal(fault, exit_with_sentence);
}

}  // namespace vf
