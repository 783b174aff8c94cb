#include "scene/live/voxel_grid.hpp"

#include <cmath>

#include "volume/layer.hpp"

namespace vf {

VoxelGrid load_voxel_grid(const fs::path& path) {
  const Layer layer = path.empty() ? phantom_layer() : make_layer(open_volume(path), path, false);
  const VolumeHeader& header = layer.volume->header();
  VoxelGrid grid{header.size, std::vector<float>(header.frame_voxels()), header.voxel_to_world};
  read_values(*layer.volume, 0, 0, grid.values);
  const double span = layer.window.y > layer.window.x ? layer.window.y - layer.window.x : 1;
  for (float& value : grid.values)
    value = std::isnan(value) ? 0 : static_cast<float>((value - layer.window.x) / span);
  return grid;
}

}  // namespace vf
