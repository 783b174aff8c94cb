#pragma once

#include "compute/context.hpp"
#include "volume/layer.hpp"

namespace vf::raycast {

/// Where one layer's voxels go on a device.
struct VoxelPlan {
  bool image = false;
  bool masked = false;
  int reduction = 1;   ///< Every so many voxels are kept along each axis.
  int slab_shift = 0;  ///< A buffer holds 2^slab_shift slices.
  int slabs = 0;
  bool operator==(const VoxelPlan&) const = default;

  int buffers() const { return masked ? 2 * slabs : slabs; }
};

/// Full resolution wherever the memory and MAX_BUFFERS allow. There is one plan for each layer that has room
/// at all.
std::vector<VoxelPlan> plan_voxels(const Context& context, std::span<const Layer> layers, size_t memory);

/// Whether the device samples an image faster than a buffer.
inline bool prefers_images(const Device& device) { return device.has_images && !device.is_cpu; }

/// One frame of one layer on the device, in the file's own type. A CPU reads it where it already is.
class VoxelStore {
 public:
  VoxelStore(const Context& context, const Layer& layer, const VoxelPlan& plan);

  /// Whether it is what the constructor would make of these.
  bool holds(const Layer& layer, const VoxelPlan& plan) const;

  const VoxelPlan& plan() const { return plan_; }
  /// Of what is stored, which may be reduced.
  const VolumeHeader& header() const { return header_; }
  /// The slabs of the voxels, and then those of the cluster mask.
  const std::vector<cl::Buffer>& buffers() const { return buffers_; }
  const cl::Image3D& image() const { return image_; }
  /// From what reading the image gives to the stored value.
  float image_scale() const;

 private:
  void add_slabs(const Context& context, std::span<const std::byte> bytes, bool lasting);

  Layer source_;  ///< It keeps the voxels alive.
  VoxelPlan plan_;
  VolumeHeader header_;
  std::vector<cl::Buffer> buffers_;
  cl::Image3D image_;
};

}  // namespace vf::raycast
