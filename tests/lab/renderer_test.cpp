#include "lab/renderer.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/image_file.hpp"
#include "scene/live/voxel_grid.hpp"
#include "scene/scene.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

class Lab : public testing::Test {
 protected:
  Image picture(const LabScene& scene, const View& view) { return draw(context, *renderer, scene, view); }
  static LabScene example(const char* name) { return open_lab(shipped_kernel_folder() / "lab" / name); }

  TempFolder folder;
  Context context{test_device()};
  VoxelLoader loader = load_voxel_grid;
  std::unique_ptr<RendererOf<LabScene>> renderer =
      make_lab_renderer(context, [this](const fs::path& path) { return loader(path); });
};

TEST_F(Lab, FeedsBuiltInsAndValuesToAPlainKernel) {
  LabScene scene = open_lab(folder.write("k.cl", R"(
    kernel void k(global uchar4* out, int width, int height, float time, uint frame, float4 mouse, ulong seed, REAL gain,
                  char mode,    // @choice a b c
                  float3 tint)  // @color
    {
      const uchar4 rows[] = {(uchar4)(width, height, time * 2, frame), convert_uchar4(mouse),
                             (uchar4)(seed, gain * 8, mode, tint.y * 200)};
      out[get_global_id(1) * width + get_global_id(0)] = rows[get_global_id(1) % 3];
    })"));
  scene.defines = "REAL=float";
  scene.values = {{"gain", 2.5}, {"mode", std::string("c")}, {"tint", Color(0, 0.5, 0)}};
  scene.time = 1.5;
  scene.frame = 9;
  scene.mouse = {0.5, 0.25};
  scene.mouse_down = true;
  const Image image = picture(scene, {.size = {38, 12}, .seed = 7, .transparent = true});
  EXPECT_EQ(image.at(37, 0), glm::u8vec4(38, 12, 3, 9));
  EXPECT_EQ(image.at(0, 1), glm::u8vec4(19, 3, 1, 0));
  EXPECT_EQ(image.at(37, 11), glm::u8vec4(7, 20, 2, 100));
  EXPECT_EQ(picture(scene, {.size = {38, 12}}).at(0, 0).a, 255);
}

TEST_F(Lab, RebuildingReadsAChangedInputAgain) {
  context.journal = std::make_shared<BuildJournal>();
  const LabScene scene = open_lab(folder.write("k.cl",
                                               "kernel void k(global float4* out, global const float4* photo "
                                               "/* @image = p.png */) { *out = *photo; }"));
  for (const int red : {40, 90}) {
    Image photo({1, 1});
    photo.at(0, 0) = {red, 0, 0, 255};
    write_image(folder / "p.png", photo);
    ++context.journal->revision;
    EXPECT_EQ(picture(scene, {.size = {1, 1}}).at(0, 0).r, red);
  }
}

TEST_F(Lab, ReadsAndWritesImageObjects) {
  Image photo({5, 3});
  for (int i = 0; i < 15; ++i) photo.pixels[i] = {i * 10, i, 255 - i, 255};
  write_image(folder / "my photo.png", photo);
  const LabScene scene = open_lab(folder.write("k.cl", R"(
    kernel void k(read_only image2d_t in,  // @image = "my photo.png"
                  write_only image2d_t result) {
      const int2 p = (int2)(get_global_size(0), get_global_size(1)) - (int2)(5 - get_global_id(0), 3 - get_global_id(1));
      write_imagef(result, p, read_imagef(in, p));
    })"));
  EXPECT_EQ(picture(scene, {.size = {5, 3}}), photo);
}

constexpr const char* counting_kernel = R"(
  // @once
  kernel void start(global int* total /* @state 1 */) { *total += 100; }
  // @repeat turns
  kernel void add(global int* total, global const int* total_before, int iteration, int turns /* @slider 0 9 = 3 */) {
    *total = *total_before + iteration;
  }
  // @over 6
  kernel void count(global int* hits /* @buffer 1 */) { atomic_inc(hits); }
  kernel void show(global uchar4* out, global const int* total, global const int* hits, int blue) {
    *out = (uchar4)(*total, *hits, blue, 0);
  })";

TEST_F(Lab, StateLastsAndAnyFrameCanBeDrawnAfresh) {
  LabScene scene = open_lab(folder.write("k.cl", counting_kernel));
  for (const int frame : {0, 1, 2, 9, 4, 4}) {
    scene.frame = frame;
    EXPECT_EQ(picture(scene, {.size = {1, 1}}).at(0, 0), glm::u8vec4(103 + 3 * frame, 6, 1, 255));
  }
  scene.values["turns"] = 2;
  EXPECT_EQ(picture(scene, {.size = {1, 1}}).at(0, 0).r, 105);
}

TEST_F(Lab, AWatcherKeepsStateThroughEditsAndFailures) {
  context.journal = std::make_shared<BuildJournal>();
  LabScene scene = open_lab(folder.write("k.cl", counting_kernel));
  scene.frame = 4;
  EXPECT_EQ(picture(scene, {.size = {1, 1}}).at(0, 0).r, 115);
  scene.values = {{"turns", 2}, {"blue", 8}};
  ++context.journal->revision;
  EXPECT_EQ(picture(scene, {.size = {1, 1}}).at(0, 0), glm::u8vec4(115, 6, 8, 255));
  folder.write("k.cl", "\nkernel void broken(");
  ++context.journal->revision;
  scene.frame = 5;
  EXPECT_EQ(picture(scene, {.size = {1, 1}}).at(0, 0).r, 116);
  EXPECT_THAT(renderer->status().notices.at(0), testing::StartsWith("k.cl:2:"));
}

TEST_F(Lab, RefusesOverrunsHugeBuffersAndKernelsWithoutConsent) {
  LabScene scene =
      open_lab(folder.write("k.cl", "\nkernel void k(global float4* out, int at) { out[at] = 1.0f; }"));
  const auto failure = [&] { return error_of([&] { picture(scene, {.size = {1, 1}}); }); };
  for (const int at : {1, -1}) {
    renderer = make_lab_renderer(context, loader);
    scene.values["at"] = at;
    EXPECT_THAT(failure(), HasSubstr("k.cl:2:1: error: The kernel k wrote outside picture, which has 1 x 1"));
  }
  EXPECT_THAT(error_of([&] { picture(scene, {.size = {900'000, 900'000}}); }),
              HasSubstr("MiB in one buffer"));
  scene.needs_consent = true;
  EXPECT_THAT(failure(), HasSubstr("not run unless you allow it"));
}

TEST_F(Lab, TilesEqualTheWhole) {
  const LabScene scene = example("first.cl");
  const Image whole = picture(scene, {.size = {50, 30}});
  const Image tile = picture(scene, {.size = {50, 30}, .tile = Rect{{17, 9}, {21, 13}}});
  for (int y = 0; y < 13; ++y) {
    for (int x = 0; x < 21; ++x) ASSERT_EQ(tile.at(x, y), whole.at(x + 17, y + 9));
  }
  EXPECT_GT(rms_difference(whole, Image(whole.size)), 20);
}

TEST_F(Lab, OpticalFlowRecoversAKnownShift) {
  const glm::dvec2 shift(0.8, -0.5);
  LabScene scene = example("optical_flow.cl");
  for (const auto& [name, offset] : {std::pair("first", glm::dvec2(0)), std::pair("second", shift)}) {
    Image image({48, 48});
    for (int i = 0; i < 48 * 48; ++i) {
      const glm::dvec2 p = glm::dvec2(i % 48, i / 48) - offset;
      image.pixels[i] = glm::u8vec4(
          std::lround(128 + 60 * std::sin(0.3 * p.x + 0.1 * p.y) + 60 * std::cos(0.27 * p.y - 0.08 * p.x)));
    }
    scene.values[name] = (folder / name).string() + ".png";
    write_image(std::get<std::string>(scene.values[name]), image);
  }
  scene.values["view"] = std::string("numbers");
  const Image flow = picture(scene, {.size = {48, 48}});
  for (int y = 10; y < 38; ++y) {
    for (int x = 10; x < 38; ++x) {
      ASSERT_NEAR(flow.at(x, y).r / 127.5 - 1, shift.x, 0.05);
      ASSERT_NEAR(flow.at(x, y).g / 127.5 - 1, shift.y, 0.05);
    }
  }
}

TEST_F(Lab, TheFilterLeavesUntickedChannelsAlone) {
  LabScene scene = example("image_filter.cl");
  const Image photo = read_image(shipped_kernel_folder() / "lab/pictures/before.png");
  scene.mouse = {0, 0};
  scene.values = {{"filter", std::string("edges")}, {"green", false}};
  Image filtered = picture(scene, {.size = photo.size});
  EXPECT_GT(rms_difference(filtered, photo), 20);
  for (size_t i = 0; i < photo.pixels.size(); ++i) ASSERT_EQ(filtered.pixels[i].g, photo.pixels[i].g);
}

TEST_F(Lab, TheRayCasterPlacesAVolumeByItsAffine) {
  // The same lump, high on one side, stored in two orders.
  const auto lump = [&](bool flipped) {
    loader = [=](const fs::path&) {
      VoxelGrid grid{{8, 8, 8}, std::vector<float>(512)};
      for (int i = 0; i < 512; ++i)
        grid.values[i] = (flipped ? 7 - i % 8 : i % 8) == 5 && i / 64 == 4 ? 1 : 0;
      grid.voxel_to_world[0][0] = flipped ? -1 : 1;
      return grid;
    };
    renderer = make_lab_renderer(context, loader);
    return picture(example("ray_caster.cl"), {.size = {32, 32}});
  };
  const Image image = lump(false);
  EXPECT_LE(max_difference(image, lump(true)), 1);
  EXPECT_GT(rms_difference(image, Image(image.size)), 20);
}

TEST_F(Lab, TheOtherExamplesDrawAndMove) {
  LabScene fractal = example("escape_time.cl");
  fractal.values["fractal"] = std::string("mandelbrot");
  const Image set = picture(fractal, {.size = {48, 32}});
  EXPECT_EQ(set.at(22, 16), glm::u8vec4(0, 0, 0, 255));
  EXPECT_NE(set.at(40, 16), glm::u8vec4(0, 0, 0, 255));

  LabScene cells = example("reaction_diffusion.cl");
  const Image sown = picture(cells, {.size = {96, 52}});
  cells.frame = 6;
  EXPECT_GT(rms_difference(picture(cells, {.size = {96, 52}}), sown), 3);
}

}  // namespace
}  // namespace vf::test
