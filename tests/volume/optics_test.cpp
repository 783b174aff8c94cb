#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

#include "bench/volume.hpp"
#include "volume/studio.hpp"

namespace vf::test {
namespace {

/// 20 mm thick, of one opacity, seen face on.
VolumeScene slab_scene(double opacity) {
  Layer layer = scalar_layer(centered_grid({20, 10, 20}, 2), [](glm::dvec3) { return 50; });
  layer.transfer.opacity = {{0, opacity}};
  VolumeScene scene = bare_scene({layer});
  scene.camera = {.azimuth = 0, .elevation = 0, .zoom = 3, .orthographic = true};
  return scene;
}

glm::dvec4 mean_color(const FloatImage& image) {
  glm::dvec4 sum(0);
  for (const glm::vec4& pixel : image.pixels) sum += pixel;
  return sum / (1.0 * image.pixels.size());
}

double mean_alpha(const VolumeScene& scene, double quality) {
  return mean_color(studio().draw_floats(scene, {.size = {16, 16}, .quality = quality, .transparent = true}))
      .a;
}

TEST(Slab, FollowsBeerLambertAtAnyStep) {
  VolumeScene scene = slab_scene(0.05);
  for (const bool adaptive : {true, false}) {
    for (const double step : {0.13, 0.5, 1.7}) {
      scene.render.step = step;
      scene.render.adaptive = adaptive;
      EXPECT_NEAR(mean_alpha(scene, 4), 1 - std::pow(0.95, 20), 0.002) << step << " " << adaptive;
    }
  }
  scene.render = {.density = 2};
  EXPECT_NEAR(mean_alpha(scene, 4), 1 - std::pow(0.95, 40), 0.002);
}

TEST(Slab, IsThinnedByPlanesAndTheCutout) {
  for (const auto& [mode, quality, error] :
       {std::tuple(RenderMode::shaded, 4, 0.002), std::tuple(RenderMode::cinematic, 256, 0.008)}) {
    for (const bool adaptive : {true, false}) {
      VolumeScene scene = slab_scene(0.05);
      scene.render.mode = mode;
      scene.render.adaptive = adaptive;
      EXPECT_NEAR(mean_alpha(scene, quality), 1 - std::pow(0.95, 20), error);
      scene.clip.planes[1] = {.depth = 0.25, .azimuth = 180};
      EXPECT_NEAR(mean_alpha(scene, quality), 1 - std::pow(0.95, 15), error);
      scene.clip.cutout = Cutout::ras;
      scene.crosshair = {-100, 3, -100};
      EXPECT_NEAR(mean_alpha(scene, quality), 1 - std::pow(0.95, 8), error);
    }
  }
}

TEST(Slab, HasNoGradientSoGradientOpacityHidesIt) {
  VolumeScene scene = slab_scene(0.05);
  scene.layers[0].transfer.gradient_opacity = 0.5;
  EXPECT_NEAR(mean_alpha(scene, 4), 1 - std::pow(0.95, 10), 0.002);
}

TEST(PathTracer, PassesTheWhiteFurnace) {
  VolumeScene scene = bare_scene({scalar_layer(centered_grid({32, 32, 32}, 2), lumps)});
  scene.render.mode = RenderMode::cinematic;
  scene.render.density = 0.3;
  scene.camera.zoom = 2;
  for (const double surface : {0, 1}) {
    scene.cinematic = {.filmic = false,
                       .key = 0,
                       .environment = 0.5,
                       .sky = Color(1),
                       .ground = Color(1),
                       .albedo = 1,
                       .surface = surface,
                       .gloss = 1};
    const FloatImage image =
        studio().draw_floats(scene, {.size = {16, 16}, .quality = 64, .transparent = true});
    glm::dvec4 light(0);
    for (const glm::vec4& p : image.pixels)
      light += glm::vec4(glm::convertSRGBToLinear(glm::vec3(p)), 1) * p.a;
    ASSERT_GT(light.a, 50);
    for (int c = 0; c < 3; ++c) EXPECT_NEAR(light[c] / light.a, 0.5, 0.005) << surface;
  }
}

TEST(PathTracer, MatchesSingleScatteringInADarkSlab) {
  // Lit from the eye, a deep isotropic slab returns albedo / 8π of the light by one bounce. Further bounces
  // add about 0.7 albedo to that.
  VolumeScene scene = slab_scene(0.5);
  scene.render.mode = RenderMode::cinematic;
  scene.light = {.azimuth = 0, .elevation = 0, .color = Color(1)};
  scene.cinematic = {
      .filmic = false, .key = 1000, .key_size = 0, .environment = 0, .albedo = 0.01, .surface = 0};
  const glm::dvec4 mean = mean_color(studio().draw_floats(scene, {.size = {8, 8}, .quality = 1024}));
  EXPECT_NEAR(glm::convertSRGBToLinear(mean).g / (1000 * 0.01 / (8 * M_PI)), 1.007, 0.015);
}

TEST(Projection, GivesTheMaximumMinimumAndMean) {
  VolumeScene scene = slab_scene(0);
  scene.layers[0] = scalar_layer(centered_grid({20, 10, 20}, 2), [](glm::dvec3 p) {
    return p.y < -4 ? 90 : p.y < 6 ? 20 : 40;
  });
  scene.layers[0].transfer.colors = even_gradient("gray", {Color(0), Color(1)});
  for (const auto& [mode, value] : {std::pair(RenderMode::maximum, 0.9), std::pair(RenderMode::minimum, 0.2),
                                    std::pair(RenderMode::mean, 0.45)}) {
    scene.render.mode = mode;
    EXPECT_NEAR(mean_color(studio().draw_floats(scene, {.size = {8, 8}})).g, value, 0.002);
  }
}

TEST(Isosurface, OfABallHasItsArea) {
  VolumeScene scene = bare_scene(
      {scalar_layer(centered_grid({32, 32, 32}, 2), [](glm::dvec3 p) { return 100 - 4 * glm::length(p); })});
  scene.render.mode = RenderMode::isosurface;
  scene.render.iso_level = 0.2;
  scene.camera.orthographic = true;
  const View view{.size = {64, 64}, .quality = 4, .transparent = true};
  const double radius = 20 / layout_panes(scene, view.size)[0].pixel_size;
  EXPECT_NEAR(mean_color(studio().draw_floats(scene, view)).a * 64 * 64 / (M_PI * radius * radius), 1, 0.01);

  scene.render.mode = RenderMode::glass;
  const FloatImage glass = studio().draw_floats(scene, view);
  EXPECT_LT(glass.at(32, 32).a, 0.2);
  EXPECT_GT(glass.at(30 + static_cast<int>(radius), 32).a, 2 * glass.at(32, 32).a);
}

TEST(Skipping, ChangesNoPixelByMoreThanOne) {
  const Layer underlay = scalar_layer(centered_grid({64, 61, 58}, 1, VoxelType::uint8), lumps);
  VolumeHeader oblique = centered_grid({23, 23, 23}, 3.3);
  oblique.voxel_to_world = glm::dmat4(orbit_axes(20, 35)) * oblique.voxel_to_world;
  const Layer map = statistic_layer(oblique, [](glm::dvec3 p) { return (lumps(-p) - lumps(p * 2.0)) / 15; });
  const Layer atlas =
      label_layer(oblique, [](glm::dvec3 p) { return lumps(p * 1.5 + 9.0) > 0 ? 1 + (p.z > 0) : 0; });
  Layer shell = underlay;
  shell.transfer.opacity = {{0.4, 0}, {0.45, 0.9}, {0.5, 0}};
  for (const std::vector<Layer>& layers : {std::vector{underlay}, {shell}, {underlay, map, atlas}}) {
    for (const RenderMode mode : {RenderMode::shaded, RenderMode::maximum, RenderMode::minimum,
                                  RenderMode::isosurface, RenderMode::glass}) {
      for (const VoxelFilter filter : {VoxelFilter::nearest, VoxelFilter::linear, VoxelFilter::cubic}) {
        VolumeScene scene = bare_scene(layers);
        scene.render = {.mode = mode, .sampling = filter, .samples = 1};
        scene.clip.cutout = Cutout::facing;
        const Image skipped = studio().draw(scene, {.size = {32, 28}});
        scene.render.skip_empty = false;
        EXPECT_LE(max_difference(skipped, studio().draw(scene, {.size = {32, 28}})), 1)
            << layers.size() << " layers, mode " << static_cast<int>(mode) << ", filter "
            << static_cast<int>(filter);
        EXPECT_TRUE(mode == RenderMode::glass || !find_pixels(skipped, is_lit).empty());
      }
    }
  }
}

TEST(Adaptive, KeepsFortyDecibelsOnARealBrain) {
  const Layer brain = make_layer(open_volume(default_bench_volume), {}, false);
  for (const double opacity : {0.5, 0.01}) {
    VolumeScene scene = bench_volume_scene(brain, opacity);
    const Image fast = studio().draw(scene, {.size = {96, 54}});
    scene.render.adaptive = false;
    EXPECT_GE(peak_signal_to_noise(fast, studio().draw(scene, {.size = {96, 54}})), 40);
    EXPECT_GT(find_pixels(fast, is_lit).size(), 900U);
  }
}

}  // namespace
}  // namespace vf::test
