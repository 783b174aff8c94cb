#include "volume/regions.hpp"

#include <climits>
#include <cmath>

namespace vf {

int label_of(double value) { return std::abs(value) < INT_MAX ? static_cast<int>(std::lround(value)) : 0; }

std::string region_at(const VolumeScene& scene, glm::dvec3 world) {
  for (const Layer& layer : scene.layers) {
    if (layer.kind != LayerKind::labels || layer.frame >= layer.volume->frames_loaded()) continue;
    const auto voxel = layer.volume->header().voxel_at(world);
    const int label = voxel ? label_of(voxel_value(*layer.volume, *voxel, layer.frame)) : 0;
    if (label != 0) return label_name(layer, label);
  }
  return {};
}

}  // namespace vf
