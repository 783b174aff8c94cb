#pragma once

#include "volume/render/device_layers.hpp"

namespace vf::raycast {

/// Coarse cells over all layers, by which rays jump over empty space. It is built on the device.
class SkipMap {
 public:
  explicit SkipMap(Context& context) : context_(context) {}

  /// Call it when the layers have changed.
  void invalidate() { classified_ = false; }

  /// Call it when the kernels have changed.
  void forget() { measured_.clear(); }

  /// Queues what is out of date. Voxels are read again only for a layer whose data changed; a new transfer
  /// function only reclassifies the cells. With an iso level, the first layer is seen only above that.
  void update(Program& program, const DeviceLayers& layers, std::optional<float> iso_level);

  const CellGrid& grid() const { return grid_; }

  // PANE_PARAMS in kernels/volume/rays.cl.
  cl::Buffer ranges;
  cl::Buffer sets;
  cl::Buffer majorants;
  cl::Buffer distances;
  cl::Buffer overlay_distances;

 private:
  void lay_out(const DeviceLayers& layers);
  void measure(Program& program, const DeviceLayers& layers);
  void spread(Program& program, int wanted, const cl::Buffer& result);

  struct Measured {
    std::weak_ptr<const VoxelStore> store;
    int kind = 0;
  };

  Context& context_;
  CellGrid grid_{};
  glm::dmat4 cell_to_world_{0};
  std::vector<Measured> measured_;
  bool classified_ = false;
  std::optional<float> iso_level_;
  cl::Buffer peaks_;
  cl::Buffer scratch_;
};

}  // namespace vf::raycast
