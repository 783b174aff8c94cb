#include "volume/first_view.hpp"

#include <glm/geometric.hpp>

#include "volume/camera.hpp"
#include "volume/studio.hpp"

namespace vf::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

VolumeHeader small_grid() { return centered_grid({15, 15, 15}, 2); }
Layer ball_layer() {
  return scalar_layer(small_grid(), [](glm::dvec3 p) { return glm::length(p) < 12 ? 100 : 0; });
}
Layer peaked_map() {
  return statistic_layer(small_grid(),
                         [](glm::dvec3 p) { return std::max(8 - glm::distance(p, {-6, 4, 2}), 0.5); });
}

TEST(FirstView, IsOfSlicesWhereThreeDimensionsWouldShowLittle) {
  EXPECT_EQ(make_volume_scene({ball_layer()}).view.layout, Layout::volume);
  EXPECT_EQ(make_volume_scene({scalar_layer(small_grid(), [](glm::dvec3) { return 80; })}).view.layout,
            Layout::grid);
  const VolumeScene map = make_volume_scene({peaked_map()});
  EXPECT_EQ(map.view.layout, Layout::grid);
  EXPECT_EQ(map.crosshair, glm::dvec3(-6, 4, 2));
}

TEST(FirstView, KeepsAnAtlasFromHidingAMap) {
  const Layer atlas = label_layer(small_grid(), [](glm::dvec3) { return 2; });
  EXPECT_FALSE(make_volume_scene({ball_layer(), atlas}).layers[1].outline);
  VolumeScene scene = make_volume_scene({ball_layer(), peaked_map(), atlas});
  EXPECT_TRUE(scene.layers[2].outline);
  scene.view.layout = Layout::volume;
  const View view{.size = {32, 32}, .quality = 1};
  const Image with_atlas = studio().draw(scene, view);
  scene.layers[2].visible = false;
  EXPECT_EQ(max_difference(with_atlas, studio().draw(scene, view)), 0);
}

TEST(FirstView, SaysWhyALayerIsNotSeen) {
  const auto notices = [](const Layer& overlay) {
    return layer_notices(bare_scene({ball_layer(), overlay}));
  };
  Layer map = peaked_map();
  EXPECT_THAT(notices(map), ElementsAre());
  VolumeHeader unoriented = small_grid();
  unoriented.affine_source = AffineSource::none;
  EXPECT_THAT(notices(scalar_layer(unoriented, lumps)), ElementsAre(HasSubstr("may be swapped")));
  map.positive.threshold = 9;
  EXPECT_THAT(notices(map), ElementsAre(HasSubstr("Layer 1 has no voxel past its thresholds")));
  EXPECT_THAT(notices(scalar_layer(small_grid(), [](glm::dvec3) { return 0; })),
              ElementsAre(HasSubstr("zeros")));
  VolumeHeader elsewhere = small_grid();
  elsewhere.voxel_to_world[3].y += 100;
  EXPECT_THAT(notices(scalar_layer(elsewhere, [](glm::dvec3) { return 50; })),
              ElementsAre(HasSubstr("outside")));
}

TEST(Panes, ThatAreMagnifiedFollowTheCrosshairOutOfSight) {
  VolumeScene scene = bare_scene({ball_layer()});
  scene.view.layout = Layout::axial;
  scene.slices.zoom = 4;
  scene.crosshair = {1, 0, 10};
  reveal_crosshair(scene, {100, 100});
  EXPECT_EQ(scene.slices.pan, glm::dvec3(0));
  scene.crosshair = {10, 0, 0};
  reveal_crosshair(scene, {100, 100});
  EXPECT_EQ(layout_panes(scene, {100, 100})[0].center, scene.crosshair);
}

TEST(TransparentSlice, LeavesOutNoisyAirAndKeepsWhatIsDarkWithin) {
  const auto shell = [](glm::dvec3 p) { return std::abs(glm::length(p) - 8) < 3 ? 80 : 5; };
  VolumeScene scene = bare_scene({scalar_layer(small_grid(), shell)});
  scene.view.layout = Layout::axial;
  const Image picture = studio().draw(scene, {.size = {33, 33}, .transparent = true});
  EXPECT_EQ(picture.at(3, 16).a, 0);
  EXPECT_EQ(picture.at(16, 16).a, 255);
}

TEST(Cut, ShowsTheContrastOfASlice) {
  Layer halves = scalar_layer(small_grid(), [](glm::dvec3 p) { return p.x < 0 ? 45 : 90; });
  halves.transfer = {even_gradient("gray", {Color(0), Color(1)}), {{0, 0.9}}};
  VolumeScene scene = bare_scene({halves});
  look_from(scene.camera, StandardView::anterior);
  scene.clip.planes[0].depth = 0.5;
  for (const bool adaptive : {true, false}) {
    scene.render.adaptive = adaptive;
    const Image picture = studio().draw(scene, {.size = {40, 40}});
    EXPECT_NEAR(1.0 * picture.at(12, 20).g / picture.at(28, 20).g, 2, 0.05);
  }
}

}  // namespace
}  // namespace vf::test
