#include <algorithm>

#include "volume/studio.hpp"

namespace vf::test {
namespace {

TEST(Ruler, IsDrawnOnlyOnASliceThatHoldsBothEnds) {
  VolumeScene scene =
      bare_scene({scalar_layer(centered_grid({15, 15, 15}, 2), [](glm::dvec3) { return 0; })});
  scene.layers[0].visible = false;
  scene.ruler = {.shown = true, .start = {-9, 12, 0}};
  EXPECT_EQ(ruler_text(scene), "15.0 mm");
  const View view{.size = {120, 120}};
  scene.view.layout = Layout::axial;
  const Image image = studio().draw(scene, view);
  for (const glm::dvec3 end : {scene.ruler.start, scene.crosshair}) {
    const glm::ivec2 pixel = layout_panes(scene, view.size).at(0).to_pixel(end).value_or(glm::dvec2(0));
    EXPECT_TRUE(is_lit(image.at(pixel.x, pixel.y)));
  }
  scene.view.layout = Layout::coronal;
  EXPECT_THAT(find_pixels(studio().draw(scene, view), is_lit), testing::IsEmpty());
}

TEST(ColorBar, ShowsOneColourForAThresholdPastTheMaximum) {
  Layer map = statistic_layer(centered_grid({5, 5, 5}, 2), [](glm::dvec3) { return 0; });
  map.color_bar = true;
  map.negative.shown = false;
  map.positive = {.threshold = 9, .maximum = 6, .colors = even_gradient("", {{1, 0, 0}, {0, 0, 1}})};
  VolumeScene scene = bare_scene({map});
  scene.view.layout = Layout::axial;
  const Image image = studio().draw(scene, {.size = {200, 120}});
  EXPECT_THAT(find_pixels(image, is_red), testing::IsEmpty());
  EXPECT_GT(std::ranges::count(image.pixels, glm::u8vec4(0, 0, 255, 255)), 500);
}

TEST(ColorBar, MakesRoomForATitleOfAnyLength) {
  Layer map = statistic_layer(centered_grid({5, 5, 5}, 2), [](glm::dvec3) { return 0; });
  map.color_bar = true;
  map.negative.shown = false;
  VolumeScene scene = bare_scene({map});
  scene.view.layout = Layout::axial;
  const auto bar = [&] { return find_pixels(studio().draw(scene, {.size = {200, 120}}), is_red); };
  const std::vector<glm::dvec2> whole = bar();
  scene.layers[0].title = std::string(100'000, 'z');
  const std::vector<glm::dvec2> titled = bar();
  EXPECT_GT(centroid(titled).x, centroid(whole).x + 40);
  EXPECT_GT(titled.size(), whole.size() / 4);
}

}  // namespace
}  // namespace vf::test
