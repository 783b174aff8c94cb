#include "volume/studio.hpp"

#include <glm/geometric.hpp>

namespace vf::test {
namespace {

/// The axial slice through the origin at five pixels a millimetre, in a picture of this size.
constexpr glm::ivec2 slice_size(110, 110);
Image draw_slice(std::vector<Layer> layers, VoxelFilter filter = VoxelFilter::linear) {
  VolumeScene scene = bare_scene(std::move(layers));
  scene.view.layout = Layout::axial;
  scene.render.sampling = filter;
  return studio().draw(scene, {.size = slice_size, .transparent = true});
}

VolumeHeader slice_grid(VoxelType type = VoxelType::float32) { return centered_grid({10, 10, 3}, 2, type); }

Layer gray_layer(const VolumeHeader& header, const Field& field) {
  Layer layer = scalar_layer(header, field);
  layer.transfer.colors = even_gradient("gray", {Color(0), Color(1)});
  return layer;
}

TEST(Statistic, ClustersDoNotErodeNextToNaNOrZero) {
  for (const double outside : {0.0, std::nan("")}) {
    const Layer map = statistic_layer(slice_grid(), [&](glm::dvec3 p) {
      return p.z != 0 || std::abs(p.y) > 2 ? outside : p.x == 5 ? 3.01 : p.x < -4 ? -4 : outside;
    });
    for (const VoxelFilter filter : {VoxelFilter::nearest, VoxelFilter::linear, VoxelFilter::cubic}) {
      const Image picture = draw_slice({map}, filter);
      EXPECT_EQ(find_pixels(picture, is_red).size(), 2 * 100U);  // A voxel is 10 by 10 pixels.
      EXPECT_EQ(find_pixels(picture, [](glm::ivec4 p) { return p.b == 255; }).size(), 6 * 100U);
    }
  }
}

TEST(Statistic, HidesSmallClustersAndUnwantedTails) {
  Layer map = statistic_layer(slice_grid(), [](glm::dvec3 p) {
    return p == glm::dvec3(5, 1, 0) ? 4 : p.x < -6 ? 4 : p.x > 8 ? -4 : 0;
  });
  const auto is_colored = [](glm::ivec4 p) { return p.r != p.b; };
  EXPECT_EQ(find_pixels(draw_slice({map}), is_colored).size(), 3100U);
  map.min_cluster = 2;
  EXPECT_EQ(find_pixels(draw_slice({map}), is_colored).size(), 3000U);
  map.negative.shown = false;
  EXPECT_EQ(find_pixels(draw_slice({map}), is_colored).size(), 2000U);
  EXPECT_EQ(find_pixels(draw_slice({map}), is_lit).size(), 3000U)
      << "a map on its own shows its extent in grey";
}

TEST(Statistic, ShowsThroughTheUnderlayAndInEveryMode) {
  const VolumeHeader grid = centered_grid({24, 24, 24}, 2);
  VolumeScene scene =
      bare_scene({scalar_layer(grid, [](glm::dvec3 p) { return glm::length(p) < 20 ? 100 : 0; }),
                  statistic_layer(grid, [](glm::dvec3 p) { return glm::length(p) < 12 ? 5 : 0; })});
  const auto redness = [&] {
    const glm::ivec4 middle = studio().draw(scene, {.size = {15, 15}, .quality = 16}).at(7, 7);
    return middle.r - middle.g;
  };
  scene.light.color = Color(1);
  EXPECT_GT(redness(), 50);
  scene.render.show_through = 0;
  EXPECT_LE(redness(), 1);
  scene.clip.planes[0] = {0.6, scene.camera.azimuth, scene.camera.elevation};
  scene.clip.overlays = false;
  for (int mode = 0; mode <= static_cast<int>(RenderMode::cinematic); ++mode) {
    scene.render.mode = static_cast<RenderMode>(mode);
    EXPECT_GT(redness(), 50) << mode;
  }
}

TEST(Labels, ShowOnlyTheirOwnColours) {
  Layer atlas = label_layer(slice_grid(VoxelType::int16), [](glm::dvec3 p) {
    return p.x < -6 ? 0 : p.x < p.y ? 1 : 3;
  });
  VolumeScene scene = bare_scene({atlas});
  scene.light.specular = 0;
  for (const Layout layout : {Layout::axial, Layout::volume}) {
    scene.view.layout = layout;
    const Image picture = studio().draw(scene, {.size = {48, 48}});
    EXPECT_GT(find_pixels(picture, is_red).size(), 20U);
    EXPECT_TRUE(
        find_pixels(picture, [](glm::ivec4 p) { return p.g > 0; }).empty());  // 2 lies between 1 and 3.
  }
  const size_t filled = find_pixels(draw_slice({atlas}), is_red).size();
  atlas.outline = true;
  EXPECT_THAT(find_pixels(draw_slice({atlas}), is_red).size(),
              testing::AllOf(testing::Gt(200U), testing::Lt(filled / 5)));
  atlas.labels[1].shown = false;
  EXPECT_TRUE(find_pixels(draw_slice({atlas}), is_red).empty());
}

TEST(Labels, ThatAreBuriedShowAtTheirStartingOpacity) {
  const VolumeHeader grid = centered_grid({24, 24, 24}, 2);
  Layer atlas = label_layer(grid, [](glm::dvec3 p) { return glm::length(p - glm::dvec3(0, 12, 0)) < 4; });
  atlas.opacity = 0.6;
  VolumeScene scene =
      bare_scene({scalar_layer(grid, [](glm::dvec3 p) { return glm::length(p) < 20 ? 100 : 0; }), atlas});
  scene.camera.azimuth = scene.camera.elevation = 0;
  const glm::ivec4 middle = studio().draw(scene, {.size = {15, 15}}).at(7, 7);
  EXPECT_GT(middle.r - middle.g, 80);
}

TEST(Labels, ThatAFloatCannotTellApartStayApart) {
  Layer atlas = label_layer(slice_grid(VoxelType::int32), [](glm::dvec3 p) { return 484682470 + (p.x > 0); });
  atlas.labels = {{484682470, {"Red", {1, 0, 0}}}, {484682471, {"Blue", {0, 0, 1}}}};
  EXPECT_EQ(find_pixels(draw_slice({atlas}), is_red).size(), 5000U);
}

TEST(Voxels, OfEveryTypeGiveOnePicture) {
  const auto picture = [](VoxelType type) {
    VolumeHeader header = centered_grid({16, 16, 16}, 4, type);
    if (!is_color(type)) header.slope = 0.5, header.intercept = type == VoxelType::int8 ? 50 : -8;
    if (is_complex(type)) header.intercept = 0;
    VolumeScene scene = bare_scene({gray_layer(header, lumps)});
    scene.view.layout = Layout::grid;
    scene.render.sampling = VoxelFilter::cubic;
    scene.light.smoothing = scene.light.occlusion = 0;
    return studio().draw(scene, {.size = {48, 48}});
  };
  const Image expected = picture(VoxelType::float64);
  EXPECT_GT(find_pixels(expected, is_lit).size(), 300U);
  for (int type = 0; type <= static_cast<int>(VoxelType::rgba8); ++type) {
    EXPECT_LE(max_difference(picture(static_cast<VoxelType>(type)), expected), 2) << type;
  }
}

TEST(Voxels, KeepTheirPrecisionInANarrowWindow) {
  Layer layer = gray_layer(slice_grid(VoxelType::uint16), [](glm::dvec3 p) {
    return p.x > 0 ? 60003 : p.y > 0 ? 60001 : 0;
  });
  layer.window = {60000, 60004};
  const Image picture = draw_slice({layer});
  EXPECT_NEAR(picture.at(90, 20).g, 191, 1);
  EXPECT_NEAR(picture.at(20, 20).g, 64, 1);
}

TEST(Voxels, ThatAreNaNAreInvisibleAndLeaveTheirNeighboursWhole) {
  Layer layer = gray_layer(centered_grid({10, 10, 10}, 2), [](glm::dvec3 p) {
    return p.x < 0 ? NAN : p.y > 0 ? INFINITY : 50;
  });
  layer.transfer.opacity = {{0, 0.9}};
  EXPECT_EQ(find_pixels(draw_slice({layer}), is_lit).size(), 5000U);
  VolumeScene scene = bare_scene({layer});
  scene.camera = {.azimuth = 180, .elevation = 90, .zoom = 2, .orthographic = true};
  const Image picture = studio().draw(scene, {.size = {20, 20}, .transparent = true});
  EXPECT_EQ(find_pixels(picture, [](glm::ivec4 p) { return p.a == 255 && is_lit(p); }).size(), 200U);
  EXPECT_EQ(find_pixels(picture, [](glm::ivec4 p) { return p.a == 0; }).size(), 200U);
}

TEST(Voxels, OfColourKeepIt) {
  Layer layer = scalar_layer(slice_grid(VoxelType::rgba8), [](glm::dvec3) { return 200; });
  layer.kind = LayerKind::rgb;
  layer.window = {0, 255};
  EXPECT_EQ(draw_slice({layer}).at(50, 50), glm::u8vec4(200, 0, 0, 255));
  EXPECT_TRUE(is_red(studio().draw(bare_scene({layer}), {.size = {9, 9}}).at(4, 4)));
}

TEST(Filters, FollowAParabolaEachInItsOwnWay) {
  const Layer layer = gray_layer(slice_grid(), [](glm::dvec3 p) { return 8 * p.x * p.x; });
  const auto value = [&](VoxelFilter filter) {
    return draw_slice({layer}, filter).at(65, 50).g / 2.55;
  };  // x = 2.1
  EXPECT_NEAR(value(VoxelFilter::nearest), 72, 0.4);
  EXPECT_NEAR(value(VoxelFilter::linear), 8 + 64 * 0.55, 0.4);
  EXPECT_NEAR(value(VoxelFilter::cubic), 8 * 2.1 * 2.1, 0.4);
}

TEST(ColorBar, RunsFromTheWindowsStartToItsEndBetweenNumbers) {
  VolumeScene scene = bare_scene({scalar_layer(slice_grid(), [](glm::dvec3) { return NAN; })});
  scene.layers[0].transfer.colors = even_gradient("", {Color(1, 0, 0), Color(0, 0, 1)});
  scene.layers[0].color_bar = true;
  const Image picture = studio().draw(scene, {.size = {200, 120}});
  const glm::dvec2 red = centroid(find_pixels(picture, is_red));
  EXPECT_LT(red.x, 60);
  EXPECT_GT(red.y, legend_area(scene, picture.size).origin.y);
  const auto numbers = [](const Image& image) {
    return find_pixels(image, [](glm::ivec4 p) { return p.g > 150; });
  };
  scene.layers[0].window = {0, 7000};
  EXPECT_NE(numbers(picture), numbers(studio().draw(scene, {.size = {200, 120}})));
}

TEST(RegionNames, AreWrittenOnTheirRegions) {
  VolumeScene scene = bare_scene(
      {label_layer(centered_grid({10, 10, 10}, 2), [](glm::dvec3 p) { return p.x > 0 && p.y > 0; })});
  scene.view.names = true;
  scene.light.specular = 0;
  scene.camera = {.azimuth = 180, .elevation = 90, .orthographic = true};
  for (const Layout layout : {Layout::axial, Layout::volume}) {
    scene.view.layout = layout;
    const Image picture = studio().draw(scene, {.size = {96, 96}});
    const glm::dvec2 text = centroid(find_pixels(picture, [](glm::ivec4 p) { return p.b > 100; }));
    EXPECT_LT(glm::distance(text, layout_panes(scene, picture.size)[0].to_pixel({5, 5, 0}).value()), 4);
  }
}

}  // namespace
}  // namespace vf::test
