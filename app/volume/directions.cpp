#include "volume/directions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "volume/statistics.hpp"

namespace vf {
namespace {

/// From 0 to 1, and 0 for NaN.
double unit_fraction(double value) { return value > 0 ? std::min(value, 1.0) : 0; }

/// The vectors of the row of voxels that starts at this index.
std::vector<glm::dvec3> vector_row(const Volume& volume, size_t first) {
  std::vector<double> values(volume.header().size.x);
  std::vector<glm::dvec3> vectors(values.size());
  for (int axis = 0; axis < 3; ++axis) {
    read_values(volume, axis, first, values);
    for (size_t i = 0; i < values.size(); ++i) vectors[i][axis] = values[i];
  }
  return vectors;
}

/// The layer's position in its window, at its voxel nearest a place in its own grid.
double brightness_at(const Layer& layer, glm::dvec3 place) {
  const auto voxel = layer.volume->header().nearest_voxel(place);
  if (!voxel) return 0;
  const double value = voxel_value(*layer.volume, *voxel, layer.frame);
  return unit_fraction((value - layer.window.x) / (layer.window.y - layer.window.x));
}

}  // namespace

bool can_be_directions(const VolumeHeader& header) {
  return header.frames == 3 && !is_color(header.type) && !is_complex(header.type);
}

bool holds_unit_vectors(const Volume& volume) {
  const VolumeHeader& header = volume.header();
  const auto statistics = volume.statistics();
  const Range range = statistics->range;
  if (!can_be_directions(header) || statistics->whole_numbers || std::max(range.max, -range.min) > 1.01)
    return false;
  size_t present = 0;
  size_t unit = 0;
  size_t slanted = 0;
  for (size_t first = 0; first < header.frame_voxels(); first += header.size.x) {
    for (const glm::dvec3& vector : vector_row(volume, first)) {
      present += glm::length(vector) > 0.01 ? 1 : 0;
      unit += std::abs(glm::length(vector) - 1) < 0.01 ? 1 : 0;
      slanted += std::abs(vector.x) + std::abs(vector.y) + std::abs(vector.z) > 1.01 ? 1 : 0;
    }
  }
  // The probabilities of three classes have length 1 too wherever one is certain, but never add up to more.
  return unit > present * 9 / 10 && slanted > present / 10;
}

std::shared_ptr<const Volume> direction_colors(const Volume& vectors, const Layer* brightness) {
  const VolumeHeader& grid = vectors.header();
  const std::string codes = axis_codes(grid.voxel_to_world);
  std::array<size_t, 3> channels{};
  for (int axis = 0; axis < 3; ++axis) channels[axis] = std::string_view("RASLPI").find(codes[axis]) % 3;
  const glm::dmat4 to_brightness =
      brightness ? glm::inverse(brightness->volume->header().voxel_to_world) * grid.voxel_to_world
                 : glm::dmat4(1);
  std::vector<std::byte> colors(3 * grid.frame_voxels());
  for (int k = 0; k < grid.size.z; ++k) {
    for (int j = 0; j < grid.size.y; ++j) {
      const size_t first = grid.index_of({0, j, k});
      const std::vector<glm::dvec3> row = vector_row(vectors, first);
      for (int i = 0; i < grid.size.x; ++i) {
        if (row[i] == glm::dvec3(0)) continue;
        const double full =
            255 * (brightness ? brightness_at(*brightness, to_brightness * glm::dvec4(i, j, k, 1)) : 1);
        for (int axis = 0; axis < 3; ++axis) {
          colors[3 * (first + i) + channels[axis]] =
              static_cast<std::byte>(std::lround(full * unit_fraction(std::abs(row[i][axis]))));
        }
      }
    }
  }
  return std::make_shared<const Volume>(VolumeHeader{.size = grid.size,
                                                     .type = VoxelType::rgb8,
                                                     .voxel_to_world = grid.voxel_to_world,
                                                     .affine_source = grid.affine_source},
                                        std::move(colors));
}

}  // namespace vf
