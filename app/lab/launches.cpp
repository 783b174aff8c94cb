#include "lab/launches.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace vf {
namespace {

cl::NDRange nd_range(glm::ivec3 v) {
  return {static_cast<size_t>(v.x), static_cast<size_t>(v.y), static_cast<size_t>(v.z)};
}

glm::ivec3 whole_groups(glm::ivec3 size, glm::ivec3 group) { return (size + group - 1) / group * group; }

}  // namespace

std::vector<Launch> plan_launches(const Device& device, const LaunchRules& rules, glm::ivec2 origin,
                                  glm::ivec3 size) {
  if (rules.required_group.x > 0)
    return {{{0, 0, 0}, whole_groups(size, rules.required_group), rules.required_group}};
  if (rules.whole || size.y == 1 || size.z > 1) return {{{origin, 0}, size}};
  glm::ivec3 group(device.is_cpu ? 16 : 32, device.is_cpu ? 4 : 8, 1);
  while (static_cast<size_t>(group.x) * group.y > rules.max_group) (group.y > 1 ? group.y : group.x) /= 2;
  if (rules.may_overshoot) size = whole_groups(size, group);
  const int band_elements = device.is_cpu ? 1 << 16 : 1 << 22;
  const int band = std::max(band_elements / size.x / group.y, 1) * group.y;
  const glm::ivec3 body = size / group * group;

  std::vector<Launch> launches;
  const auto add = [&](int left, int top, int right, int bottom) {
    const glm::ivec3 part(right - left, bottom - top, 1);
    if (part.x <= 0 || part.y <= 0) return;
    // A CPU's driver compiles a kernel again for each shape of group, and for an offset of all zeros.
    const glm::ivec3 fitted = glm::min(group, part);
    launches.push_back({{origin.x + left, origin.y + top, device.is_cpu ? 1 : 0},
                        part,
                        device.is_cpu && fitted != group ? glm::ivec3(1) : fitted});
  };
  for (int top = 0; top < body.y; top += band) add(0, top, body.x, std::min(top + band, body.y));
  add(body.x, 0, size.x, body.y);
  add(0, body.y, body.x, size.y);
  add(body.x, body.y, size.x, size.y);
  return launches;
}

void queue_launch(Context& context, const cl::Kernel& kernel, const Launch& launch) {
  context.launch_exactly(kernel, nd_range(launch.offset), nd_range(launch.size),
                         launch.group.x > 0 ? nd_range(launch.group) : cl::NullRange);
}

}  // namespace vf
