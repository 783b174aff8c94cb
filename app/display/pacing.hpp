#pragma once

#include <algorithm>

namespace vf {

/// How long one step may be. A change waits for the step in progress and then for its own first one.
constexpr double step_seconds(bool is_gpu) { return is_gpu ? 0.002 : 0.025; }

/// The time to leave between two pictures of one progressive render. The older it is, the less a new picture
/// adds, and resolving may never take more than a tenth of the device's time.
constexpr double present_interval(bool is_gpu, double age, double resolve_seconds) {
  const double shortest = is_gpu ? 1.0 / 60 : 0.12;  // A CPU device may also be drawing the window.
  return std::max(std::clamp(age / 3, shortest, 1.0), 9 * resolve_seconds);
}

}  // namespace vf
