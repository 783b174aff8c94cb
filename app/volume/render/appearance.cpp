#include "volume/render/appearance.hpp"

#include <algorithm>
#include <cmath>

#include "volume/regions.hpp"
#include "volume/render/records.hpp"

namespace vf::raycast {
namespace {

/// With the scene's density. Past 20 a voxel nothing changes but the path tracer's time.
double scaled_extinction(const VolumeScene& scene, const Layer& layer, double extinction) {
  if (extinction <= 0) return 0;
  // Slices show whatever has any extinction, at any density.
  constexpr double trace = 1e-12;
  return std::max(std::min(extinction * scene.render.density, 20 / layer.volume->header().finest_spacing()),
                  trace);
}

double transfer_extinction(const VolumeScene& scene, const Layer& layer, double position) {
  const double opacity = std::min(opacity_at(layer.transfer, position), 1 - 1e-9);
  return scaled_extinction(scene, layer, -std::log1p(-opacity) * layer.opacity);
}

/// Clusters and regions are solid at full opacity. Below that they soon only tint the underlay, so that its
/// folds stay in sight.
double solid_extinction(const VolumeScene& scene, const Layer& layer) {
  return scaled_extinction(scene, layer, 4 * std::pow(layer.opacity, 8));
}

}  // namespace

glm::dvec2 shown_window(const VolumeScene& scene, size_t index) {
  const glm::dvec2 window = scene.layers[index].window;
  double width = window.y - window.x;
  if (width == 0) width = 1e-6 * std::max(std::abs(window.x), 1e-6);
  if (index > 0) return {window.x, window.x + width};
  const double start = window.x + scene.render.transfer_offset * width;
  return {start, start + width / scene.render.transfer_scale};
}

double window_position(glm::dvec2 window, double value) { return (value - window.x) / (window.y - window.x); }

bool is_solid(const VolumeScene& scene, size_t index) {
  const Layer& layer = scene.layers[index];
  return layer.visible && layer.opacity > 0 &&
         !(index > 0 && layer.kind == LayerKind::labels && layer.outline);
}

double extinction_of(const VolumeScene& scene, size_t index, double value) {
  const Layer& layer = scene.layers[index];
  if (std::isnan(value)) return 0;
  if (layer.kind == LayerKind::statistic)
    return layer.passes_threshold(value) ? solid_extinction(scene, layer) : 0;
  if (layer.kind == LayerKind::directions) return value != 0 ? solid_extinction(scene, layer) : 0;
  if (layer.kind == LayerKind::labels) {
    const auto label = layer.labels.find(label_of(value));
    return label != layer.labels.end() && label->second.shown ? solid_extinction(scene, layer) : 0;
  }
  const double position = window_position(shown_window(scene, index), value);
  return transfer_extinction(scene, layer, std::clamp(position, 0.0, 1.0));
}

std::vector<glm::vec4> color_table(const VolumeScene& scene, size_t index) {
  const Layer& layer = scene.layers[index];
  const double solid = solid_extinction(scene, layer);
  std::vector<glm::vec4> table;
  if (layer.kind == LayerKind::labels) {
    table.emplace_back(0);
    for (const auto& [value, label] : layer.labels) table.emplace_back(label.color, label.shown ? solid : 0);
    return table;
  }
  if (layer.kind == LayerKind::statistic) {
    for (const Tail* tail : {&layer.positive, &layer.negative}) {
      for (const Color color : tail->colors.sample(TABLE_SIZE / 2)) {
        table.emplace_back(color, tail->shown ? solid : 0);
      }
    }
  } else {
    for (const Color color : layer.transfer.colors.sample(TABLE_SIZE)) {
      table.emplace_back(color, transfer_extinction(scene, layer, 1.0 * table.size() / (TABLE_SIZE - 1)));
    }
  }
  table.emplace_back(0);
  return table;
}

}  // namespace vf::raycast
