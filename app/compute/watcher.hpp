#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "compute/source.hpp"
#include "core/descriptor.hpp"

namespace vf {

/// The files whose saving, coming or going would change the source: also the user's copies that do not exist
/// yet.
std::set<fs::path> source_dependencies(const ExpandedSource& source);

/// Notices when files change, however an editor saves them, and when the user's variations come or go.
class SourceWatcher {
 public:
  /// The function is called after a change, on any thread.
  explicit SourceWatcher(std::function<void()> changed);
  ~SourceWatcher();
  SourceWatcher(const SourceWatcher&) = delete;
  SourceWatcher& operator=(const SourceWatcher&) = delete;

  /// Replaces the files. Those that are new to it count as unchanged.
  void watch(std::set<fs::path> files);

  /// Whether there has been a change since the last call.
  bool take_change();

  /// Takes the files as they are now for unchanged, as after saving one ourselves.
  void accept();

 private:
  void run();
  void rescan();

  std::function<void()> changed_;
  Descriptor events_;
  Descriptor stop_;
  std::mutex mutex_;
  std::map<fs::path, std::string> stamps_;
  std::map<fs::path, std::string> variations_;
  std::set<int> folders_;  ///< Their inotify watches.
  bool has_change_ = false;
  std::thread thread_;
};

}  // namespace vf
