#include "volume/render/pane_setup.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/color_space.hpp>
#include <glm/trigonometric.hpp>

#include "volume/render/appearance.hpp"
#include "volume/render/cuts.hpp"

namespace vf::raycast {
namespace {

static_assert(MODE_CINEMATIC == static_cast<int>(RenderMode::cinematic) &&
              SAMPLING_CUBIC == static_cast<int>(VoxelFilter::cubic));

/// Bounds the time that one ray takes, whatever the voxels' shape.
constexpr double max_steps = 16384;
/// With adaptive steps, one step of the densest matter may stop this much light.
constexpr double faint_depth = 0.03;
/// With adaptive steps, a ray shades once for this much of its pixel.
constexpr float adaptive_shade_gap = 0.03F;

float4 linear_light(Color color, double strength) {
  return {glm::convertSRGBToLinear(color) * static_cast<float>(strength), 0};
}

void set_steps(PaneSetup& setup, const VolumeScene& scene, const DeviceLayers& layers) {
  const double extent = glm::length(scene_bounds(scene).size());
  double voxel = extent / 64;  // A volume of a few huge voxels still has sharp faces.
  float densest = 0;
  for (size_t i = 0; i < layers.records().size(); ++i) {
    if (is_solid(scene, i)) voxel = std::min(voxel, layers.store(i)->header().finest_spacing());
  }
  for (const glm::vec4& color : layers.colors()) densest = std::max(densest, color.w);
  double step = scene.render.step * voxel;
  if (scene.render.adaptive && scene.render.mode == RenderMode::shaded) {
    step = std::clamp(faint_depth / std::max(densest, 1e-20F), step, 2 * step);
  }
  setup.voxel = voxel;
  setup.step = std::max(step, extent / max_steps);
  setup.extent = extent / std::sqrt(3);
  setup.shade_gap = scene.render.adaptive && scene.render.mode == RenderMode::shaded ? adaptive_shade_gap : 0;
  setup.skip_empty = scene.render.skip_empty;
}

void set_cuts(PaneSetup& setup, const VolumeScene& scene, glm::dvec3 origin) {
  const Cuts cuts(scene);
  for (const glm::dvec4& plane : cuts.planes) {
    setup.planes[setup.plane_count++] = {plane.x, plane.y, plane.z,
                                         plane.w - glm::dot(glm::dvec3(plane), origin)};
  }
  if (cuts.sides.x != 0) setup.cutout_corner = {cuts.corner - origin, 0};
  setup.cutout_sides = {cuts.sides, 0};
  setup.clipped = scene.clip.overlays ? ~0 : 1;
}

void set_light(PaneSetup& setup, const VolumeScene& scene, const Pane& pane) {
  const Lighting& light = scene.light;
  setup.smoothing = light.smoothing;
  const glm::dvec3 turned = orbit_axes(light.azimuth, light.elevation)[2];
  setup.light = {pane.axes * glm::dvec3(turned.x, turned.z, turned.y), 0};
  if (scene.render.mode != RenderMode::cinematic) {
    setup.phong = {light.ambient, light.diffuse, light.specular, light.shininess};
    setup.key = {light.color, 0};
    const bool glass = scene.render.mode == RenderMode::glass;
    setup.occlusion = glass ? 0 : light.occlusion;
    setup.show_through = !glass && setup.visible > 1 && (setup.visible & 1) ? scene.render.show_through : 0;
    return;
  }
  const Cinematic& cinematic = scene.cinematic;
  setup.light.w = std::cos(glm::radians(cinematic.key_size));
  setup.up = {pane.axes[1], 0};
  setup.key = linear_light(light.color, cinematic.key);
  setup.sky = linear_light(cinematic.sky, cinematic.environment);
  setup.ground = linear_light(cinematic.ground, cinematic.environment);
  setup.albedo = cinematic.albedo;
  setup.surface = cinematic.surface;
  setup.gloss = cinematic.gloss;
}

SingleLayer single_layer(const DeviceLayers& layers) {
  const DeviceLayer& layer = layers.records()[0];
  const float unit = layer.route == ROUTE_IMAGE ? layer.image_scale : 1;
  const Affine& rows = layer.to_voxel;
  const glm::dmat3 to_slope = glm::dmat3(glm::mat3(glm::vec3(rows.x), glm::vec3(rows.y), glm::vec3(rows.z))) *
                              (-0.5 * layer.contrast * unit);
  int clear = 0;
  while (clear < TABLE_SIZE && layers.colors()[clear].w == 0) ++clear;
  return {.to_slope = to_affine(glm::dmat4(to_slope)),
          .scale = layer.scale * unit,
          .offset = layer.offset,
          .clear_below = clear == 0 ? -INFINITY : (clear - 0.51F) / (TABLE_SIZE - 1)};
}

const char* volume_kernel(const VolumeScene& scene, const DeviceLayers& layers) {
  const RenderMode mode = scene.render.mode;
  if (mode == RenderMode::cinematic) return "trace";
  if (is_projection(mode)) return "project";
  const DeviceLayer& first = layers.records()[0];
  const bool single = mode == RenderMode::shaded && layers.solid() == 1 && first.kind == KIND_SCALAR &&
                      first.gradient_opacity == 0 && scene.render.sampling == VoxelFilter::linear &&
                      scene.render.adaptive &&
                      (layers.uses_images() ? first.route == ROUTE_IMAGE : first.route > ROUTE_IMAGE);
  return single ? "cast_single" : "cast_layers";
}

}  // namespace

std::optional<float> iso_level(const VolumeScene& scene) {
  const bool surface = scene.render.mode == RenderMode::isosurface || scene.render.mode == RenderMode::glass;
  if (!surface || scene.layers[0].kind != LayerKind::scalar) return std::nullopt;
  return scene.render.iso_level;
}

PanePlan plan_pane(const VolumeScene& scene, const View& view, const Pane& pane, const DeviceLayers& layers,
                   const CellGrid& grid) {
  PanePlan plan{.kernel = "draw_slice"};
  PaneSetup& setup = plan.setup;
  setup.center = {pane.center - layers.origin(), 0};
  setup.right = {pane.axes[0] * pane.pixel_size, 0};
  setup.down = {-pane.axes[1] * pane.pixel_size, 0};
  setup.forward = {-pane.axes[2], pane.eye_distance > 0 ? 1 / pane.eye_distance : 0};
  setup.middle = {pane.middle(), line_width(scene, view.size), 0};
  setup.layer_count = static_cast<int>(layers.records().size());
  setup.visible = pane.slice ? layers.visible() : layers.solid();
  setup.sampling = static_cast<int>(scene.render.sampling);
  setup.clear_low = view.transparent;
  if (pane.slice) return plan;

  plan.kernel = volume_kernel(scene, layers);
  const int samples =
      scene.render.mode == RenderMode::cinematic ? scene.cinematic.samples : scene.render.samples;
  plan.passes = static_cast<int>(std::clamp(std::ceil(view.quality.value_or(samples)), 1.0, 1e7));
  setup.grid = grid;
  if (plan.kernel == "cast_single") setup.single = single_layer(layers);
  setup.mode = static_cast<int>(scene.render.mode);
  setup.seed = static_cast<int>(((view.seed + 1) * 0x9e3779b97f4a7c15) >> 32);
  setup.iso_level = iso_level(scene).value_or(0);
  set_steps(setup, scene, layers);
  set_cuts(setup, scene, layers.origin());
  set_light(setup, scene, pane);
  return plan;
}

}  // namespace vf::raycast
