#include "volume/studio.hpp"

#include <glm/common.hpp>

namespace vf::test {
namespace {

/// Slices, the 3D view, an overlay and every annotation.
VolumeScene busy_scene(RenderMode mode) {
  Layer map = statistic_layer(centered_grid({16, 16, 16}, 4), [](glm::dvec3 p) { return lumps(-p) / 20; });
  map.color_bar = true;
  VolumeScene scene{.layers = {scalar_layer(centered_grid({32, 32, 32}, 2), lumps), map}};
  scene.view.layout = Layout::grid;
  scene.render.mode = mode;
  scene.render.samples = scene.cinematic.samples = 3;
  return scene;
}

TEST(VolumeRenderer, DrawsTilesThatJoinWithoutSeams) {
  for (const RenderMode mode : {RenderMode::shaded, RenderMode::maximum, RenderMode::cinematic}) {
    const VolumeScene scene = busy_scene(mode);
    const Image whole = studio().draw(scene, {.size = {120, 110}});
    Image joined(whole.size);
    for (const Rect tile : {Rect{{0, 0}, {120, 57}}, Rect{{0, 57}, {89, 53}}, Rect{{89, 57}, {31, 53}}}) {
      const Image part = studio().draw(scene, {.size = whole.size, .tile = tile});
      for (int y = 0; y < tile.size.y; ++y)
        std::copy_n(&part.at(0, y), tile.size.x, &joined.at(tile.origin.x, tile.origin.y + y));
    }
    EXPECT_EQ(max_difference(joined, whole), 0);
  }
}

TEST(VolumeRenderer, GivesOnePictureHoweverTheWorkIsCut) {
  const VolumeScene scene = busy_scene(RenderMode::cinematic);
  const View view{.size = {100, 100}, .seed = 4};
  const Image expected = studio().draw(scene, view);
  EXPECT_GT(max_difference(studio().draw(scene, {.size = view.size, .seed = 5}), expected), 10);
  studio().renderer->set(scene, view);
  int steps = 0;
  for (; !studio().renderer->status().finished; ++steps) studio().renderer->step(0);
  EXPECT_GT(steps, 4);
  EXPECT_EQ(max_difference(studio().draw(scene, view), expected), 0);
}

TEST(VolumeRenderer, CoversALargePictureAtOnceWhileDraggingAndRefinesIt) {
  VolumeScene scene = bare_scene({scalar_layer(centered_grid({32, 32, 32}, 2), lumps)});
  scene.render.samples = 1;
  Studio fresh;  // It has measured nothing yet, so it takes the device for a slow one.
  const glm::ivec2 size = fresh.context.device().is_cpu ? glm::ivec2(400, 300) : glm::ivec2(2000, 1500);
  fresh.renderer->set(scene, {.size = size, .dragging = true});
  fresh.renderer->step(0.001);
  EXPECT_FALSE(fresh.renderer->status().finished);
  const Target target = make_target(fresh.context, size);
  fresh.renderer->resolve(target);
  const Image coarse = read_target(fresh.context, target);
  const Image fine = fresh.draw(scene, {.size = size});
  EXPECT_THAT(rms_difference(coarse, fine), testing::AllOf(testing::Gt(0), testing::Lt(12)));
  EXPECT_EQ(max_difference(fine, studio().draw(scene, {.size = size})), 0);
}

TEST(VolumeRenderer, RedrawsOnlyWhatAChangeTouches) {
  VolumeScene scene = busy_scene(RenderMode::cinematic);
  const View view{.size = {80, 80}};
  const Image before = studio().draw(scene, view);
  scene.cinematic.exposure = 1;
  scene.render.background = Color(0.3F);
  studio().renderer->set(scene, view);
  EXPECT_TRUE(studio().renderer->status().finished);
  EXPECT_GT(max_difference(studio().draw(scene, view), before), 20);
  scene.crosshair.z = 7;
  studio().renderer->set(scene, view);
  EXPECT_FALSE(studio().renderer->status().finished);
  EXPECT_EQ(studio().renderer->status().quality, 3);
}

TEST(VolumeRenderer, KeepsNothingStaleWhenAParameterMoves) {
  Studio fresh;
  const VolumeScene base = busy_scene(RenderMode::shaded);
  const View view{.size = {48, 48}};
  VolumeScene scene = base;
  for (const Param& param : parameters(scene)) {
    const Value before = param.get();
    const auto* number = std::get_if<double>(&before);
    if (!number || param.info.name.starts_with("cinematic.")) continue;
    studio().draw(scene, view);
    param.set(std::lerp(*number, param.info.range.max, 0.2));
    fresh.draw({}, view);
    EXPECT_EQ(max_difference(studio().draw(scene, view), fresh.draw(scene, view)), 0) << param.info.name;
    param.set(before);
  }
}

TEST(VolumeRenderer, GivesTrueAlpha) {
  for (const RenderMode mode : {RenderMode::shaded, RenderMode::glass, RenderMode::cinematic}) {
    VolumeScene scene = busy_scene(mode);
    scene.view.layout = Layout::volume;
    scene.render.density = 0.05;
    scene.render.background = {0.1F, 0.3F, 0.9F};
    Image over = studio().draw(scene, {.size = {64, 64}, .transparent = true});
    EXPECT_GT(find_pixels(over, [](glm::ivec4 p) { return p.a > 10 && p.a < 245; }).size(), 100U);
    for (glm::u8vec4& p : over.pixels)
      p = {glm::mix(scene.render.background * 255.0F, glm::vec3(p), p.a / 255.0F) + 0.5F, 255};
    EXPECT_LE(max_difference(over, studio().draw(scene, {.size = {64, 64}})), 1);
  }
}

TEST(VolumeRenderer, PlaysTheFramesOfASeries) {
  VolumeHeader header = centered_grid({8, 8, 8}, 4, VoxelType::uint8);
  header.frames = 2;
  std::vector<std::byte> voxels(2 * header.frame_bytes());
  std::fill(voxels.begin() + 512, voxels.end(), std::byte{100});
  VolumeScene scene = bare_scene({scalar_layer(centered_grid({1, 1, 1}, 1), lumps)});
  scene.layers[0].volume = std::make_shared<Volume>(header, voxels);
  EXPECT_FALSE(is_lit(studio().draw(scene, {.size = {9, 9}}).at(4, 4)));
  scene.layers[0].frame = 1;
  EXPECT_TRUE(is_lit(studio().draw(scene, {.size = {9, 9}}).at(4, 4)));
}

TEST(LargeVolume, IsSplitAcrossBuffersAndOnlyThenReduced) {
  VolumeScene scene = bare_scene({scalar_layer(centered_grid({64, 64, 64}, 1, VoxelType::float64), lumps)});
  scene.view.layout = Layout::grid;
  scene.render.adaptive = false;
  const View view{.size = {48, 48}};
  const Image expected = studio().draw(scene, view);

  Device device = test_device();
  device.max_allocation_bytes = 300'000;
  Studio split(device);
  EXPECT_EQ(max_difference(split.draw(scene, view), expected), 0);
  EXPECT_TRUE(split.renderer->status().notices.empty());

  device.max_allocation_bytes = 60'000;
  Studio reduced(device);
  EXPECT_LT(rms_difference(reduced.draw(scene, view), expected, 2), 8);
  EXPECT_THAT(reduced.renderer->status().notices, testing::ElementsAre(testing::HasSubstr("reduced to 1/2")));
}

TEST(Images, GiveThePictureThatBuffersGive) {
  Device device = test_device();
  if (!device.has_images) GTEST_SKIP() << "The device has no images";
  device.is_cpu = false;
  Studio images(device);
  device = test_device();
  device.has_images = false;
  Studio buffers(device);
  for (const VoxelType type : {VoxelType::uint8, VoxelType::int16, VoxelType::uint16, VoxelType::float32}) {
    const VolumeScene scene = bare_scene({scalar_layer(centered_grid({40, 40, 40}, 1.5, type), lumps)});
    const Image expected = buffers.draw(scene, {.size = {48, 48}});
    EXPECT_GT(find_pixels(expected, is_lit).size(), 200U);
    EXPECT_LT(rms_difference(images.draw(scene, {.size = {48, 48}}), expected), 0.5);
  }
}

}  // namespace
}  // namespace vf::test
