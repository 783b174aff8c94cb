#include "volume/first_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "volume/clusters.hpp"
#include "volume/panes.hpp"
#include "volume/statistics.hpp"

namespace vf {
namespace {

int longest_side(const VolumeHeader& header) { return header.size[largest_axis(header.size)]; }

/// As FreeSurfer stores a value for each vertex of a surface.
bool is_single_row(const VolumeHeader& header) {
  return header.frame_voxels() > 512 && header.frame_voxels() == static_cast<size_t>(longest_side(header));
}

/// Whether the subject goes on past the grid, as in a cropped scan. In 3D that is a featureless block.
bool fills_its_box(const Layer& layer) {
  constexpr int points = 16;
  const glm::dvec3 last(layer.volume->header().size - 1);
  const double background = std::lerp(layer.window.x, layer.window.y, 0.2);
  int filled = 0;
  for (int face = 0; face < 6; ++face) {
    for (int i = 0; i < points * points; ++i) {
      glm::dvec3 place(face < 3 ? 0 : 1);
      place[(face + 1) % 3] = (i % points + 0.5) / points;
      place[(face + 2) % 3] = (std::floor(1.0 * i / points) + 0.5) / points;
      if (voxel_value(*layer.volume, glm::round(place * last), 0) > background) ++filled;
    }
  }
  return filled > 6 * points * points / 7;
}

/// A single slice is shown flat, in its own plane.
void show_flat(VolumeScene& scene, const VolumeHeader& header, int thin_axis) {
  constexpr std::array flat{Layout::sagittal, Layout::coronal, Layout::axial};
  scene.slices.oblique = true;
  scene.view.layout = flat.at(largest_axis(glm::dvec3(header.voxel_to_world[thin_axis])));
  if (!is_single_row(header)) return;
  // All of it would be thinner than a pixel.
  scene.slices.zoom = std::min(longest_side(header) / 24.0, max_zoom);
  scene.render.sampling = VoxelFilter::nearest;
}

bool is_oriented(const Layer& layer) { return layer.volume->header().affine_source != AffineSource::none; }

/// Why the layer has nothing to show, or empty.
std::string why_empty(const Layer& layer) {
  // Measuring each frame of a series would slow its playing.
  if (layer.volume->header().frames > 1) return {};
  const Statistics& statistics = *layer.volume->statistics();
  const Range range = statistics.range;
  if (statistics.finite_count == 0) return "holds no finite values";
  if (range.min == 0 && range.max == 0) return "holds nothing but zeros";
  if (layer.kind == LayerKind::statistic && !layer.passes_threshold(range.max) &&
      !layer.passes_threshold(range.min))
    return fmt::format("has no voxel past its thresholds: its values run from {:.3g} to {:.3g}", range.min,
                       range.max);
  return {};
}

}  // namespace

void choose_first_view(VolumeScene& scene) {
  const Layer& first = scene.layers.at(0);
  const VolumeHeader& header = first.volume->header();
  if (header.frames > 1 || std::ranges::count(scene.layers, LayerKind::directions, &Layer::kind) > 0)
    scene.view.layout = Layout::grid;
  if (first.kind == LayerKind::statistic) {
    scene.view.layout = Layout::grid;
    const std::vector<Cluster> clusters = find_clusters(first);
    if (!clusters.empty()) scene.crosshair = header.world_of(clusters[0].peak) + 0.0;
  } else if (fills_its_box(first)) {
    scene.view.layout = Layout::grid;
    scene.camera.zoom = 0.75;  // The usual framing leaves out the corners.
  }
  // So few voxels would be all blur.
  if (longest_side(header) < 8) scene.render.sampling = VoxelFilter::nearest;
  make_room_for_maps(scene, 1);
  for (int axis = 0; axis < 3; ++axis) {
    if (header.size[axis] == 1) show_flat(scene, header, axis);
  }
}

void make_room_for_maps(VolumeScene& scene, size_t first_new) {
  if (std::ranges::count(scene.layers, LayerKind::statistic, &Layer::kind) == 0) return;
  for (Layer& layer : std::span(scene.layers).subspan(first_new)) {
    if (layer.kind != LayerKind::labels) continue;
    layer.outline = true;
    if (scene.view.layout == Layout::volume) scene.view.layout = Layout::grid;
  }
}

std::vector<std::string> layer_notices(const VolumeScene& scene) {
  std::vector<std::string> notices;
  const Bounds under = scene_bounds(scene);
  for (size_t i = 0; i < scene.layers.size(); ++i) {
    const Layer& layer = scene.layers[i];
    if (!layer.visible) continue;
    const Bounds own = volume_bounds(layer.volume->header());
    const std::string name = layer.path.empty()
                                 ? fmt::format("Layer {}", i)
                                 : fmt::format("Layer {} ({})", i, layer.path.filename().string());
    if (const std::string reason = why_empty(layer); !reason.empty()) {
      notices.push_back(fmt::format("{} {}.", name, reason));
    } else if (glm::any(glm::greaterThan(glm::max(own.low, under.low), glm::min(own.high, under.high)))) {
      notices.push_back(fmt::format("{} lies outside the first. Are they in the same space?", name));
    } else if (is_oriented(scene.layers[0]) && !is_oriented(layer)) {
      notices.push_back(fmt::format("{} has no orientation: its left and right may be swapped.", name));
    } else if (is_single_row(layer.volume->header())) {
      notices.push_back(fmt::format("{} is a single row of {} values, perhaps those of a surface.", name,
                                    layer.volume->header().frame_voxels()));
    }
  }
  return notices;
}

}  // namespace vf
