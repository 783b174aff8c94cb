#include <algorithm>
#include <cmath>

#include "volume/camera.hpp"
#include "volume/render/annotations.hpp"
#include "volume/render/appearance.hpp"
#include "volume/render/records.hpp"

namespace vf::raycast {
namespace {

/// The pixels of a lattice over the pane that show one label.
struct Region {
  std::string name;
  std::vector<glm::dvec2> pixels;
};

/// The label that is shown at the point, or 0.
int shown_label(const VolumeScene& scene, size_t index, glm::dvec3 point) {
  const Layer& layer = scene.layers[index];
  const std::optional<glm::ivec3> voxel = layer.volume->header().voxel_at(point);
  if (!voxel) return 0;
  const double value = voxel_value(*layer.volume, *voxel, layer.frame);
  return extinction_of(scene, index, value) > 0 ? static_cast<int>(std::round(value)) : 0;
}

std::vector<Region> find_regions(const VolumeScene& scene, size_t index, const Pane& pane) {
  const double points = pane.slice ? 6000 : 1500;
  const double spacing = std::max(1.0, std::sqrt(1.0 * pane.rect.size.x * pane.rect.size.y / points));
  const glm::ivec2 counts = glm::dvec2(pane.rect.size) / spacing;
  std::map<int, Region> regions;
  for (int i = 0; i < counts.x * counts.y; ++i) {
    const glm::dvec2 pixel =
        glm::dvec2(pane.rect.origin) + (glm::dvec2(glm::ivec2(i % counts.x, i / counts.x)) + 0.5) * spacing;
    const std::optional<glm::dvec3> point = pick(scene, pane, pixel);
    if (const int label = point ? shown_label(scene, index, *point) : 0)
      regions[label].pixels.push_back(pixel);
  }
  std::vector<Region> largest_first;
  largest_first.reserve(regions.size());
  for (auto& [label, region] : regions) {
    largest_first.push_back({label_name(scene.layers[index], label), std::move(region.pixels)});
  }
  std::ranges::sort(largest_first, std::greater{},
                    [](const Region& r) { return std::pair(r.pixels.size(), r.name); });
  return largest_first;
}

/// The region's own pixel that is nearest to its centroid, which may lie outside it.
glm::ivec2 name_position(const Region& region) {
  glm::dvec2 centroid(0);
  for (const glm::dvec2 pixel : region.pixels) centroid += pixel / (1.0 * region.pixels.size());
  return *std::ranges::min_element(region.pixels, {},
                                   [&](glm::dvec2 p) { return glm::distance(p, centroid); });
}

}  // namespace

void add_region_names(Sheet& sheet, const VolumeScene& scene, const Pane& pane) {
  const int height = std::max(9, sheet.text_height * 2 / 3);
  std::vector<Rect> taken;
  for (size_t i = scene.layers.size(); i-- > 0;) {
    if (!scene.layers[i].visible || scene.layers[i].kind != LayerKind::labels) continue;
    if (!pane.slice && !is_solid(scene, i)) continue;
    for (const Region& region : find_regions(scene, i, pane)) {
      const glm::ivec2 position = name_position(region);
      const glm::ivec2 size(sheet.lettering.width(region.name, height) + height / 2, height * 5 / 4);
      const Rect box{position - size / 2, size};
      const bool collides = std::ranges::any_of(taken, [&](Rect other) {
        const glm::ivec2 shared = intersect(box, other).size;
        return shared.x > 0 && shared.y > 0;
      });
      if (collides || intersect(box, pane.rect) != box) continue;
      taken.push_back(box);
      sheet.sprites.push_back(sheet.lettering.line(region.name, height, Color(1), position, {0.5, 0.5}));
    }
  }
}

}  // namespace vf::raycast
