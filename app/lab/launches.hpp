#pragma once

#include "compute/context.hpp"

namespace vf {

/// How a pass's range may be cut into launches.
struct LaunchRules {
  glm::ivec3 required_group{0};  ///< From reqd_work_group_size. The range is then rounded up.
  bool whole = false;            ///< The kernel asks for the launch's shape, so there is only one.
  bool may_overshoot = false;    ///< It can do no harm outside its range.
  size_t max_group = 1;
};

struct Launch {
  glm::ivec3 offset{0};
  glm::ivec3 size{1};
  glm::ivec3 group{0};  ///< 0 leaves it to the driver.
};

/// Launches that cover the range once, so that a kernel needs no test of its bounds, each short enough
/// for a display's watchdog.
std::vector<Launch> plan_launches(const Device& device, const LaunchRules& rules, glm::ivec2 origin,
                                  glm::ivec3 size);

void queue_launch(Context& context, const cl::Kernel& kernel, const Launch& launch);

}  // namespace vf
