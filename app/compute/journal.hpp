#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>

#include "compute/diagnostics.hpp"

namespace vf {

enum class BuildState { building, built, failed };

/// The latest build of one program.
struct BuildRecord {
  ProgramRequest request;
  std::shared_ptr<const ExpandedSource> source;  ///< Never null.
  BuildState state = BuildState::building;
  std::vector<Diagnostic> log;
  double seconds = 0;
  bool cached = false;
};

struct KernelTime {
  double seconds = 0;  ///< Of one launch on the device, averaged over the last few.
  size_t launches = 0;
};

/// What was built and how it runs, for the user to see. Any thread may use it.
class BuildJournal {
 public:
  /// The function is called after each new record, on the thread that made it.
  explicit BuildJournal(std::function<void()> changed = [] {}) : changed_(std::move(changed)) {}

  /// Replaces the record of the same name.
  void record(BuildRecord build);
  /// One for each program name, in the order of their first builds.
  std::vector<std::shared_ptr<const BuildRecord>> records() const;
  /// Forgets all records and times, as when another kind of scene is opened.
  void clear();

  void add_launch(const std::string& kernel, double seconds);
  std::map<std::string, KernelTime> kernel_times() const;

  /// The user's side raises these: to have the files read again, and to end a trial that is under way.
  std::atomic<int> revision = 0;
  std::atomic<int> stops = 0;

 private:
  std::function<void()> changed_;
  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<const BuildRecord>> records_;
  std::map<std::string, KernelTime> times_;
};

}  // namespace vf
