#include "flame/render/walk_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>
#include <numeric>

#include "core/error.hpp"
#include "flame/framing.hpp"
#include "flame/xform_code.hpp"

namespace vf {
namespace {

constexpr int shape_shift = 20;

/// One structure of xform.
struct WalkShape {
  const XformCode* code = nullptr;
  bool moves = false;  ///< Whether an xform other than a final has it.
  int index = 0;
};

/// By their text, so that flames with the same structures in any order share a program.
using WalkShapes = std::map<std::string, WalkShape>;

std::string shape_key(const XformCode& code) { return code.apply + code.prepare; }

WalkShapes find_shapes(const std::vector<XformCode>& codes, size_t xforms) {
  WalkShapes shapes;
  for (size_t i = 0; i < codes.size(); ++i) {
    shapes.try_emplace(shape_key(codes[i]), WalkShape{&codes[i]}).first->second.moves |= i < xforms;
  }
  int index = 0;
  for (const bool moves : {true, false}) {
    for (auto& [key, shape] : shapes) {
      if (shape.moves == moves) shape.index = index++;
    }
  }
  return shapes;
}

std::string shapes_source(const WalkShapes& shapes, std::span<const XformCode> finals) {
  std::vector<std::string_view> defined;
  std::string definitions;
  std::string functions;
  std::string all = "#define FOR_EACH_SHAPE(X)";
  std::string moves = "#define FOR_EACH_MOVE(X)";
  for (const auto& [key, shape] : shapes) {
    for (const std::string& definition : shape.code->definitions) {
      if (std::ranges::count(defined, definition) > 0) continue;
      defined.emplace_back(definition);
      definitions += definition + '\n';
    }
    functions += fmt::format(
        "#define NUMBER_COUNT_{0} {1}\n"
        "INLINE void shape_{0}(Walker* p, Numbers n) {{\n{2}}}\n"
        "INLINE void prepare_{0}(global float* n) {{\n{3}}}\n",
        shape.index, shape.code->numbers.size(), shape.code->apply, shape.code->prepare);
    all += fmt::format(" X({})", shape.index);
    if (shape.moves) moves += fmt::format(" X({})", shape.index);
  }
  std::string chain = "#define FOR_EACH_FINAL(X)";
  for (size_t i = 0; i < finals.size(); ++i) {
    chain += fmt::format(" X({}, {})", i, shapes.at(shape_key(finals[i])).index);
  }
  return fmt::format("{}#line 1 \"xforms\"\n{}{}\n{}\n{}\n", definitions, functions, all, moves, chain);
}

/// Fills in the program, for tables whose numbers and shapes are known.
void request_program(WalkTables& tables, const std::string& source, const Device& device) {
  ProgramRequest& program = tables.program;
  program = {
      .name = "flame iteration",
      .files = {"flame/prelude.cl"},
      .generated = source + fmt::format("#include \"flame/iterate_{}.cl\"\n", device.is_cpu ? "cpu" : "gpu"),
      .defines = {{"GROUP", std::to_string(group_room(device))}},
      .options = "-cl-mad-enable -cl-denorms-are-zero"};
  program.defines["LONG_ATOMICS"] = device.has_extension("cl_khr_int64_base_atomics") ? "1" : "0";
  if (device.is_cpu) {
    program.defines["NUMBERS_SPACE"] = "private";
    program.defines["MAX_XFORMS"] = std::to_string(max_xforms);
    return;
  }
  // On-chip memory goes to the sorter, the gradient, then the hot cells, then the numbers if they fit.
  const size_t fixed = group_bytes(device) + size_t{8} * tables.shapes + 2304;
  const size_t free = device.local_memory_bytes - std::min(fixed, device.local_memory_bytes);
  constexpr size_t hot_cell_bytes = 20;
  const size_t hot_cells =
      std::bit_floor(std::clamp<size_t>(free / hot_cell_bytes, 2, size_t{2} * group_room(device)));
  tables.numbers_on_chip = hot_cells * hot_cell_bytes + tables.numbers.size() * sizeof(float) <= free;
  program.defines["SHAPES"] = std::to_string(tables.shapes);
  program.defines["HOT_BITS"] = std::to_string(std::countr_zero(hot_cells));
  program.defines["NEAR_NUMBERS"] = tables.numbers_on_chip ? "1" : "0";
  program.defines["NUMBERS_SPACE"] = tables.numbers_on_chip ? "local" : "global";
}

/// How much of a hit an xform leaves. flam3 makes half the opacity a tenth of the density.
double visibility(double opacity, Dialect dialect) {
  opacity = std::clamp(opacity, 0.0, 1.0);
  return dialect == Dialect::flam3 ? std::pow(opacity, std::log2(10)) : opacity;
}

/// One row for each xform that can come before, and a last one for new walkers; without xaos, only that.
void add_choices(WalkTables& tables, const std::vector<Xform>& xforms) {
  const size_t columns = std::bit_ceil(xforms.size());
  const auto add_row = [&](const std::vector<double>& xaos) {
    std::vector<double> chances(xforms.size());
    for (size_t i = 0; i < xforms.size(); ++i)
      chances[i] = xforms[i].weight * (i < xaos.size() ? xaos[i] : 1);
    const std::vector<uint32_t> row = alias_row(std::move(chances), columns);
    tables.table.insert(tables.table.end(), row.begin(), row.end());
  };
  tables.walk.rows = static_cast<int>(tables.table.size());
  tables.walk.column_mask = static_cast<int>(columns - 1);
  if (std::ranges::any_of(
          xforms, [](const Xform& x) { return std::ranges::count(x.xaos, 1.0) < std::ssize(x.xaos); })) {
    tables.walk.row_stride = static_cast<int>(columns);
    for (const Xform& xform : xforms) add_row(xform.xaos);
  }
  add_row({});
}

void add_shares(WalkTables& tables, const std::vector<Xform>& xforms) {
  tables.walk.shares = static_cast<int>(tables.table.size());
  std::vector<double> before{0};
  for (const Xform& xform : xforms) before.push_back(before.back() + std::max(xform.weight, 0.0));
  for (size_t i = 0; i < xforms.size(); ++i) {
    tables.table.push_back(static_cast<uint32_t>(before[i] / before.back() * UINT32_MAX));
  }
}

/// The rarer an xform's shape, the more turns it sits out; each shape keeps about a tenth of the walkers
/// waiting.
void add_waits(WalkTables& tables, const std::vector<Xform>& xforms) {
  std::vector<double> by_shape(tables.shapes);
  for (size_t i = 0; i < xforms.size(); ++i)
    by_shape[tables.table[i] >> shape_shift] += std::max(xforms[i].weight, 0.0);
  const double all = std::reduce(by_shape.begin(), by_shape.end());
  tables.walk.waits = static_cast<int>(tables.table.size());
  for (size_t i = 0; i < xforms.size(); ++i) {
    const double period = std::clamp(0.3 * all / by_shape[tables.table[i] >> shape_shift], 1.0, 16.0);
    tables.table.push_back(std::bit_floor(static_cast<uint32_t>(period)) - 1);
  }
}

void add_camera(Walk& walk, const Flame& flame, glm::ivec2 picture, const CellGrid& grid) {
  constexpr int past_any_margin = 8192;
  const Affine map = Affine{{grid.supersample, 0}, {0, grid.supersample}, glm::dvec2(past_any_margin)} *
                     plane_to_pixels(flame, picture);
  for (int i = 0; i < 2; ++i) {
    walk.to_cells[i] = map.x[i];
    walk.to_cells[2 + i] = map.y[i];
    walk.to_cells[4 + i] = map.origin[i];
  }
  const glm::uvec2 low = grid.origin + past_any_margin;
  walk.low = low;
  walk.high = low + glm::uvec2(grid.size);
  walk.first_cell = low.y * grid.size.x + low.x;
  walk.grid_width = grid.size.x;
  walk.grid_height = grid.size.y;

  const FlameCamera& camera = flame.camera;
  glm::dmat4 view = glm::rotate(glm::dmat4(1), camera.pitch, {1, 0, 0});
  view = glm::rotate(view, camera.bank, {0, 1, 0});
  view = glm::rotate(view, -camera.yaw, {0, 0, 1});
  view = glm::translate(view, {0, 0, -camera.z_position});
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) walk.turn[3 * row + column] = view[column][row];
    walk.shift[row] = view[3][row];
  }
  walk.perspective = camera.perspective;
  walk.depth_blur = 0.1 * camera.depth_blur;
  const glm::dvec2 half = glm::dvec2(picture) / (2 * pixels_per_unit(flame, picture));
  walk.blur_growth =
      camera.blur_curve > 0 ? glm::dvec3(0, 25.0 / (camera.blur_curve * half * half)) : glm::dvec3(1, 0, 0);
  walk.hides_behind = flame.dialect == Dialect::jwildfire;
  walk.has_camera = view != glm::dmat4(1) || camera.perspective != 0 || camera.depth_blur != 0;
}

