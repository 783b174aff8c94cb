#pragma once

#include "volume/nifti/stream.hpp"
#include "volume/volume.hpp"

namespace vf::nifti {

inline constexpr int64_t max_side = int64_t{1} << 24;
inline constexpr int64_t max_frame_voxels = (int64_t{1} << 32) - 1;
inline constexpr int64_t max_frames = int64_t{1} << 20;
inline constexpr uint64_t max_extension_bytes = uint64_t{64} << 20;

struct Header {
  VolumeHeader volume;
  uint64_t voxel_offset = 0;  ///< In the file that holds the voxels.
  bool swapped = false;       ///< The file's byte order is not this machine's.
};

/// Reads a NIfTI-1, NIfTI-2 or Analyze header and its extensions, and refuses what cannot be a volume.
Header read_header(Stream& stream);

}  // namespace vf::nifti
