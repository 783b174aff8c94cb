#include "cli/info.hpp"

namespace vf {

JsonReport volume_report(const Volume& volume, const std::vector<int>& /*voxel*/) {
  const glm::ivec3 size = volume.header().size;
  return {{"shape", {size.x, size.y, size.z}}};
}

}  // namespace vf
