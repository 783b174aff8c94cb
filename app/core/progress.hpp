#pragma once

#include <chrono>
#include <functional>

namespace vf {

/// Long work calls this now and then with the fraction done. To cancel, it throws Cancelled.
using ProgressFn = std::function<void(double)>;

inline void ignore_progress(double /*fraction*/) {}

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace vf
