#include <cstring>
#include <glm/geometric.hpp>

#include "core/text.hpp"
#include "window/harness.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

/// Writes a NIfTI-1 file of 24 voxels a side, 2 mm each, with voxel 12, 12, 12 at the origin.
std::string write_cube(const TempFolder& folder, const char* name, int frames,
                       const std::function<float(glm::vec3, int)>& value) {
  std::string bytes(352, '\0');
  const auto put = [&]<class T>(size_t offset, std::initializer_list<T> numbers) {
    std::memcpy(&bytes[offset], numbers.begin(), numbers.size() * sizeof(T));
  };
  put(0, {348});                                                                         // sizeof_hdr
  put(40, std::initializer_list<int16_t>{4, 24, 24, 24, static_cast<int16_t>(frames)});  // dim
  put(70, {int16_t{16}});                                                                // float32
  put(108, {352.0F});                                                                    // vox_offset
  put(254, {int16_t{1}});                                                                // sform_code
  put(280, std::initializer_list<float>{2, 0, 0, -24, 0, 2, 0, -24, 0, 0, 2, -24});
  put(344, {'n', '+', '1'});
  for (int i = 0; i < 24 * 24 * 24 * frames; ++i) {
    const float voxel = value(glm::vec3(i % 24, i / 24 % 24, i / 576 % 24) * 2.0F - 24.0F, i / 13824);
    bytes.append(reinterpret_cast<const char*>(&voxel), sizeof voxel);
  }
  return folder.write(name, bytes).string();
}

/// At the origin, its value is 200 and the frame's number.
std::string write_ball(const TempFolder& folder, int frames = 1) {
  return write_cube(folder, "ball.nii", frames, [](glm::vec3 p, int frame) {
    return glm::length(p) < 20 ? 200 + frame - 3 * glm::length(p) : 0;
  });
}

std::vector<double> numbers_of(const std::string& text) {
  std::vector<double> numbers;
  for (const std::string_view piece : split(text, ",")) numbers.push_back(parse_number(piece).value());
  return numbers;
}

/// A parameter's value, however many panels show it.
std::string shown(App& app, const std::string& name) { return std::string(lines(app.fact(name)).at(0)); }

TEST(VolumeEditor, FollowsTheMouseAndTheKeys) {
  const TempFolder home;
  App app(home, {write_ball(home, 5), "--size", "1000x720", "--set", "render.samples=1", "--set",
                 "render.density=1", "--set", "view.layout=3d"});
  app.settle();
  app.press("l");
  app.click("picture");
  EXPECT_NEAR(numbers_of(shown(app, "crosshair")).at(0), -19, 3) << "a click in 3D lands on the near surface";
  app.drag("picture", {60, 0});
  app.click("Parameters tab");
  EXPECT_GT(numbers_of(app.await("camera.azimuth")).at(0), -85);
  app.press("bracketright");
  app.press("plus");
  app.press("f");
  EXPECT_EQ(app.fact("render.brightness"), "1.1");
  EXPECT_EQ(app.fact("render.density"), "1.2");
  EXPECT_EQ(app.fact("render.sampling"), "nearest");

  app.press("0");
  app.press("4");
  app.click("picture", 4);
  EXPECT_EQ(shown(app, "crosshair"), "0,0,2");
  EXPECT_EQ(app.fact("value0"), "194");
  app.press("Left");
  EXPECT_EQ(app.fact("value0"), "198");
  app.click("Time course", 1, {0.5, 0.5});
  EXPECT_EQ(app.fact("value0"), "196");
  app.press("t");
  app.await("value0", "195");
  app.press("t");
  app.click("picture", 1, {0.3, 0.5});
  EXPECT_LT(numbers_of(shown(app, "crosshair")).at(0), -4) << "the subject's left is on the left";

  const std::vector<double> before = numbers_of(shown(app, "layer0.window"));
  app.drag("picture", {80, 0}, 3);
  const std::vector<double> after = numbers_of(shown(app, "layer0.window"));
  EXPECT_GT(after.at(1) - after.at(0), 1.1 * (before.at(1) - before.at(0)));
  app.press("ctrl+z");
  EXPECT_EQ(numbers_of(shown(app, "layer0.window")), before);

  app.click("Palette tab");
  app.settle();
  const Image picture = app.picture();
  app.click("Transfer function plot", 1, {0.7, 0.8});
  EXPECT_EQ(app.fact("opacity points"), "4");
  app.click("Transfer function plot", 3, {0.7, 0.8});
  EXPECT_EQ(app.fact("opacity points"), "3");
  app.drop(home.write("green.cmap", "0 0 0\n0 1 0\n"));
  EXPECT_GT(max_difference(app.picture(), picture), 100);
}

TEST(VolumeEditor, NamesTheRegionOfAPeak) {
  const TempFolder home;
  const std::string map = write_cube(home, "z.nii", 1, [](glm::vec3 p, int /*frame*/) {
    const auto blob = [&](glm::vec3 centre) { return std::exp(-glm::distance(p, centre) / 8); };
    return std::max(7.5F * blob({10, 4, 0}), 0.5F) - 0.4F - 6.5F * blob({-12, -6, 2});
  });
  const std::string atlas =
      write_cube(home, "atlas.nii", 1, [](glm::vec3 p, int /*frame*/) { return p.x < 0 ? 1 : 2; });
  home.write("atlas.nii.txt", "1 Left_half\n2 Right_half\n");
  App app(home, {write_ball(home), map, "--size", "1000x720", "--set", "render.samples=1", "--set",
                 "view.layout=axial"});
  app.click("Clusters tab");
  app.await("clusters", "2");
  app.drop(atlas);
  app.click("Add as overlay");
  app.await("layers", "3");
  app.press("g");
  EXPECT_EQ(shown(app, "crosshair"), "10,4,0");
  EXPECT_EQ(app.fact("value2"), "Right_half (2)");

  app.enter("Search regions", "left");
  EXPECT_EQ(app.fact("regions listed"), "1");
  app.click("Only these");
  EXPECT_EQ(app.fact("regions shown"), "1");
  app.click("Left_half");
  app.await("value2", "Left_half");

  app.click("z");
  app.click("Cluster 1");
  EXPECT_EQ(shown(app, "crosshair"), "-12,-6,2");
  app.enter("layer1.positive.threshold", "4");
  EXPECT_EQ(app.fact("layer1.negative.threshold"), "4");
  app.enter("layer1.negative.threshold", "9");
  app.await("clusters", "1");
  app.press("m");
  app.press("0");
  app.await("distance", "13.6 mm");
  app.click("layer1.threshold_by");
  app.click("Uncorrected");
  app.await("layer1.negative.threshold", "1.9599");

  // A key of animation follows its layer, and goes with it, so that the scene still opens.
  app.click("layer1.opacity", 3);
  app.click("Key");
  app.click("Layers tab");
  app.click("Move layer down");
  const auto saved_keys = [&](const std::string& name) {
    app.press("ctrl+shift+s");
    app.enter("File name", (home / name).string());
    app.await("title", name);
    const std::string text = read_file(home / name);
    return text.substr(0, text.find("\"parameters\""));
  };
  EXPECT_THAT(saved_keys("moved.voxflame"), HasSubstr("layer2.opacity"));
  app.click("Remove layer");
  app.await("layers", "2");
  EXPECT_THAT(saved_keys("removed.voxflame"), testing::Not(HasSubstr(".opacity")));
  app.click("Header tab");
  EXPECT_THAT(app.await("Size"), HasSubstr("24 × 24 × 24"));
}

}  // namespace
}  // namespace vf::test