void add_palette(WalkTables& tables, const FlamePalette& palette) {
  const FloatImage colors = palette_colors(palette);
  tables.palette.reserve(colors.pixels.size());
  for (const glm::vec4& color : colors.pixels) {
    tables.palette.push_back(glm::packUint4x16(glm::u16vec4(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F)));
  }
  tables.walk.palette_width = colors.size.x;
  tables.walk.palette_height = colors.size.y;
  tables.walk.palette_blend = palette.mode == PaletteMode::linear ? 0x1p-12F : 0;
  tables.walk.palette_last = colors.size - 1;
}

}  // namespace

std::vector<uint32_t> alias_row(std::vector<double> chances, size_t columns) {
  chances.resize(columns);
  for (double& chance : chances) chance = std::max(chance, 0.0);
  const double sum = std::reduce(chances.begin(), chances.end());
  std::vector<uint32_t> row(columns);
  if (!(sum > 0)) return row;
  std::vector<uint32_t> under;
  std::vector<uint32_t> over;
  for (uint32_t i = 0; i < columns; ++i) {
    row[i] = i;
    chances[i] = chances[i] / sum * columns;
    (chances[i] < 1 ? under : over).push_back(i);
  }
  while (!under.empty() && !over.empty()) {
    const uint32_t filled = under.back();
    const uint32_t donor = over.back();
    under.pop_back();
    row[filled] =
        static_cast<uint32_t>(std::min(std::round(chances[filled] * 0x1p20), 0x1p20 - 1)) << 12 | donor;
    chances[donor] -= 1 - chances[filled];
    if (chances[donor] < 1) {
      over.pop_back();
      under.push_back(donor);
    }
  }
  return row;
}

