#include <algorithm>
#include <array>
#include <cmath>
#include <glm/glm.hpp>

#include "volume/layer.hpp"

namespace vf {
namespace {

/// Roughly the millimetres from the surface, negative inside.
float ellipsoid_distance(glm::vec3 point, glm::vec3 centre, glm::vec3 radii) {
  const glm::vec3 scaled = (point - centre) / radii;
  const float length = glm::length(scaled);
  return length * (length - 1) / std::max(glm::length(scaled / radii), 1e-6F);
}

float smooth_union(float a, float b, float width) {
  const float blend = std::max(width - std::abs(a - b), 0.0F) / width;
  return std::min(a, b) - blend * blend * width / 4;
}

/// Waves of one length in many directions. Where they cancel, a maze of lines runs like sulci.
class FoldPattern {
 public:
  FoldPattern() {
    for (size_t i = 0; i < waves_.size(); ++i) {
      const float z = (i + 0.5F) / waves_.size();
      const float turn = i * 2.39996F;
      const float across = std::sqrt(1 - z * z);
      waves_[i] = {0.27F * glm::vec3(across * std::cos(turn), across * std::sin(turn), z), i * i * 1.7F};
    }
  }

  /// Roughly the millimetres to the nearest sulcus.
  float distance(glm::vec3 point) const {
    float sum = 0;
    for (const glm::vec4 wave : waves_) sum += std::sin(glm::dot(wave, glm::vec4(point, 1)));
    return std::abs(sum) * 1.9F;
  }

 private:
  std::array<glm::vec4, 11> waves_{};
};

float phantom_value(glm::vec3 point, const FoldPattern& folds) {
  const glm::vec3 side(std::abs(point.x), point.y, point.z);
  const auto inside = [](float distance) { return 1 - glm::smoothstep(-1.2F, 1.2F, distance); };
  if (ellipsoid_distance(point, {0, 0, 2}, {80, 102, 82}) > 0) return 0;

  float cerebrum = smooth_union(ellipsoid_distance(side, {16, -14, 18}, {50, 70, 46}),
                                ellipsoid_distance(side, {14, 38, 16}, {40, 46, 36}), 8);
  cerebrum = smooth_union(cerebrum, ellipsoid_distance(side, {42, 2, -16}, {22, 42, 20}), 5);
  cerebrum = -smooth_union(-cerebrum, side.x - 1.2F, 6);
  if (cerebrum < 2 && cerebrum > -22) {
    const float sulcus = std::max(folds.distance(point) - 0.7F, -cerebrum - 13);
    cerebrum = -smooth_union(-cerebrum, sulcus, 5);
  }
  const float ventricle = ellipsoid_distance(side, {13, -6, 14}, {6, 28, 7});
  float value = (150 * inside(cerebrum) + 70 * inside(cerebrum + 3.5F)) * (1 - 0.85F * inside(ventricle));

  const float cerebellum = ellipsoid_distance(side, {18, -48, -36}, {32, 28, 19});
  if (cerebellum < 3) {
    const float folia = 0.8F * std::sin(1.3F * (point.z - 0.004F * point.x * point.x + 0.2F * point.y));
    value = std::max(value, 150 * inside(cerebellum + folia) + 70 * inside(cerebellum + 9));
  }
  const glm::vec3 leaning = side - glm::vec3(0, 0.25F * point.z, 0);
  return std::max(value, 205 * inside(ellipsoid_distance(leaning, {0, -6, -30}, {13, 13, 40})));
}

}  // namespace

Layer phantom_layer() {
  constexpr double spacing = 1.25;
  VolumeHeader header{.size = {116, 144, 116}, .affine_source = AffineSource::sform};
  header.voxel_to_world = glm::dmat4(spacing);
  header.voxel_to_world[3] = {glm::dvec3(1 - header.size) * spacing / 2.0, 1};
  std::vector<std::byte> voxels;
  voxels.reserve(header.frame_voxels());
  const FoldPattern folds;
  for (int k = 0; k < header.size.z; ++k) {
    for (int j = 0; j < header.size.y; ++j) {
      for (int i = 0; i < header.size.x; ++i) {
        const float value = phantom_value(header.world_of({i, j, k}), folds);
        voxels.push_back(static_cast<std::byte>(static_cast<uint8_t>(value)));
      }
    }
  }
  Layer layer = make_layer(std::make_shared<const Volume>(std::move(header), std::move(voxels)), {}, false);
  layer.labels.clear();
  apply_preset(layer, *std::ranges::find(transfer_presets(), "t1-tissue", &ColorPreset::name));
  layer.automatic.reset();
  layer.automatic = std::make_shared<const Layer>(layer);
  return layer;
}

}  // namespace vf
