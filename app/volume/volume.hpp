#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/param.hpp"
#include "core/progress.hpp"

namespace vf {

// clang-format off
enum class VoxelType {
  uint8, int8, uint16, int16, uint32, int32, uint64, int64, float32, float64, complex64, complex128, rgb8, rgba8
};
// clang-format on

size_t voxel_bytes(VoxelType type);
std::string_view voxel_type_name(VoxelType type);
inline bool is_color(VoxelType type) { return type == VoxelType::rgb8 || type == VoxelType::rgba8; }
inline bool is_complex(VoxelType type) {
  return type == VoxelType::complex64 || type == VoxelType::complex128;
}

enum class AffineSource { none, qform, sform };

/// What a file says of itself beyond the layout of its voxels. Its text can name a patient.
struct FileDetails {
  std::string format;  ///< "NIfTI-1", "NIfTI-2" or "Analyze 7.5"; empty for a volume made in memory.
  bool pair = false;
  bool big_endian = false;
  std::vector<int64_t> shape;       ///< Every dimension that the file declares.
  std::vector<double> voxel_sizes;  ///< One for each of those, in the file's own units.
  int datatype_code = 0;
  int qform_code = 0;
  int sform_code = 0;
  std::optional<glm::dmat4> qform;  ///< In millimetres; empty where it is absent or unusable.
  std::optional<glm::dmat4> sform;
  std::string spatial_unit = "unknown";
  double frame_seconds = 0;  ///< 0 where the 4th dimension is not known to be time.
  int intent_code = 0;
  std::string intent;           ///< The code in words.
  double intent_parameter = 0;  ///< The first, such as the degrees of freedom of t.
  std::string description;
  std::vector<std::string> extensions;
};

/// Where a volume's voxels lie and what they mean.
struct VolumeHeader {
  glm::ivec3 size{1};
  int frames = 1;  ///< The 4th and later dimensions together.
  VoxelType type = VoxelType::uint8;
  double slope = 1;  ///< value = stored * slope + intercept
  double intercept = 0;
  glm::dmat4 voxel_to_world{1};  ///< From the index of a voxel's centre to RAS+ millimetres.
  AffineSource affine_source = AffineSource::none;
  FileDetails file;

  size_t frame_voxels() const { return static_cast<size_t>(size.x) * size.y * size.z; }
  size_t frame_bytes() const { return frame_voxels() * voxel_bytes(type); }
  size_t index_of(glm::ivec3 voxel) const {
    return (static_cast<size_t>(voxel.z) * size.y + voxel.y) * size.x + voxel.x;
  }
  bool contains(glm::ivec3 voxel) const {
    return voxel.x >= 0 && voxel.y >= 0 && voxel.z >= 0 && voxel.x < size.x && voxel.y < size.y &&
           voxel.z < size.z;
  }
  /// The shortest side of a voxel, in millimetres.
  double finest_spacing() const;
  /// Of one voxel, in cubic millimetres.
  double voxel_volume() const;
  glm::dvec3 world_of(glm::dvec3 voxel) const { return voxel_to_world * glm::dvec4(voxel, 1); }
  /// To a place in voxel indices; empty outside the volume.
  std::optional<glm::ivec3> nearest_voxel(glm::dvec3 place) const;
  /// The voxel whose centre is nearest; empty outside the volume.
  std::optional<glm::ivec3> voxel_at(glm::dvec3 world) const;
};

/// The side towards which each storage axis points most nearly, such as "LAS".
std::string axis_codes(const glm::dmat4& voxel_to_world);

/// A sentence on how the file's qform contradicts its sform; empty if it does not.
std::string form_disagreement(const VolumeHeader& header);

struct Statistics;

/// A volume as its file holds it. It is shared between threads.
class Volume {
 public:
  /// Fills the span with the next stored bytes, in this machine's byte order, or throws.
  using Source = std::function<void(std::span<std::byte>)>;

  /// From voxels in memory: all frames, i fastest, in this machine's byte order.
  Volume(VolumeHeader header, std::vector<std::byte> voxels);
  /// Reads the first frame, and leaves the rest of a long series to a thread of its own.
  Volume(VolumeHeader header, Source source, const ProgressFn& progress);
  ~Volume();
  Volume(const Volume&) = delete;
  Volume& operator=(const Volume&) = delete;

  const VolumeHeader& header() const { return header_; }

  /// One frame's stored voxels, i fastest, in this machine's byte order. It waits for a frame that is
  /// still loading, and throws if the file turns out to be damaged.
  std::span<const std::byte> frame(int index) const;

  /// How many frames can be had without waiting.
  int frames_loaded() const;
  /// Why the rest of the series will never come; empty while all is well.
  std::string load_error() const;

  /// The range and distribution of one frame's values (volume/statistics.hpp), worked out once.
  std::shared_ptr<const Statistics> statistics(int frame = 0) const;

 private:
  struct State;
  VolumeHeader header_;
  std::unique_ptr<State> state_;
};

/// Whether the name ends as that of a NIfTI or Analyze file does.
bool is_volume_path(const fs::path& path);

std::shared_ptr<const Volume> open_volume(const fs::path& path, const ProgressFn& progress = ignore_progress);

/// The values, with slope and intercept applied, of out.size() voxels of a frame from index `first` on.
/// A complex voxel gives its magnitude and a colour its brightest channel, from 0 to 255. NaN stays NaN.
void read_values(const Volume& volume, int frame, size_t first, std::span<float> out);
void read_values(const Volume& volume, int frame, size_t first, std::span<double> out);

/// As read_values, for one voxel inside the volume.
double voxel_value(const Volume& volume, glm::ivec3 voxel, int frame = 0);

/// One number for a scalar, the real and imaginary parts of a complex voxel, or a colour's channels.
std::vector<double> voxel_components(const Volume& volume, glm::ivec3 voxel, int frame = 0);

}  // namespace vf
