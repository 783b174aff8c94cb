#pragma once

#include "compute/program.hpp"
#include "volume/render/direction_layers.hpp"
#include "volume/render/records.hpp"
#include "volume/render/voxel_store.hpp"
#include "volume/scene.hpp"

namespace vf::raycast {

/// A scene's layers as the kernels see them: VOLUME_PARAMS in kernels/volume/voxels.cl.
class DeviceLayers {
 public:
  explicit DeviceLayers(Context& context);

  /// Uploads what differs, and returns whether anything did.
  bool set(const VolumeScene& scene);

  /// Queues a kernel that takes VOLUME_PARAMS and then these arguments.
  template <class... Args>
  void run(Program& program, const std::string& name, glm::ivec2 range, glm::ivec2 group,
           const Args&... args) const {
    cl::Kernel& kernel = program.kernel(name);
    cl_uint index = bind(kernel);
    (kernel.setArg(index++, args), ...);
    context_.launch(kernel, range, group);
  }

  const std::vector<DeviceLayer>& records() const { return records_; }
  const std::vector<glm::vec4>& colors() const { return colors_; }
  const std::shared_ptr<const VoxelStore>& store(size_t index) const { return stores_[index]; }
  /// The world position of the scene's origin.
  glm::dvec3 origin() const { return origin_; }
  /// One bit a layer.
  int visible() const { return visible_; }
  /// Those of them that the 3D view draws.
  int solid() const { return solid_; }
  const std::vector<std::string>& notices() const { return notices_; }
  bool uses_images() const { return prefers_images(context_.device()); }

 private:
  void store_voxels(const VolumeScene& scene);
  void describe_layers(const VolumeScene& scene);
  cl_uint bind(cl::Kernel& kernel) const;

  Context& context_;
  size_t memory_;      ///< What the voxels may take.
  VolumeScene shown_;  ///< Only what the layers depend on.
  DirectionLayers directions_;
  std::vector<std::shared_ptr<const VoxelStore>> stores_;
  std::vector<DeviceLayer> records_;
  std::vector<glm::vec4> colors_;
  glm::dvec3 origin_{0};
  int visible_ = 0;
  int solid_ = 0;
  std::vector<std::string> notices_;
  cl::Buffer record_buffer_;
  cl::Buffer color_buffer_;
  cl::Buffer key_buffer_;
  cl::Image3D unused_image_;  ///< An image argument cannot be null.
};

}  // namespace vf::raycast
