#pragma once

#include "volume/layer.hpp"

namespace vf {

/// Voxels of one sign past their threshold that touch as the layer's connectivity asks.
struct Cluster {
  size_t voxels = 0;
  glm::ivec3 peak{0};
  double peak_value = 0;
};

/// The clusters that a statistic layer shows in its frame, the strongest peak first.
std::vector<Cluster> find_clusters(const Layer& layer);

/// One byte a voxel, i fastest: 0 where the voxel is in a cluster smaller than the layer's min_cluster,
/// else 1. It is empty where nothing is to be hidden.
std::vector<uint8_t> cluster_mask(const Layer& layer);

/// Whether the two layers are sure to have the same clusters and the same mask.
bool same_clusters(const Layer& a, const Layer& b);

}  // namespace vf
