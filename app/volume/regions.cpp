#include "volume/regions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <glm/common.hpp>

namespace vf {

glm::dvec3 rounded_place(glm::dvec3 world, double steps_a_millimetre) {
  return glm::round(world * steps_a_millimetre) / steps_a_millimetre + 0.0;  // Adding zero turns -0 into 0.
}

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

std::string place_text(glm::dvec3 world, const VolumeHeader& grid, int least_decimals) {
  const double needed = std::ceil(-std::log10(1.001 * grid.finest_spacing()));
  const int decimals = std::max(static_cast<int>(std::min(needed, 9.0)), least_decimals);
  const glm::dvec3 shown = rounded_place(world, std::pow(10, decimals));
  return fmt::format("{0:.{3}f}, {1:.{3}f}, {2:.{3}f}", shown.x, shown.y, shown.z, decimals);
}

std::string clusters_as_text(const VolumeScene& scene, const VolumeHeader& map,
                             std::span<const Cluster> clusters) {
  std::string table = "peak\tvoxels\tmm3\tx\ty\tz\tregion\n";
  for (const Cluster& cluster : clusters) {
    const glm::dvec3 peak = map.world_of(cluster.peak);
    const glm::dvec3 shown = rounded_place(peak, map.finest_spacing() < 0.5 ? 1e4 : 1e2);
    table +=
        fmt::format("{:.6g}\t{}\t{:.7g}\t{}\t{}\t{}\t{}\n", cluster.peak_value, cluster.voxels,
                    map.voxel_volume() * cluster.voxels, shown.x, shown.y, shown.z, region_at(scene, peak));
  }
  return table;
}

}  // namespace vf
