#pragma once

#include "core/progress.hpp"

namespace vf {

/// Shows how far long work has come, if stderr is a terminal. While it exists, a signal to stop makes
/// show() throw Cancelled, so that half-written files are removed; it then ends the program by that signal.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(double fraction);

 private:
  Stopwatch clock_;
  double shown_at_ = 0;
};

}  // namespace vf
