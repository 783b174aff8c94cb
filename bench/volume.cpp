#include "bench/volume.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "volume/panes.hpp"
#include "volume/render/appearance.hpp"
#include "volume/renderer.hpp"

namespace vf {
namespace {

constexpr int orbit_frames = 36;

/// Draws whole frames as the window does, and times them from the scene to finished pixels on the device.
class VolumeStage {
 public:
  VolumeStage(Context& context, glm::ivec2 size, uint64_t seed = 0)
      : context_(context),
        renderer_(make_volume_renderer(context)),
        target_(make_target(context, size)),
        seed_(seed) {}

  double milliseconds(const VolumeScene& scene) {
    const Stopwatch watch;
    renderer_->set(scene, {.size = target_.size, .seed = seed_});
    while (!renderer_->status().finished) renderer_->step(10);
    renderer_->resolve(target_);
    context_.finish();
    return 1000 * watch.seconds();
  }

  /// The median over frames, each changed from the last. The first, which builds and uploads, is left out.
  double median_milliseconds(VolumeScene scene, int frames, const std::function<void(VolumeScene&)>& change) {
    milliseconds(scene);
    std::vector<double> times(frames);
    for (double& time : times) {
      change(scene);
      time = milliseconds(scene);
    }
    return median(times);
  }

  double orbit_milliseconds(const VolumeScene& scene, int frames) {
    return median_milliseconds(scene, frames, [=](VolumeScene& s) { s.camera.azimuth += 360.0 / frames; });
  }

  Image picture(const VolumeScene& scene) {
    milliseconds(scene);
    return read_target(context_, target_);
  }

 private:
  Context& context_;
  std::unique_ptr<RendererOf<VolumeScene>> renderer_;
  Target target_;
  uint64_t seed_;
};

double worst_fidelity(VolumeStage& stage, VolumeScene scene) {
  double worst = 100;
  for (const double azimuth : {0, 100, 230}) {
    scene.camera.azimuth = azimuth;
    VolumeScene exact = scene;
    exact.render.adaptive = false;
    worst = std::min(worst, peak_signal_to_noise(stage.picture(scene), stage.picture(exact)));
  }
  return worst;
}

/// A smooth map of positive and negative blobs on a coarse grid over the volume.
Layer blob_overlay(const VolumeScene& scene, double phase) {
  const Bounds bounds = scene_bounds(scene);
  VolumeHeader header{.size = {60, 72, 60}, .type = VoxelType::float32};
  for (int axis = 0; axis < 3; ++axis)
    header.voxel_to_world[axis][axis] = bounds.size()[axis] / header.size[axis];
  header.voxel_to_world[3] = {bounds.low, 1};
  std::vector<float> values(header.frame_voxels());
  for (size_t i = 0; i < values.size(); ++i) {
    const glm::dvec3 voxel = glm::ivec3(i % 60, i / 60 % 72, i / 60 / 72);
    const glm::dvec3 wave = glm::sin(voxel * 0.25 + phase);
    const glm::dvec3 from_middle = voxel / glm::dvec3(header.size) - 0.5;
    values[i] = glm::length(from_middle) < 0.45 ? 5 * wave.x * wave.y * wave.z : 0;
  }
  const auto bytes = std::as_bytes(std::span(values));
  return make_layer(std::make_shared<Volume>(header, std::vector(bytes.begin(), bytes.end())), {}, true);
}

/// The paths a pixel at which the picture is within 35 dB of an endless run. Two runs with different seeds
/// differ from each other by twice the squared error of either, which is 3 dB.
int clean_samples(Context& context, VolumeScene scene, glm::ivec2 size) {
  VolumeStage first(context, size, 1);
  VolumeStage second(context, size, 2);
  int& samples = scene.cinematic.samples;
  while (samples < 4096 && peak_signal_to_noise(first.picture(scene), second.picture(scene)) < 32)
    samples += 1 + samples / 16;
  return samples;
}

/// A ball of ripples, of the size of a functional scan, that drifts along a row as the frames go by.
Layer generated_series(int frames) {
  const VolumeHeader header{.size = {64, 64, 32}, .frames = frames, .type = VoxelType::int16};
  std::vector<int16_t> values(header.frame_voxels());
  for (size_t i = 0; i < values.size(); ++i) {
    const glm::dvec3 voxel = glm::ivec3(i % 64, i / 64 % 64, i / 64 / 64);
    const double radius = glm::length(voxel / glm::dvec3(header.size) - 0.5);
    values[i] = static_cast<int16_t>(radius < 0.4 ? 800 + 200 * std::sin(40 * radius) : 0);
  }
  const auto frame = std::as_bytes(std::span(values));
  std::vector<std::byte> voxels(frames * frame.size());
  for (int i = 0; i < frames; ++i)
    std::ranges::rotate_copy(frame, frame.begin() + i % 5 * ptrdiff_t{2}, &voxels[i * frame.size()]);
  return make_layer(std::make_shared<Volume>(header, std::move(voxels)), {}, false);
}

/// The mean time of a frame, so that one that grows along the series shows.
double series_milliseconds(VolumeStage& stage, int frames) {
  VolumeScene scene = make_volume_scene({generated_series(frames)});
  scene.view.layout = Layout::grid;
  scene.render.samples = 1;
  stage.milliseconds(scene);
  double total = 0;
  for (int& frame = ++scene.layers[0].frame; frame < frames; ++frame) total += stage.milliseconds(scene);
  return total / (frames - 1);
}

}  // namespace

VolumeScene bench_volume_scene(Layer layer, double opacity) {
  const double steps_per_millimetre = 2 / layer.volume->header().finest_spacing();
  layer.kind = LayerKind::scalar;
  layer.window = {40, 130};
  layer.transfer = {.colors = *find_color_map("gray"), .opacity = {}};
  for (int i = 0; i <= 90; ++i) {
    layer.transfer.opacity.emplace_back(i / 90.0, 1 - std::pow(1 - opacity * i / 90, steps_per_millimetre));
  }
  VolumeScene scene = make_volume_scene({std::move(layer)});
  scene.camera = {.azimuth = 0, .elevation = 20, .field_of_view = 28};
  scene.camera.zoom = layout_panes(scene, {1, 1})[0].eye_distance / 400;
  scene.render = {.step = 0.5, .samples = 1};
  scene.light.occlusion = scene.light.smoothing = 0;
  scene.view.letters = false;
  return scene;
}

double peak_signal_to_noise(const Image& a, const Image& b) {
  double squares = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) {
    const glm::dvec3 difference = (glm::dvec3(a.pixels[i]) - glm::dvec3(b.pixels[i])) / 255.0;
    squares += glm::dot(difference, difference);
  }
  return -10 * std::log10(std::max(squares / (3.0 * a.pixels.size()), 1e-10));
}

