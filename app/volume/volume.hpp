#pragma once

#include <cstddef>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <span>
#include <string>

#include "core/files.hpp"
#include "core/param.hpp"
#include "core/progress.hpp"

namespace vf {

// clang-format off
enum class VoxelType {
  uint8, int8, uint16, int16, uint32, int32, uint64, int64, float32, float64, complex64, complex128, rgb8, rgba8
};
// clang-format on

enum class AffineSource { none, qform, sform };

/// Where a volume's voxels lie and what they mean.
struct VolumeHeader {
  glm::ivec3 size{1};
  int frames = 1;  ///< The 4th and later dimensions together.
  VoxelType type = VoxelType::uint8;
  double slope = 1;  ///< value = stored * slope + intercept
  double intercept = 0;
  glm::dmat4 voxel_to_world{1};  ///< From the index of a voxel's centre to RAS+ millimetres.
  AffineSource affine_source = AffineSource::none;
};

/// A volume as its file holds it. It is shared between threads.
class Volume {
 public:
  /// From voxels in memory: all frames, i fastest, in this machine's byte order.
  Volume(VolumeHeader header, std::vector<std::byte> voxels);

  const VolumeHeader& header() const { return header_; }

  /// One frame's stored voxels, i fastest, in this machine's byte order. It waits for a frame that is
  /// still loading.
  std::span<const std::byte> frame(int index) const;

 private:
  VolumeHeader header_;
  std::vector<std::byte> voxels_;
};

std::shared_ptr<const Volume> open_volume(const fs::path& path, const ProgressFn& progress = ignore_progress);

}  // namespace vf
