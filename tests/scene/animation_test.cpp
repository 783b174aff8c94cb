#include "scene/animation.hpp"

#include <glm/geometric.hpp>
#include <numeric>

#include "core/image_file.hpp"
#include "flame/morph.hpp"
#include "scene/samples.hpp"
#include "scene/scene_renderer.hpp"

namespace vf::test {
namespace {

const Flame& flame_of(const Scene& scene) { return std::get<FlameScene>(scene).flame; }

TEST(Animations, ALoopsFrameNIsItsFrame0BlurIncluded) {
  const Scene scene = parse_flames(sample_flame(""), "a.flame");
  const Animation loop{.seconds = 0.7, .moments = 4};
  const Scene first = scene_at_frame(scene, loop, 0);
  EXPECT_EQ(std::get<FlameScene>(first).exposure.size(), 4U);
  EXPECT_TRUE(scene_at_frame(scene, loop, frame_count(loop)) == first);
  EXPECT_FALSE(scene_at_frame(scene, loop, frame_count(loop) - 1) == first);
  EXPECT_TRUE(flame_of(first) == flame_of(scene));
}

TEST(Animations, KeysGlideOrSwitchAndHoldAtTheEnds) {
  const Scene scene = parse_flames(sample_flame(""), "a.flame");
  Animation keyed;
  set_key(keyed, "tone.gamma", {3, 4.0});
  set_key(keyed, "tone.gamma", {1, 2.0});
  set_key(keyed, "camera.scale", {1, 10.0});
  set_key(keyed, "camera.scale", {3, 1000.0});
  set_key(keyed, "camera.y_up", {0, false});
  set_key(keyed, "camera.y_up", {2.5, true});
  set_key(keyed, "xform.99.color", {0, 0.5});
  EXPECT_EQ(flame_of(scene_at(scene, keyed, 0)).tone.gamma, 2);
  const Flame middle = flame_of(scene_at(scene, keyed, 2));
  EXPECT_DOUBLE_EQ(middle.tone.gamma, 3);
  EXPECT_DOUBLE_EQ(middle.camera.scale, 100);
  EXPECT_FALSE(middle.camera.y_up);
  EXPECT_TRUE(middle.xforms == flame_of(scene).xforms);
  EXPECT_TRUE(flame_of(scene_at(scene, keyed, 9)).camera.y_up);
}

TEST(Animations, VolumesTurnOrPlayEachFrameOnce) {
  const auto series = std::make_shared<const Volume>(VolumeHeader{.frames = 7}, std::vector<std::byte>(7));
  const Scene scene = VolumeScene{.layers = {{.volume = series}}};
  Animation animation;
  animation.seconds = natural_seconds(scene, animation);
  ASSERT_EQ(frame_count(animation), 7);
  for (int i = 0; i < 7; ++i)
    EXPECT_EQ(std::get<VolumeScene>(scene_at_frame(scene, animation, i)).layers[0].frame, i);
  animation = {.motion = Motion::turntable};
  EXPECT_DOUBLE_EQ(std::get<VolumeScene>(scene_at(scene, animation, 1)).camera.azimuth,
                   OrbitCamera().azimuth + 90);
  EXPECT_TRUE(scene_at_frame(scene, animation, frame_count(animation)) == scene);
}

std::string key_flame(int time, std::string_view attributes, std::string_view xforms) {
  return fmt::format(R"(<flame time="{}" size="160 120" quality="400" supersample="2" {}>{}</flame>)", time,
                     attributes, xforms);
}

/// They differ in xforms, variations, final xform, xaos, palette, camera and tone.
std::string two_keys(std::string_view rules, double last_brightness = 9) {
  return key_flame(0, fmt::format(R"(scale="40" palette="27" rotate="170" temporal_samples="32" {})", rules),
                   R"(
      <xform weight="1" color="0" spherical="1" coefs="0.6 0.3 -0.4 0.7 0.5 0.1" chaos="0.2 1"/>
      <xform weight="2" color="1" symmetry="1" linear="0.7" coefs="0.9 -0.5 0.2 0.4 -0.6 0.3" post="0 1 1 0 0.2 0"/>)") +
         key_flame(
             4,
             fmt::format(
                 R"(scale="55" palette="80" rotate="-150" center="0.2 0" brightness="{}" temporal_samples="32")",
                 last_brightness),
             R"(
      <xform weight="1" color="0.3" linear="0.8" coefs="-0.6 0.1 -0.2 -0.7 0.1 0.4"/>
      <xform weight="1" color="0.8" julian="1" julian_power="3" julian_dist="1" coefs="0.4 0.5 -0.6 0.4 0.6 -0.3"/>
      <xform weight="1" color="0.6" spherical="0.5" coefs="0.5 0.2 0 0.5 0 -0.7"/>
      <finalxform color="0.2" color_speed="0.2" curl="1" curl_c1="0.3" curl_c2="0.1" coefs="1 0.1 0 1 0.2 0"/>)");
}

class Morphs : public testing::Test {
 protected:
  /// The path of what the flam3 program printed, run on the keys.
  fs::path run_flam3(const std::string& program, const std::string& keys, std::vector<std::string> settings) {
    folder.write("keys.flam3", "<flames>" + keys + "</flames>");
    settings.insert(settings.end(), {"nthreads=1", "verbose=0"});
    const Finished ran = run_in(folder.path(), {program}, settings);
    EXPECT_EQ(ran.status, 0) << ran.output;
    return folder.write("printed.flam3", ran.output);
  }

