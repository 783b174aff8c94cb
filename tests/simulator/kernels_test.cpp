// Every built-in kernel under Oclgrind, which reports wild reads and writes, data races, divergent barriers
// and misuse of the API. Its pictures must also be PoCL's.
#include <fmt/core.h>

#include <cstdlib>

#include "compute/kernel_files.hpp"
#include "core/text.hpp"
#include "scene/scene_renderer.hpp"
#include "volume/studio.hpp"

namespace vf::test {
namespace {

class Simulator : public testing::TestWithParam<bool> {
 protected:
  static const TempFolder& folder() {
    static const TempFolder shared;
    return shared;
  }

  static void SetUpTestSuite() {
    folder().write("drivers/oclgrind.icd", OCLGRIND_DRIVER);
    folder().write("drivers/pocl.icd", "libpocl.so.2");
    setenv("OCL_ICD_VENDORS", (folder() / "drivers").c_str(), 1);
    setenv("OCLGRIND_LOG", (folder() / "log").c_str(), 1);
    setenv("OCLGRIND_DATA_RACES", "1", 1);
    setenv("OCLGRIND_CHECK_API", "1", 1);
    setenv("OCLGRIND_MAX_ERRORS", "2", 1);
    // Its interpreter lacks instructions that Clang's optimiser and built-in functions make.
    setenv("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable -Dalways_inline=unused -U__clang__", 1);
  }

  /// Both devices are given the same shape, so that they do the same work.
  static Device device_named(const char* name) {
    const std::vector<Device> devices = list_devices();
    Device device = choose_device(devices, name);
    device.is_cpu = !GetParam();
    device.binaries_are_costly = true;  // Keeps them off the disk, whose keys lack those options.
    device.compute_units = 2;
    device.max_work_group = 64;
    device.local_memory_bytes = 32 << 10;
    return device;
  }

  void expect_agreement(const Scene& scene, const View& view) {
    simulated->set(scene, view);
    while (!simulated->status().finished) simulated->step(0);
    const Image picture = finish_picture(simulator, *simulated, view.size);
    const Image expected = draw(pocl, *native, scene, view);
    EXPECT_GT(rms_difference(expected, Image(view.size)), 10);
    EXPECT_LT(rms_difference(picture, expected), 1);
    const std::string log = read_file(folder() / "log");
    EXPECT_TRUE(log.empty()) << log;
  }

  Context simulator{device_named("oclgrind")};
  Context pocl{device_named("portable")};
  std::unique_ptr<RendererOf<Scene>> simulated = make_unguarded_renderer(simulator);
  std::unique_ptr<RendererOf<Scene>> native = make_unguarded_renderer(pocl);
};

TEST_P(Simulator, Flames) {
  // Every xform contracts, so rounding cannot send the two devices' points apart.
  for (const auto& [xaos, radius] : {std::pair("1 1 1", 4), std::pair("1 0 2", 0)}) {
    const Scene scene = parse_flames(
        fmt::format(
            R"(<flame size="12 8" scale="5" supersample="1" estimator_radius="{}" cam_pitch="0.2" palette="9">
      <xform weight="1" color="0" linear="1" coefs="0.5 0 0 0.5 -0.5 0.3" chaos="{}"/>
      <xform weight="1" color="1" linear="1" coefs="0 0 0 0 0.4 0.3"/>
      <xform weight="0.1" color="0.5" curl="1" curl_c1="0.1" coefs="0.5 0 0 0.5 0 -0.4" opacity="0.7"/>
      <finalxform linear="1" coefs="1 0.1 0 1 0 0"/></flame>)",
            radius, xaos),
        "test.flame");
    expect_agreement(scene, {.size = {12, 8}, .quality = 60});
  }
}

TEST_P(Simulator, Volumes) {
  const VolumeHeader bytes = centered_grid({11, 9, 10}, 6, VoxelType::uint8);
  const VolumeHeader floats = centered_grid({5, 6, 7}, 9);
  Scene scene = bare_scene({scalar_layer(bytes, lumps)});
  const auto with = [&](std::string_view settings) {
    SCOPED_TRACE(settings);
    for (const std::string_view setting : split(settings)) {
      set_parameter(scene, split(setting, "=").at(0), split(setting, "=").at(1));
    }
    expect_agreement(scene, {.size = {7, 5}, .quality = 1});
  };
  // Off the middle, where a ray would run along the cut-out's very edge.
  with("camera.zoom=1.5 render.step=2 crosshair=3,-4,5");
  with("light.smoothing=0 clip.cutout=facing");
  std::vector<Layer>& layers = std::get<VolumeScene>(scene).layers;
  layers.push_back(statistic_layer(floats, [](glm::dvec3 p) { return p.z > 20 ? NAN : p.x / 4; }));
  layers.push_back(label_layer(bytes, [](glm::dvec3 p) { return p.y > 20 ? 2 : 0; }));
  with("render.sampling=cubic");
  with("render.sampling=linear render.mode=glass");
  with("render.mode=maximum");
  with("render.mode=cinematic");
  with("view.layout=axial view.crosshair=true");
}

TEST_P(Simulator, Examples) {
  for (const char* name : {"first.cl", "escape_time.cl"}) {
    SCOPED_TRACE(name);
    expect_agreement(open_lab(shipped_kernel_folder() / "lab" / name), {.size = {11, 9}});
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, Simulator, testing::Bool(),
                         [](const auto& gpu) { return gpu.param ? "gpu" : "cpu"; });

}  // namespace
}  // namespace vf::test
