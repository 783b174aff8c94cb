#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "volume/camera.hpp"
#include "volume/render/appearance.hpp"
#include "volume/render/cuts.hpp"

namespace vf {
namespace {

/// The voxels that one ray meets, each layer's nearest.
class RayProbe {
 public:
  RayProbe(const VolumeScene& scene, const Ray& ray, bool from_eye) : scene_(scene), ray_(ray), cuts_(scene) {
    for (size_t i = 0; i < scene.layers.size(); ++i) {
      if (!raycast::is_solid(scene, i)) continue;
      const VolumeHeader& header = scene.layers[i].volume->header();
      const glm::dmat4 to_voxel = glm::inverse(header.voxel_to_world);
      Track track{i, to_voxel * glm::dvec4(ray.origin, 1), to_voxel * glm::dvec4(ray.direction, 0)};
      const glm::dvec3 a = (-0.5 - track.origin) / (track.direction + 1e-30);
      const glm::dvec3 b = (glm::dvec3(header.size) - 0.5 - track.origin) / (track.direction + 1e-30);
      const glm::dvec3 entries = glm::min(a, b);
      const glm::dvec3 exits = glm::max(a, b);
      const double entry = std::max({entries.x, entries.y, entries.z, from_eye ? 0 : -HUGE_VAL});
      const double exit = std::min({exits.x, exits.y, exits.z});
      if (entry >= exit) continue;
      from_ = std::min(from_, entry);
      to_ = std::max(to_, exit);
      step_ = std::min(step_, header.finest_spacing() / 2);
      tracks_.push_back(track);
    }
    step_ = std::max(step_, (to_ - from_) / 8192);
  }

  double step() const { return step_; }

  /// Calls visit(point, layer's index, value) front to back, until it returns true.
  template <class Visit>
  void walk(const Visit& visit) const {
    for (int n = 0; !tracks_.empty() && from_ + (n + 0.5) * step_ < to_; ++n) {
      const double t = from_ + (n + 0.5) * step_;
      const glm::dvec3 point = ray_.origin + ray_.direction * t;
      const bool cut = cuts_.removes(point);
      for (const Track& track : tracks_) {
        const Layer& layer = scene_.layers[track.index];
        const glm::ivec3 voxel = glm::floor(glm::clamp(track.origin + track.direction * t + 0.5, -1.0, 2e9));
        if ((cut && (track.index == 0 || scene_.clip.overlays)) || !layer.volume->header().contains(voxel))
          continue;
        if (visit(point, track.index, voxel_value(*layer.volume, voxel, layer.frame))) return;
      }
    }
  }

 private:
  struct Track {
    size_t index = 0;
    glm::dvec3 origin{0};
    glm::dvec3 direction{0};
  };

  const VolumeScene& scene_;
  Ray ray_;
  raycast::Cuts cuts_;
  std::vector<Track> tracks_;
  double from_ = HUGE_VAL;
  double to_ = -HUGE_VAL;
  double step_ = HUGE_VAL;
};

/// The point that gives a projection its value. An overlay is drawn on top, so it comes first.
std::optional<glm::dvec3> pick_extreme(const VolumeScene& scene, const RayProbe& probe) {
  std::optional<glm::dvec3> found;
  std::pair<size_t, double> best(0, -HUGE_VAL);
  probe.walk([&](glm::dvec3 point, size_t index, double value) {
    const LayerKind kind = scene.layers[index].kind;
    double score = scene.render.mode == RenderMode::minimum ? -value : value;
    if (kind == LayerKind::statistic) score = std::abs(value);
    if (kind == LayerKind::labels) score = 0;
    const bool shown =
        (index == 0 && kind == LayerKind::scalar) || raycast::extinction_of(scene, index, value) > 0;
    if (shown && !std::isnan(value) && std::pair(index, score) > best) {
      best = {index, score};
      found = point;
    }
    return false;
  });
  return found;
}

/// Where the ray becomes half opaque or, if it never does, where it loses most.
std::optional<glm::dvec3> pick_matter(const VolumeScene& scene, const RayProbe& probe) {
  const RenderMode mode = scene.render.mode;
  const bool surface = (mode == RenderMode::isosurface || mode == RenderMode::glass) &&
                       scene.layers[0].kind == LayerKind::scalar;
  std::optional<glm::dvec3> found;
  double depth = 0;
  double densest = 0;
  probe.walk([&](glm::dvec3 point, size_t index, double value) {
    double extinction = raycast::extinction_of(scene, index, value);
    if (index == 0 && surface) {
      const bool within =
          raycast::window_position(raycast::shown_window(scene, 0), value) >= scene.render.iso_level;
      extinction = !within ? 0 : mode == RenderMode::glass ? 1e-9 : HUGE_VAL;
    }
    depth += extinction * probe.step();
    const bool opaque = depth > std::log(2);
    if (opaque || extinction > densest) found = point;
    densest = std::max(densest, extinction);
    return opaque;
  });
  return found;
}

}  // namespace

std::optional<glm::dvec3> pick(const VolumeScene& scene, const Pane& pane, glm::dvec2 pixel) {
  if (pane.slice) return pane.to_world(pixel);
  if (scene.layers.empty()) return std::nullopt;
  const RayProbe probe(scene, pane.ray(pixel), pane.eye_distance > 0);
  return is_projection(scene.render.mode) ? pick_extreme(scene, probe) : pick_matter(scene, probe);
}

}  // namespace vf