  static void expect_alike(const Flame& ours, const Flame& theirs) {
    constexpr double printed = 2e-4;
    EXPECT_NEAR(std::remainder(ours.camera.rotate - theirs.camera.rotate, 360), 0, 1e-2);
    EXPECT_NEAR(ours.tone.brightness, theirs.tone.brightness, 1e-3);
    EXPECT_NEAR(ours.camera.scale, theirs.camera.scale, 1e-2);
    for (const auto list : {&Flame::xforms, &Flame::finals}) {
      ASSERT_EQ((ours.*list).size(), (theirs.*list).size());
      for (size_t i = 0; i < (ours.*list).size(); ++i) {
        const Xform& a = (ours.*list)[i];
        const Xform& b = (theirs.*list)[i];
        EXPECT_NEAR(a.color, b.color, printed) << i;
        for (const glm::dvec2 p : {glm::dvec2(1, 0), glm::dvec2(0, 1), glm::dvec2(0)}) {
          EXPECT_LT(glm::distance(a.affine(p), b.affine(p)) + glm::distance(a.post(p), b.post(p)), printed)
              << i;
        }
        for (const Variation& wanted : b.variations) {
          const auto found = std::ranges::find(a.variations, wanted.name, &Variation::name);
          ASSERT_NE(found, a.variations.end()) << wanted.name;
          EXPECT_NEAR(found->weight, wanted.weight, printed) << wanted.name;
        }
      }
    }
    const FloatImage our_colors = palette_colors(ours.palette);
    const FloatImage their_colors = palette_colors(theirs.palette);
    const auto close = [](glm::vec4 a, glm::vec4 b) { return glm::distance(a, b) < 0.01; };
    // Between opposite hues either way round is as short.
    EXPECT_GE(std::inner_product(our_colors.pixels.begin(), our_colors.pixels.end(),
                                 their_colors.pixels.begin(), 0, std::plus(), close),
              254);
  }

  TempFolder folder;
};

TEST_F(Morphs, TheMiddleFrameMatchesFlam3Animate) {
  // The brightness stays, since flam3 takes a blurred frame's from its last moment and not from its middle.
  const std::string keys = two_keys("", 4);
  const auto reference = [&](int seed) {
    run_flam3("flam3-animate", keys,
              {"in=keys.flam3", "time=2", "out=middle.png", fmt::format("isaac_seed={}", seed)});
    return read_image(folder / "middle.png");
  };
  const Image theirs = reference(1);
  const double allowed = 1.25 * rms_difference(theirs, reference(2), 4) + 0.5;
  // flam3's moments reach to the very ends of a frame's time; ours are in the middles of equal parts.
  const Animation film{.seconds = 5, .fps = 1, .shutter = 32.0 / 31, .moments = 32};
  Context context(test_device());
  const Scene middle = scene_at_frame(parse_flames(keys, "keys.flam3"), film, 2);
  const double difference =
      rms_difference(draw(context, *make_scene_renderer(context), middle, {.size = {160, 120}}), theirs, 4);
  fmt::print("The morph differs from flam3's by {:.2f}; {:.2f} is allowed.\n", difference, allowed);
  EXPECT_LE(difference, allowed);
}

TEST_F(Morphs, FollowEachOfFlam3sRules) {
  for (const char* rules : {"", R"(interpolation_type="linear" palette_interpolation="rgb")",
                            R"(palette_interpolation="hsv")", R"(palette_interpolation="sweep")"}) {
    SCOPED_TRACE(rules);
    const std::string keys = two_keys(rules);
    const Flame theirs =
        open_flames(run_flam3("flam3-genome", keys, {"animate=keys.flam3", "begin=1", "end=1"})).flame;
    expect_alike(
        flame_of(scene_at_frame(parse_flames(keys, "keys.flam3"), {.seconds = 5, .fps = 1, .shutter = 0}, 1)),
        theirs);
  }
}

TEST_F(Morphs, ASequenceLoopsAndTurnsAsFlam3GenomesDoes) {
  const std::string keys = two_keys("");
  const FlameScene theirs =
      open_flames(run_flam3("flam3-genome", keys, {"sequence=keys.flam3", "nframes=5"}));
  const Scene scene = parse_flames(keys, "keys.flam3");
  for (int frame = 0; frame < 15; ++frame) {
    SCOPED_TRACE(frame);
    expect_alike(flame_of(scene_at_frame(scene, {Motion::sequence, 20, 1, 0}, frame)),
                 flame_at(theirs, frame));
  }
}

}  // namespace
}  // namespace vf::test
