#pragma once

#include <chrono>
#include <functional>
#include <optional>

namespace vf {

/// Long work calls this now and then with the fraction done. To cancel, it throws Cancelled.
using ProgressFn = std::function<void(double)>;

inline void ignore_progress(double /*fraction*/) {}

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  /// For work that began with this watch. Empty until enough of it is done to tell.
  std::optional<double> seconds_left(double fraction) const {
    const double spent = seconds();
    return fraction > 0 && spent > 1 ? std::optional(spent * (1 - fraction) / fraction) : std::nullopt;
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace vf
