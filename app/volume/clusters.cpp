#include "volume/clusters.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>
#include <tuple>
#include <utility>

#include "volume/statistics.hpp"

namespace vf {
namespace {

/// 1 or -1 for each voxel that a shown tail takes in, else 0.
std::vector<int8_t> tail_signs(const Layer& layer) {
  const size_t count = layer.volume->header().frame_voxels();
  std::vector<int8_t> signs;
  signs.reserve(count);
  for_each_run(*layer.volume, layer.frame, 0, count, [&](std::span<const double> values) {
    for (const double value : values) {
      signs.push_back(static_cast<int8_t>(layer.passes_threshold(value) ? std::copysign(1.0, value) : 0));
    }
  });
  return signs;
}

glm::ivec3 voxel_of_index(size_t index, glm::ivec3 size) {
  return {index % size.x, index / size.x % size.y, index / size.x / size.y};
}

/// From a voxel to its 6, 18 or 26 neighbours.
std::vector<glm::ivec3> neighbour_offsets(Connectivity connectivity) {
  std::vector<glm::ivec3> offsets;
  for (size_t i = 0; i < 27; ++i) {
    const glm::ivec3 offset = voxel_of_index(i, glm::ivec3(3)) - 1;
    const int axes = std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z);
    if (axes > 0 && axes <= static_cast<int>(connectivity) + 1) offsets.push_back(offset);
  }
  return offsets;
}

/// Calls the visitor with the indices of each cluster's voxels.
template <class Visitor>
void for_each_cluster(const Layer& layer, const Visitor& visitor) {
  const VolumeHeader& header = layer.volume->header();
  std::vector<int8_t> signs = tail_signs(layer);
  const std::vector<glm::ivec3> offsets = neighbour_offsets(layer.connectivity);
  std::vector<uint32_t> members;
  for (size_t seed = 0; seed < signs.size(); ++seed) {
    const int8_t sign = std::exchange(signs[seed], 0);
    if (sign == 0) continue;
    members.assign(1, seed);
    for (size_t next = 0; next < members.size(); ++next) {
      const glm::ivec3 voxel = voxel_of_index(members[next], header.size);
      for (const glm::ivec3 offset : offsets) {
        const glm::ivec3 other = voxel + offset;
        if (!header.contains(other) || signs[header.index_of(other)] != sign) continue;
        signs[header.index_of(other)] = 0;
        members.push_back(header.index_of(other));
      }
    }
    visitor(members);
  }
}

/// Maps are often clipped at their top. The peak of such a plateau is its voxel nearest the middle.
Cluster cluster_of(const Layer& layer, const std::vector<uint32_t>& members) {
  double peak = 0;
  std::vector<glm::dvec3> plateau;
  for (const uint32_t index : members) {
    const glm::ivec3 voxel = voxel_of_index(index, layer.volume->header().size);
    const double value = voxel_value(*layer.volume, voxel, layer.frame);
    if (std::abs(value) < std::abs(peak)) continue;
    if (std::exchange(peak, value) != value) plateau.clear();
    plateau.emplace_back(voxel);
  }
  const glm::dvec3 middle =
      std::reduce(plateau.begin(), plateau.end(), glm::dvec3(0)) / static_cast<double>(plateau.size());
  return {members.size(),
          std::ranges::min(plateau, {}, [&](glm::dvec3 voxel) { return glm::distance(voxel, middle); }),
          peak};
}

}  // namespace

std::vector<Cluster> find_clusters(const Layer& layer) {
  std::vector<Cluster> clusters;
  for_each_cluster(layer, [&](const std::vector<uint32_t>& members) {
    if (std::ssize(members) >= layer.min_cluster) clusters.push_back(cluster_of(layer, members));
  });
  std::ranges::sort(clusters, std::greater(),
                    [](const Cluster& c) { return std::pair(std::abs(c.peak_value), c.voxels); });
  return clusters;
}

std::vector<uint8_t> cluster_mask(const Layer& layer) {
  std::vector<uint8_t> mask;
  if (layer.kind != LayerKind::statistic || layer.min_cluster <= 1) return mask;
  for_each_cluster(layer, [&](const std::vector<uint32_t>& members) {
    if (std::ssize(members) >= layer.min_cluster) return;
    mask.resize(layer.volume->header().frame_voxels(), 1);
    for (const uint32_t index : members) mask[index] = 0;
  });
  return mask;
}

bool same_clusters(const Layer& a, const Layer& b) {
  const auto key = [](const Layer& layer) {
    return std::tie(layer.volume, layer.kind, layer.frame, layer.min_cluster, layer.connectivity,
                    layer.positive.shown, layer.positive.threshold, layer.negative.shown,
                    layer.negative.threshold);
  };
  return key(a) == key(b);
}

}  // namespace vf