BenchRows volume_benchmark(Context& context, const fs::path& file, glm::ivec2 size) {
  const Layer layer = make_layer(open_volume(file), file, false);
  VolumeStage stage(context, size);
  BenchRows rows;
  for (const auto& [name, opacity] :
       {std::pair("volume.opaque.", 0.5), std::pair("volume.translucent.", 0.01)}) {
    const VolumeScene scene = bench_volume_scene(layer, opacity);
    stage.milliseconds(scene);
    const std::clock_t start = std::clock();
    rows.push_back({name + std::string("frame"), stage.orbit_milliseconds(scene, orbit_frames), "ms"});
    if (context.device().is_cpu) {
      // Summed over the cores. Other programs disturb it far less than they do the clock.
      const double used = 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC;
      rows.push_back({name + std::string("processor_time"), used / orbit_frames, "ms"});
    }
    rows.push_back({name + std::string("psnr"), worst_fidelity(stage, scene), "dB"});
  }
  return rows;
}

BenchRows volume_modes_benchmark(Context& context, const fs::path& file, glm::ivec2 size) {
  constexpr int frames = 7;
  const Stopwatch watch;
  VolumeScene plain = make_volume_scene({make_layer(open_volume(file), file, false)});
  plain.render.samples = plain.cinematic.samples = 1;
  VolumeStage stage(context, size);
  stage.milliseconds(plain);
  BenchRows rows{{"volume.file_to_picture", 1000 * watch.seconds(), "ms"}};
  const auto add = [&](const std::string& name, double time) {
    rows.push_back({"volume." + name, time, "ms"});
  };

  add("transfer_move",
      stage.median_milliseconds(plain, frames, [](VolumeScene& s) { s.render.transfer_offset += 0.01; }));
  for (const char* mode : {"shaded", "maximum", "isosurface", "glass", "cinematic"}) {
    VolumeScene scene = plain;
    find_param(parameters(scene), "render.mode").set(std::string(mode));
    add(mode + std::string("_pass"), stage.orbit_milliseconds(scene, frames));
  }
  VolumeScene layered = plain;
  for (const double phase : {0, 2, 4}) layered.layers.push_back(blob_overlay(plain, phase));
  add("three_overlays_pass", stage.orbit_milliseconds(layered, frames));
  layered.view.layout = Layout::grid;
  add("crosshair_move", stage.median_milliseconds(layered, frames, [](VolumeScene& s) { s.crosshair += 1; }));

  VolumeScene traced = plain;
  traced.render.mode = RenderMode::cinematic;
  stage.milliseconds(traced);
  traced.camera.azimuth += 1;
  traced.cinematic.samples = clean_samples(context, traced, size);
  add("cinematic_clean", stage.milliseconds(traced));
  rows.push_back({"volume.cinematic_clean_samples", 1.0 * traced.cinematic.samples, "paths a pixel"});
  for (const int length : {100, 1000})
    add("series_of_" + std::to_string(length) + "_frame", series_milliseconds(stage, length));
  return rows;
}

}  // namespace vf
