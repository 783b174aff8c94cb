#pragma once

#include <string>

#include "core/descriptor.hpp"
#include "core/files.hpp"

namespace vf {

/// A locked file in the user's state folder that says: this edited code runs now. It goes with this
/// object, so one that is there and not locked was left by a crash.
class RunMark {
 public:
  explicit RunMark(const std::string& key);
  ~RunMark();
  RunMark(const RunMark&) = delete;
  RunMark& operator=(const RunMark&) = delete;

  /// Leaves the file behind, as a crash would.
  void abandon() { path_.clear(); }

 private:
  fs::path path_;
  Descriptor file_;
};

/// Whether the code was running when a process or a context died.
bool is_suspect(const std::string& key);

/// Lets all such code run again.
void clear_suspects();

/// From now on a crash ends the process with a sentence that names the program, and exit status 1.
void explain_crashes(const std::string& program);

}  // namespace vf
