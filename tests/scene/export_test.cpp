#include <rapidcheck.h>

#include "scene/exporter.hpp"
#include "scene/samples.hpp"
#include "scene/scene_renderer.hpp"
#include "scene/screenshot.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

class Exports : public testing::Test {
 protected:
  Image exported(const Project& project, const Device& on, const std::string& name = "out.png") {
    run_export(on, {project, folder / name});
    return read_image(folder / name);
  }

  /// One so small that the picture takes several tiles.
  Device cramped(const Project& project, double pixels) {
    Device small = device;
    const size_t bytes = make_scene_renderer(context)->bytes_per_pixel(project.scene);
    small.memory_bytes = static_cast<size_t>(pixels * (bytes + 4) / 0.6);
    EXPECT_LT(plan_tiles(small, project.view.size, bytes, 4).y, project.view.size.y);
    return small;
  }

  Project flame(std::string_view attributes = "") const {
    return {parse_flames(sample_flame(attributes), "a.flame"), {{200, 150}}};
  }

  static Project figure() {
    Project project = open_project(std::vector{brain_file});
    project.view = {.size = {200, 150}, .quality = 1};
    set_parameter(project.scene, "view.layout", "grid");
    set_parameter(project.scene, "layer0.color_bar", "true");
    return project;
  }

  TempFolder folder;
  Device device = test_device();
  Context context{device};
};

TEST_F(Exports, AFlameEqualsTheViewWhetherTiledOrWholeAndItsPngReopens) {
  Project project = flame(R"(supersample="2" filter="1.2" estimator_radius="9")");
  project.view.seed = 5;
  project.view.transparent = true;
  set_parameter(project.scene, "xform.1.affine.origin", "-0.123456789,0.3");
  const Image view = draw(context, *make_scene_renderer(context), project.scene, project.view);
  EXPECT_GT(max_difference(view, Image(view.size)), 100);
  EXPECT_LE(max_difference(exported(project, device), view), 1);
  EXPECT_LE(
      max_difference(exported(open_project(std::vector{folder / "out.png"}), device, "again.bmp"), view), 1);
  EXPECT_LE(max_difference(exported(project, cramped(project, 44000)), view), 1) << "in bands";
  EXPECT_LE(max_difference(exported(project, cramped(project, 30000)), view), 1) << "in squares";
}

TEST_F(Exports, AVolumeEqualsTheViewWhetherTiledOrWholeAndItsPngReopens) {
  const Project project = figure();
  const Image view = draw(context, *make_scene_renderer(context), project.scene, project.view);
  EXPECT_LE(max_difference(exported(project, device), view), 1);
  EXPECT_THAT(read_file(folder / "out.png"), testing::Not(HasSubstr("ch2bet")));
  EXPECT_LE(
      max_difference(exported(open_project(std::vector{folder / "out.png", brain_file}), device, "again.png"),
                     view),
      1);
}

TEST_F(Exports, TilesShrinkWhenMemoryRunsOutAndStillJoin) {
  // As on a GPU that other programs have filled.
  struct Crowded final : RendererOf<Scene> {
    std::unique_ptr<RendererOf<Scene>> inner;
    int most_pixels = 0;
    void set(const Scene& scene, const View& view) override {
      const glm::ivec2 size = view.region().size;
      if (size.x * size.y > most_pixels) throw cl::Error(CL_MEM_OBJECT_ALLOCATION_FAILURE);
      inner->set(scene, view);
    }
    size_t bytes_per_pixel(const Scene& scene) const override { return inner->bytes_per_pixel(scene); }
    void step(double seconds) override { inner->step(seconds); }
    void resolve(const Target& target) override { inner->resolve(target); }
    RenderStatus status() const override { return inner->status(); }
  } renderer;
  renderer.inner = make_scene_renderer(context);
  const Project project = figure();
  Image joined;
  const auto export_within = [&](int pixels) {
    renderer.most_pixels = pixels;
    const auto take = [&](const Image& band) {
      joined.size = {band.size.x, joined.size.y + band.size.y};
      joined.pixels.insert(joined.pixels.end(), band.pixels.begin(), band.pixels.end());
    };
    draw_bands<Image>(context, renderer, project.scene, project.view, take, ignore_progress);
  };
  export_within(20000);
  EXPECT_LE(max_difference(joined, draw(context, *renderer.inner, project.scene, project.view)), 1);
  EXPECT_THAT(error_of([&] { export_within(10); }), HasSubstr("run out of memory"));
}

TEST(TilePlans, StayWithinTheDeviceAndTheHost) {
  EXPECT_TRUE(rc::check([](bool cpu, bool deep) {
    const auto any = [](int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high)); };
    Device device{.is_cpu = cpu};
    device.memory_bytes = size_t{1} << any(28, 38);
    device.max_allocation_bytes = device.memory_bytes / 4;
    const glm::ivec2 size(any(1, max_picture_side), any(1, max_picture_side));
    const size_t renderer = any(0, 1000);
    const size_t pixel = deep ? 16 : 4;
    const glm::ivec2 tile = plan_tiles(device, size, renderer, pixel);
    const size_t on_device = (renderer + pixel) * tile.x * tile.y;
    RC_ASSERT(tile.x >= 1 && tile.y >= 1 && tile.x <= size.x && tile.y <= size.y);
    RC_ASSERT(on_device <= device.max_allocation_bytes);
    RC_ASSERT((cpu ? on_device : 0) + 2 * pixel * size.x * tile.y < size_t{3500} << 20);
  }));
}

TEST_F(Exports, AreCheckedBeforeTheyStartAndLeaveNothingWhenCancelled) {
  const fs::path input = folder.write("in.png", "precious");
  fs::create_symlink(input, folder / "link.png");
  const auto refusal = [&](const fs::path& output) {
    return error_of([&] { check_export({.project = flame(), .output = output, .inputs = {input}}); });
  };
  EXPECT_THAT(refusal(folder / "link.png"), HasSubstr("It is an input"));
  EXPECT_THAT(refusal(folder / "no/such.png"), HasSubstr("such.png: It cannot be written"));
  EXPECT_THAT(refusal(folder / "a.tiff"), HasSubstr(".png, .jpg, .bmp or .exr"));
  Project endless = flame();
  endless.view.quality = 1e8;
  EXPECT_THROW(run_export(device, {endless, input}, [](double) { throw Cancelled(); }), Cancelled);
  EXPECT_EQ(read_file(input), "precious");
  EXPECT_THAT(names_in(folder.path()), testing::ElementsAre("in.png", "link.png"));
}

TEST(Screenshots, NeverOverwrite) {
  const TempFolder folder;
  for (int i = 0; i < 3; ++i) save_screenshot(folder.path(), Image({2, 2}));
  EXPECT_EQ(names_in(folder.path()).size(), 3U);
}

TEST(FrameNames, TakeTheUsualPatterns) {
  EXPECT_EQ(frame_path("a##/f.png", 7), "a##/f-0007.png");
  EXPECT_EQ(frame_path("{frame}x.exr", 12345), "12345x.exr");
  EXPECT_EQ(frame_path("f%03d.png", 7), "f007.png");
  EXPECT_EQ(frame_path("f%d.png", 7), "f7.png");
  EXPECT_EQ(frame_path("f#####.png", 7), "f00007.png");
  EXPECT_EQ(frame_path("100%s.png", 7), "100%s-0007.png");
}

}  // namespace
}  // namespace vf::test
