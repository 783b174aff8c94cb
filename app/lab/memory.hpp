#pragma once

#include <glm/mat4x4.hpp>

#include "compute/context.hpp"
#include "lab/scene.hpp"

namespace vf {

/// A volume as a kernel sees it.
struct VoxelGrid {
  glm::ivec3 size{1};
  std::vector<float> values;  ///< i fastest, scaled so that the automatic window is 0 to 1.
  glm::dmat4 voxel_to_world{1};
};

/// An empty path asks for the phantom.
using VoxelLoader = std::function<VoxelGrid(const fs::path&)>;

/// One LabMemory on the device. A buffer that kernels write lies between two margins, so that a write just
/// outside it does no harm and can be seen.
class DeviceMemory {
 public:
  static constexpr size_t margin_bytes = size_t{256} << 10;

  /// Zeroed, for kernels to write.
  DeviceMemory(const Context& context, const std::string& name, const LabMemory& memory, glm::ivec3 extent);
  /// An input. An image with no file is one black pixel.
  DeviceMemory(const Context& context, const LabMemory& memory, const fs::path& file,
               const VoxelLoader& load);
  DeviceMemory(const Context& context, const LabMemory& memory, const Gradient& palette);

  LabMemory declared;
  glm::ivec3 size{1};
  fs::path file;
  std::string stamp;  ///< The file's, from before it was read.
  /// From a space in which the volume is centred, with its longest side from -1 to 1, to voxel indices.
  glm::dmat4 placement{1};

  const cl::Memory& handle() const { return image_() ? static_cast<const cl::Memory&>(image_) : buffer_; }
  /// The contents as a buffer, also where kernels see an image.
  const cl::Buffer& contents(const Context& context) const;

  void clear(const Context& context) const;
  /// Queues a copy of the contents, and returns the buffer that takes it.
  const cl::Buffer& snapshot(const Context& context);

  /// Looks at this much of each margin, from the inside. It waits for the queue.
  bool margins_are_intact(const Context& context, size_t depth) const;

 private:
  void upload(const Context& context, const void* data);

  size_t bytes_ = 0;
  cl::Buffer with_margins_;
  cl::Buffer buffer_;
  cl::Buffer snapshot_;
  cl::Memory image_;
};

}  // namespace vf
