#include <fmt/format.h>

#include <algorithm>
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
  glm::dmat3 directions(voxel_to_world);
  for (int axis = 0; axis < 3; ++axis) directions[axis] = glm::normalize(directions[axis]);
  std::string codes = "???";
  // The clearest pairing first, so that no two storage axes claim one world axis.
  for (int round = 0; round < 3; ++round) {
    int axis = 0;
    int world = 0;
    for (int i = 0; i < 9; ++i) {
      if (std::abs(directions[i / 3][i % 3]) <= std::abs(directions[axis][world])) continue;
      axis = i / 3;
      world = i % 3;
    }
    if (directions[axis][world] == 0) break;
    codes[axis] = (directions[axis][world] > 0 ? "RAS" : "LPI")[world];
    directions[axis] = glm::dvec3(0);
    for (int other = 0; other < 3; ++other) directions[other][world] = 0;
  }
  return codes;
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
