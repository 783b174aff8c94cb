#include <fmt/format.h>
#include <nifti2_io.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/glm.hpp>

#include "volume/volume.hpp"

namespace vf {

double VolumeHeader::finest_spacing() const {
  const glm::dmat3 axes(voxel_to_world);
  return std::min({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
}

double VolumeHeader::voxel_volume() const { return std::abs(glm::determinant(voxel_to_world)); }

std::optional<glm::ivec3> VolumeHeader::voxel_at(glm::dvec3 world) const {
  return nearest_voxel(glm::inverse(voxel_to_world) * glm::dvec4(world, 1));
}

std::optional<glm::ivec3> VolumeHeader::nearest_voxel(glm::dvec3 place) const {
  const glm::dvec3 voxel = glm::floor(place + 0.5);
  for (int axis = 0; axis < 3; ++axis) {
    if (!(voxel[axis] >= 0 && voxel[axis] < size[axis])) return {};
  }
  return glm::ivec3(voxel);
}

std::string axis_codes(const glm::dmat4& voxel_to_world) {
  nifti_dmat44 matrix{};
  for (int i = 0; i < 16; ++i) matrix.m[i % 4][i / 4] = voxel_to_world[i / 4][i % 4];
  std::array<int, 3> codes{};
  nifti_dmat44_to_orientation(matrix, codes.data(), &codes[1], &codes[2]);
  constexpr std::string_view letters = "?RLAPSI";  // From NIFTI_L2R, which is 1, to NIFTI_S2I.
  return {letters.at(codes[0]), letters.at(codes[1]), letters.at(codes[2])};
}

std::string form_disagreement(const VolumeHeader& header) {
  const FileDetails& file = header.file;
  if (!file.qform || !file.sform) return {};
  double furthest = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec4 voxel(glm::ivec3(corner & 1, (corner >> 1) & 1, corner >> 2) * header.size, 1);
    furthest = std::max(furthest, glm::distance(*file.qform * voxel, *file.sform * voxel));
  }
  // A quaternion in single precision is itself a little off near half a turn.
  const double tolerance = 0.1 * glm::length((*file.sform)[0]);
  if (furthest <= tolerance) return {};
  const bool mirrored = glm::determinant(*file.qform) * glm::determinant(*file.sform) < 0;
  return fmt::format("The qform and the sform disagree by up to {:.3g} mm{}. The sform is used.", furthest,
                     mirrored ? ", and one mirrors the other" : "");
}

}  // namespace vf
