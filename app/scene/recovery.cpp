#include "scene/recovery.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <random>
#include <utility>

#include "core/descriptor.hpp"
#include "core/error.hpp"
#include "core/folders.hpp"

namespace vf {
namespace {

fs::path recovery_folder() { return state_folder() / "recovery"; }

fs::path new_copy_path() {
  return recovery_folder() / fmt::format("{}-{:08x}{}", getpid(), std::random_device()(), scene_suffix);
}

void make_recovery_folder() {
  fs::create_directories(recovery_folder());
  fs::permissions(recovery_folder(), fs::perms::owner_all);  // Paths in a scene can name patients.
}

fs::path lock_of(fs::path copy) { return copy.replace_extension(".lock"); }

}  // namespace

/// The system lets go of a lock when its holder dies, which tells a crash from a program that still runs.
struct CopyLock {
  explicit CopyLock(const fs::path& copy)
      : file(open(lock_of(copy).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)),
        held_elsewhere(file && flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {}

  Descriptor file;
  bool held_elsewhere;
};

struct Recovery::State {
  fs::path copy = new_copy_path();
  int exceptions_at_start = std::uncaught_exceptions();
  std::optional<CopyLock> lock;

  std::mutex mutex;
  std::optional<Project> wanted;  ///< What the copy should hold; nothing once the work is saved.
  bool stale = false;
  bool busy = false;
  std::exception_ptr failure;

  void write(const std::optional<Project>& project) {
    if (!project) {
      fs::remove(copy);
      return;
    }
    if (!lock) {
      make_recovery_folder();
      lock.emplace(copy);
    }
    save_project(copy, *project);
  }

  void catch_up() {
    std::unique_lock guard(mutex);
    while (std::exchange(stale, false)) {
      const std::optional<Project> project = wanted;
      guard.unlock();
      std::exception_ptr error;
      try {
        write(project);
      } catch (...) {
        error = std::current_exception();
      }
      guard.lock();
      failure = error;
    }
    busy = false;
  }
};

Recovery::Recovery() : state_(std::make_shared<State>()) {}

Recovery::~Recovery() {
  wait();
  if (std::uncaught_exceptions() == state_->exceptions_at_start) discard_work(state_->copy);
}

void Recovery::wait() const {
  if (writing_.valid()) writing_.wait();
}

void Recovery::keep(const Document& document) {
  const bool unsaved = document.unsaved();
  const std::lock_guard guard(state_->mutex);
  std::optional<Project>& wanted = state_->wanted;
  if (unsaved != wanted.has_value() || (unsaved && !same_work(document.project, *wanted))) {
    wanted = unsaved ? std::optional(document.project) : std::nullopt;
    state_->stale = true;
    if (!std::exchange(state_->busy, true))
      writing_ = std::async(std::launch::async, &State::catch_up, state_);
  }
  if (state_->failure) std::rethrow_exception(std::exchange(state_->failure, nullptr));
}

fs::path set_work_aside(const Project& project) {
  make_recovery_folder();
  fs::path copy = new_copy_path();
  save_project(copy, project);
  return copy;
}

std::vector<fs::path> abandoned_work() {
  std::vector<fs::path> copies;
  std::error_code absent;
  for (const fs::path& path : fs::directory_iterator(recovery_folder(), absent)) {
    const bool whole = path.extension() == scene_suffix && !path.filename().string().starts_with('.');
    if (whole && !CopyLock(path).held_elsewhere) copies.push_back(path);
  }
  std::ranges::sort(copies, std::greater(),
                    [&](const fs::path& path) { return fs::last_write_time(path, absent); });
  return copies;
}

Document recover_work(const fs::path& copy, const ProgressFn& progress) {
  Document document(open_project({&copy, 1}, progress));
  document.mark_unsaved();
  return document;
}

void discard_work(const fs::path& copy) {
  std::error_code ignored;
  fs::remove(copy, ignored);
  fs::remove(lock_of(copy), ignored);
}

}  // namespace vf