WalkTables walk_tables(const Flame& flame, const VariationCatalogue& catalogue, const Device& device,
                       glm::ivec2 picture, const CellGrid& grid, const Crew& crew) {
  std::vector<XformCode> codes;
  std::vector<float> opacities;
  for (const Xform& xform : flame.xforms) {
    codes.push_back(xform_code(xform, flame, catalogue));
    opacities.push_back(visibility(xform.opacity, flame.dialect) * crew.weight / 255);
  }
  for (const Xform& xform : flame.finals) {
    codes.push_back(xform_code(xform, flame, catalogue));
    opacities.push_back(xform.opacity);
  }
  const WalkShapes shapes = find_shapes(codes, flame.xforms.size());

  WalkTables tables{.entries = static_cast<int>(codes.size())};
  tables.shapes =
      static_cast<int>(std::ranges::count_if(shapes, [](const auto& s) { return s.second.moves; }));
  tables.walk.xforms = static_cast<int>(flame.xforms.size());
  for (size_t i = 0; i < codes.size(); ++i) {
    tables.numbers.push_back(opacities[i]);
    tables.table.push_back(shapes.at(shape_key(codes[i])).index << shape_shift | tables.numbers.size());
    tables.numbers.insert(tables.numbers.end(), codes[i].numbers.begin(), codes[i].numbers.end());
    // An odd stride puts the same number of neighbouring xforms in different banks of on-chip memory.
    if (codes[i].numbers.size() % 2 == 1) tables.numbers.push_back(0);
    tables.walk.uses_z |= codes[i].reads_z;
    tables.derives |= !codes[i].prepare.empty();
  }
  if (tables.numbers.size() >= size_t{1} << shape_shift || shapes.size() > max_xforms) {
    throw Error("The flame \"{}\" has too many variations to render.", flame.name);
  }
  add_choices(tables, flame.xforms);
  add_shares(tables, flame.xforms);
  add_waits(tables, flame.xforms);
  add_camera(tables.walk, flame, picture, grid);
  tables.walk.uses_z |= tables.walk.has_camera;
  add_palette(tables, flame.palette);
  request_program(tables, shapes_source(shapes, std::span(codes).subspan(flame.xforms.size())), device);
  return tables;
}

}  // namespace vf
