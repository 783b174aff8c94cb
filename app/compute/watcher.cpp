#include "compute/watcher.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <utility>

#include "compute/options.hpp"
#include "core/file_stamp.hpp"

namespace vf {
namespace {

/// The nearest that exists, with links followed.
fs::path folder_to_watch(const fs::path& file) {
  std::error_code ignored;
  fs::path folder = fs::weakly_canonical(file, ignored).parent_path();
  while (folder.has_relative_path() && !fs::is_directory(folder, ignored)) folder = folder.parent_path();
  return folder;
}

}  // namespace

std::set<fs::path> source_dependencies(const ExpandedSource& source) {
  std::set<fs::path> files(source.missing.begin(), source.missing.end());
  files.insert(builtin_options_file());
  for (const fs::path& file : source.files) {
    files.insert(file);
    if (is_shipped(file)) files.insert(user_kernel_folder() / builtin_name(file));
  }
  return files;
}

SourceWatcher::SourceWatcher(std::function<void()> changed)
    : changed_(std::move(changed)),
      events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)),
      stop_(eventfd(0, EFD_CLOEXEC)) {
  accept();
  thread_ = std::thread([this] { run(); });
}

SourceWatcher::~SourceWatcher() {
  eventfd_write(stop_.get(), 1);
  thread_.join();
}

void SourceWatcher::watch(std::set<fs::path> files) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(stamps_, [&](const auto& entry) { return files.erase(entry.first) == 0; });
  for (const fs::path& file : files) stamps_[file] = file_stamp(file);
  if (!files.empty()) rescan();
  if (has_change_) changed_();
}

bool SourceWatcher::take_change() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(has_change_, false);
}

void SourceWatcher::accept() {
  const std::scoped_lock lock(mutex_);
  rescan();
  has_change_ = false;
}

void SourceWatcher::rescan() {
  // Folders are watched, since many editors save by replacing the file.
  std::set<fs::path> wanted{folder_to_watch(user_variation_folder() / "any.cl")};
  for (const auto& entry : stamps_) wanted.insert(folder_to_watch(entry.first));
  std::set<int> folders;
  for (const fs::path& folder : wanted) {
    folders.insert(
        inotify_add_watch(events_.get(), folder.c_str(), IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE));
  }
  for (const int old : std::exchange(folders_, folders)) {
    if (!folders.contains(old)) inotify_rm_watch(events_.get(), old);
  }

  for (auto& [file, stamp] : stamps_) {
    const std::string old = std::exchange(stamp, file_stamp(file));
    has_change_ = has_change_ || old != stamp;
  }
  std::map<fs::path, std::string> variations;
  for (const fs::path& file : kernel_files_in(user_variation_folder())) variations[file] = file_stamp(file);
  has_change_ = has_change_ || variations != variations_;
  variations_ = std::move(variations);
}

void SourceWatcher::run() {
  constexpr int network_poll_ms = 2000;  // A save on another machine raises no event.
  constexpr int save_ms = 15;            // A save is several events.
  pollfd ends[] = {{stop_.get(), POLLIN, 0}, {events_.get(), POLLIN, 0}};
  while (true) {
    poll(ends, 2, network_poll_ms);
    if (poll(ends, 1, save_ms) > 0) return;
    for (char events[4096]; read(events_.get(), events, sizeof events) > 0;) continue;
    std::unique_lock lock(mutex_);
    const bool was_told = has_change_;
    rescan();
    if (!has_change_ || was_told) continue;
    lock.unlock();
    changed_();
  }
}

}  // namespace vf
