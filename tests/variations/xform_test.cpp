#include <rapidcheck.h>

#include "variations/bench.hpp"

namespace vf::test {
namespace {

Variation variation_of(std::string_view name, double weight = 1, Stage stage = Stage::normal) {
  return xform_of(*built_in_variations().find(name), weight, stage).variations[0];
}

Xform xform_with(std::vector<Variation> variations) {
  Xform xform;
  xform.variations = std::move(variations);
  return xform;
}

Flame flame_of(Dialect dialect, bool preserve_z = false) {
  Flame flame;
  flame.dialect = dialect;
  flame.preserve_z = preserve_z;
  return flame;
}

/// What each xform makes of the point (1, 2, 3) with both colours at 1.
std::vector<Walker> moved_by(const std::vector<std::pair<Xform, Flame>>& cases) {
  std::vector<XformCode> codes;
  codes.reserve(cases.size());
  for (const auto& [xform, flame] : cases) codes.push_back(xform_code(xform, flame, built_in_variations()));
  std::vector<Walker> results;
  for (const auto& result : apply_xforms(codes, {{1, 2, 3, 1, 1, 0, 7}}, Build::quickly))
    results.push_back(result[0]);
  return results;
}

auto is_at(float x, float y, float z) {
  using testing::Field;
  using testing::FloatNear;
  return testing::AllOf(Field("x", &Walker::x, FloatNear(x, 1e-5)),
                        Field("y", &Walker::y, FloatNear(y, 1e-5)),
                        Field("z", &Walker::z, FloatNear(z, 1e-5)));
}

}  // namespace

TEST(XformCode, TextDoesNotDependOnNumbers) {
  const auto& types = built_in_variations().types();
  EXPECT_TRUE(rc::check([&](double weight, double value, double color) {
    const VariationType& type = types[*rc::gen::inRange<size_t>(0, types.size())];
    const Xform plain = xform_of(type, 1, *rc::gen::element(Stage::pre, Stage::normal, Stage::post));
    Xform other = plain;
    other.variations[0].weight = weight;
    for (auto& entry : other.variations[0].values) entry.second = value;
    other.color = other.color_speed = other.direct_color = color;
    other.post.origin = other.affine.x = {value, weight};
    other.localized = true;
    const XformCode a = xform_code(plain, Flame(), built_in_variations());
    const XformCode b = xform_code(other, {}, built_in_variations());
    RC_ASSERT(a.apply == b.apply && a.prepare == b.prepare && a.definitions == b.definitions);
    RC_ASSERT(a.numbers.size() == b.numbers.size());
  }));
}

TEST(XformCode, HoldsOnlyWhatItUses) {
  const XformCode code =
      xform_code(xform_with({variation_of("linear"), {.name = "x; }"}}), {}, built_in_variations());
  EXPECT_THAT(code.definitions,
              testing::ElementsAre(testing::HasSubstr("basics.cl"), testing::HasSubstr("linear.cl")));
  EXPECT_THAT(code.apply, testing::Not(testing::HasSubstr("x; }")));
  EXPECT_FALSE(code.reads_z);
  EXPECT_TRUE(xform_code(xform_with({variation_of("julia3D")}), {}, built_in_variations()).reads_z);
}

TEST(XformCode, StagesRunInOrder) {
  Xform staged = xform_with({variation_of("bi_linear", 2, Stage::post), variation_of("linear", 1),
                             variation_of("bi_linear", 10), variation_of("linear", 3, Stage::pre)});
  staged.affine.origin = {1, -1};
  staged.post.origin = {0.5, 0};
  Xform added = xform_with({variation_of("linear", 1), variation_of("bi_linear", 2, Stage::post)});
  added.variations[1].added = true;
  Xform localized = xform_with({variation_of("linear", 2)});
  localized.affine = {{2, 0}, {0, 4}, {2, 4}};
  localized.localized = true;
  Xform unweighted =
      xform_with({variation_of("linear"), variation_of("log", 0), variation_of("log", 0, Stage::post)});
  unweighted.affine.origin = {-1, -2};
  const Xform only_pre = xform_with({variation_of("linear", 2, Stage::pre)});

  EXPECT_THAT(moved_by({{staged, {}},
                        {added, {}},
                        {localized, {}},
                        {unweighted, {}},
                        {only_pre, {}},
                        {only_pre, flame_of(Dialect::fractorium)}}),
              testing::ElementsAre(is_at(126.5, 72, 0), is_at(5, 4, 0), is_at(3, 5, 0), is_at(0, 0, 0),
                                   is_at(0, 0, 0), is_at(2, 4, 3)));
}

TEST(XformCode, AffinesInZMapEachPlaneAndThenAddAllOrigins) {
  const Affine flat{{2, 0}, {0, 1}, {1, 1}};
  const DepthAffines depth{.yz = {{0, 1}, {-1, 0}, {10, 20}}, .zx = {{1, 1}, {0, 1}, {100, 200}}};
  const Xform before{.affine = flat, .depth = depth, .variations = {variation_of("linear3D")}};
  const Xform after{.post = flat, .post_depth = depth, .variations = {variation_of("linear3D")}};
  EXPECT_THAT(moved_by({{before, {}}, {after, {}}}), testing::Each(is_at(103, 8, 224)));
}

TEST(XformCode, EachProgramHasItsRuleForZ) {
  const Xform linear = xform_with({variation_of("linear", 2)});
  const Xform bent = xform_with({variation_of("bent", 2)});
  Xform flattened = xform_with({variation_of("flatten"), variation_of("linear3D")});
  Xform flattened_after = xform_with({variation_of("linear3D"), variation_of("flatten", 1, Stage::post)});
  flattened_after.variations[1].added = true;

  EXPECT_THAT(moved_by({{linear, flame_of(Dialect::apophysis)},
                        {linear, flame_of(Dialect::apophysis, true)},
                        {bent, flame_of(Dialect::apophysis, true)},
                        {bent, flame_of(Dialect::jwildfire, true)},
                        {xform_with({variation_of("linear3D", 2)}), {}},
                        {xform_with({variation_of("zscale", 2, Stage::pre), variation_of("linear3D")}), {}},
                        {flattened, {}},
                        {flattened_after, flame_of(Dialect::jwildfire)}}),
              testing::ElementsAre(is_at(2, 4, 0), is_at(2, 4, 6), is_at(2, 4, 0), is_at(2, 4, 6),
                                   is_at(2, 4, 6), is_at(1, 2, 6), is_at(1, 2, 0), is_at(1, 2, 0)));
}

TEST(XformCode, JWildfiresRingsOfNoWidthChangeNothing) {
  Xform rings = xform_with({variation_of("rings2")});
  rings.variations[0].values["val"] = 0;
  EXPECT_THAT(moved_by({{rings, flame_of(Dialect::jwildfire)}}), testing::ElementsAre(is_at(1, 2, 0)));
}

TEST(XformCode, ColorsAndHiding) {
  Xform direct = xform_with({variation_of("dc_linear")});
  direct.variations[0].values["offset"] = -1.5;
  direct.color = 0.2;
  direct.color2 = 0.6;
  direct.color_speed = 0.25;
  direct.direct_color = 0.5;
  const Xform cropped = xform_with({variation_of("circlecrop")});

  const auto results = moved_by({{direct, {}}, {cropped, {}}, {cropped, flame_of(Dialect::jwildfire)}});
  EXPECT_FLOAT_EQ(results[0].color, (0.8 + 0.25) / 2);
  EXPECT_FLOAT_EQ(results[0].color2, 0.9);
  EXPECT_FLOAT_EQ(results[2].color, (1 + 0.5 / 256) / 2);  // JWildfire's 0 is the middle of the first entry.
  EXPECT_EQ(results[1].hidden, 0);
  EXPECT_EQ(results[2].hidden, 1);
}

}  // namespace vf::test
