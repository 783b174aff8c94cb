#pragma once

#include "compute/source.hpp"
#include "flame/catalogue.hpp"
#include "flame/render/plan.hpp"

namespace vf {

/// Matches Walk in kernels/flame/walk.cl, which explains the fields.
struct Walk {
  std::array<float, 6> to_cells;
  std::array<float, 9> turn;
  std::array<float, 3> shift;
  float perspective, depth_blur;
  glm::vec3 blur_growth;
  int hides_behind;
  int has_camera, uses_z, xforms, column_mask, row_stride, rows, shares, waits, palette_width, palette_height;
  glm::vec2 palette_last;
  float palette_blend;
  glm::vec2 low, high;
  uint32_t grid_width, grid_height, first_cell;
  bool operator==(const Walk&) const = default;
};

/// All that the chaos game needs of one flame. While these stay equal, the picture goes on.
struct WalkTables {
  ProgramRequest program;  ///< Depends only on which structures of xform there are.
  Walk walk{};
  std::vector<uint32_t> table;
  std::vector<float> numbers;
  std::vector<uint64_t> palette;  ///< Bytes in the 16-bit fields of a hit.
  int entries = 0;                ///< Xforms and finals.
  int shapes = 0;                 ///< Distinct structures among the xforms.
  bool numbers_on_chip = false;
  bool derives = false;  ///< Whether any variation derives numbers from its parameters.
  bool operator==(const WalkTables&) const = default;
};

/// The flame must have an xform with some weight.
WalkTables walk_tables(const Flame& flame, const VariationCatalogue& catalogue, const Device& device,
                       glm::ivec2 picture, const CellGrid& grid, const Crew& crew);

/// A row of Walker's alias table. An entry has a threshold in its high 20 bits and the other xform in its low
/// 12. If no chance is above 0, the first xform is always chosen.
std::vector<uint32_t> alias_row(std::vector<double> chances, size_t columns);

}  // namespace vf
