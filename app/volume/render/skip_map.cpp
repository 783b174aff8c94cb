#include "volume/render/skip_map.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "volume/panes.hpp"
#include "volume/render/appearance.hpp"

namespace vf::raycast {
namespace {

constexpr int cell_voxels = 4;
constexpr size_t max_cells = 2'200'000;
constexpr glm::ivec2 cell_group(64, 1);

/// For each layer, the table that peak_extinction in kernels/volume/skip_map.cl reads.
std::vector<float> extinction_peaks(const DeviceLayers& layers) {
  constexpr size_t size = TABLE_SIZE;
  std::vector<float> peaks(layers.records().size() * TABLE_LEVELS * size);
  float* table = peaks.data();
  for (const DeviceLayer& layer : layers.records()) {
    const glm::vec4* colors = &layers.colors()[layer.first_color];
    if (layer.kind == KIND_LABELS) {
      for (int i = 0; i <= layer.key_count; ++i) table[0] = std::max(table[0], colors[i].w);
    } else {
      for (size_t i = 0; i < size; ++i) table[i] = colors[i].w;
    }
    for (size_t half = 1; half < size; half *= 2, table += size) {
      for (size_t i = 0; i + 2 * half <= size; ++i) table[size + i] = std::max(table[i], table[i + half]);
    }
    table += size;
  }
  return peaks;
}

}  // namespace

void SkipMap::lay_out(const DeviceLayers& layers) {
  const size_t count = layers.records().size();
  const VolumeHeader& first = layers.store(0)->header();
  Bounds all;
  for (size_t i = 0; i < count; ++i) {
    const Bounds bounds = volume_bounds(layers.store(i)->header(), glm::inverse(first.voxel_to_world));
    all = {glm::min(all.low, glm::floor(bounds.low)), glm::max(all.high, bounds.high)};
  }
  const glm::dmat3 axes(first.voxel_to_world);
  const glm::dvec3 spacing(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  const size_t limit =
      std::min(max_cells, context_.device().max_allocation_bytes / (sizeof(cl_float2) * count));

  // Cells are near to cubes, and their corners lie on the first layer's voxel centres.
  glm::dvec3 voxels;
  glm::dvec3 cells;
  double side = cell_voxels * first.finest_spacing();
  do {
    voxels = glm::max(glm::round(side / spacing), 2.0);
    cells = glm::ceil(all.size() / voxels);
    side *= 1.25;
  } while (cells.x * cells.y * cells.z > limit);

  const glm::dmat4 cell_to_world = glm::scale(glm::translate(first.voxel_to_world, all.low), voxels);
  const int4 size(cells, cells.x * cells.y * cells.z);
  if (cell_to_world == cell_to_world_ && size == grid_.cells && count == measured_.size()) return;
  measured_.clear();
  const size_t total = size.w;
  context_.reserve(ranges, total * count * sizeof(cl_float2));
  context_.reserve(sets, total * sizeof(cl_ushort));
  context_.reserve(majorants, total * sizeof(cl_float));
  for (cl::Buffer* buffer : {&distances, &overlay_distances, &scratch_})
    context_.reserve(*buffer, total + 16);
  cell_to_world_ = cell_to_world;
  grid_ = {to_affine(glm::translate(glm::inverse(cell_to_world), layers.origin())),
           size,
           {all.low, 0},
           {voxels, 0},
           {1.0 / voxels, 0}};
  measured_.resize(count);
}

void SkipMap::measure(Program& program, const DeviceLayers& layers) {
  for (size_t i = 0; i < measured_.size(); ++i) {
    const auto& store = layers.store(i);
    const int kind = layers.records()[i].kind;
    if (measured_[i].store.lock() == store && measured_[i].kind == kind) continue;
    const Affine cell_to_voxel = to_affine(glm::inverse(store->header().voxel_to_world) * cell_to_world_);
    // Several launches, so that none runs long enough for a display's watchdog.
    const int launches = 1 + static_cast<int>(store->header().frame_voxels() >> 26);
    const int batch = (grid_.cells.w + launches - 1) / launches;
    for (int first = 0; first < grid_.cells.w; first += batch) {
      layers.run(program, "measure_cells", {batch, 1}, cell_group, ranges, grid_.cells, cell_to_voxel,
                 static_cast<int>(i), first);
    }
    measured_[i] = {store, kind};
  }
}

void SkipMap::spread(Program& program, int wanted, const cl::Buffer& result) {
  const int count = grid_.cells.w;
  program.run("seed_distances", {count, 1}, cell_group, sets, scratch_, count, wanted);
  for (int axis = 2; axis >= 0; --axis) {
    const int depth = grid_.cells[axis];
    const int columns = count / depth;
    program.run("spread_distances", {(columns + 15) / 16, depth}, cell_group, axis == 1 ? result : scratch_,
                axis == 1 ? scratch_ : result, columns, depth);
  }
}

void SkipMap::update(Program& program, const DeviceLayers& layers, std::optional<float> iso_level) {
  if (classified_ && iso_level == iso_level_) return;
  lay_out(layers);
  context_.refill(peaks_, extinction_peaks(layers));
  measure(program, layers);
  layers.run(program, "classify_cells", {grid_.cells.w, 1}, cell_group, ranges, peaks_, sets, majorants,
             grid_.cells.w, layers.solid(), iso_level.value_or(NAN));
  spread(program, ~0, distances);
  if (layers.solid() > 1) spread(program, ~1, overlay_distances);
  classified_ = true;
  iso_level_ = iso_level;
}

}  // namespace vf::raycast
