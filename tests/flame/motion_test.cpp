#include "flame/motion.hpp"

#include "flame/morph.hpp"
#include "flames.hpp"

namespace vf::test {
namespace {

Flame moving_flame(std::string_view motions) {
  return scene_of(
             fmt::format("<flame name='restless'><xform weight='1' color='0.5' julian='1' julian_power='3' "
                         "curl_c1='0.7'>{}</xform></flame>",
                         motions))
      .flame;
}

TEST(Motion, AddsEachWaveToTheNumbersThatItNames) {
  const Flame flame = moving_flame(
      "<motion motion_frequency='1' motion_function='sin' julian_power='2' color='4' coefs='0 0 0 0 0 1'/>"
      "<motion motion_frequency='3' motion_function='triangle' julian='0.25' curl='0.5'/>"
      "<motion motion_frequency='2' motion_function='hill' weight='2'/>");
  const Xform xform = with_motion(flame, 0.25, *catalogue()).xforms.at(0);
  EXPECT_EQ(xform.variations.at(0).values.at("power"), 5);
  EXPECT_EQ(xform.color, 1);
  EXPECT_EQ(xform.affine, (Affine{.origin = {0, 1}}));
  EXPECT_EQ(xform.variations.at(0).weight, 0.75);
  EXPECT_EQ(xform.variations.at(1).weight, -0.5);
  EXPECT_EQ(xform.variations.at(1).values.at("c1"), 0.7);
  EXPECT_EQ(xform.weight, 3);
  EXPECT_EQ(spin(flame, 0.25, *catalogue()).xforms.at(0).weight, 3);
  EXPECT_EQ(spin(flame, 0, *catalogue()).xforms.at(0).variations.at(0), flame.xforms.at(0).variations.at(0));
}

TEST(Motion, WithAnOffsetATransitionStartsWhereTheLoopEnds) {
  const Flame flame =
      moving_flame("<motion motion_frequency='1' motion_function='sin' motion_offset='0.25' weight='2'/>");
  EXPECT_EQ(spin(flame, 1, *catalogue()).xforms.at(0).weight, 3);
  EXPECT_EQ(transition(flame, flame, 0, *catalogue()).xforms.at(0).weight, 3);
}

TEST(Motion, NamesWhatCannotBeRead) {
  EXPECT_THAT(
      error_of([] { with_motion(moving_flame("<motion motion_function='jig'/>"), 0.5, *catalogue()); }),
      testing::AllOf(testing::HasSubstr("restless"), testing::HasSubstr("jig")));
}

TEST(Morphing, ASmoothPathKeepsTheScaleAboveZero) {
  const Flame near = flame_of("scale='1000' interpolation='smooth'");
  const Flame far = flame_of("scale='2' interpolation='smooth'");
  EXPECT_EQ(morph(std::array{&near, &far, &far, &near}, 1.5, *catalogue()).camera.scale, 1);
}

}  // namespace
}  // namespace vf::test
