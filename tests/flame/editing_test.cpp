#include "flame/editing.hpp"

#include <rapidcheck.h>

#include <glm/geometric.hpp>
#include <set>

#include "flame/framing.hpp"
#include "flame/handles.hpp"
#include "flames.hpp"

namespace vf::test {
namespace {

MATCHER_P2(IsAt, x, y, "") { return glm::distance(arg, glm::dvec2(x, y)) < 1e-9; }

TEST(Editing, XaosStaysWithItsPairOfXforms) {
  EXPECT_TRUE(rc::check([] {
    // Each xform is known by its weight, and a new one has 0.5.
    const auto expected = [](const Xform& from, const Xform& to) {
      return from.weight < 1 || to.weight < 1 ? 1 : 10 * from.weight + to.weight;
    };
    Flame flame;
    for (int i = 1; i <= 4; ++i)
      flame.xforms.push_back(
          {.weight = 1.0 * i, .xaos = {10.0 * i + 1, 10.0 * i + 2, 10.0 * i + 3, 10.0 * i + 4, 7}});
    for (int step = 0; step < 8 && !flame.xforms.empty(); ++step) {
      const auto any = [](size_t count) {
        return *rc::gen::resize(100, rc::gen::inRange(0, static_cast<int>(count)));
      };
      const XformPlace place{any(flame.xforms.size())};
      const double weight = flame.xforms[place.index].weight;
      const int edit = any(4);
      if (edit == 0) add_xform(flame, false);
      if (edit == 1) remove_xform(flame, place);
      if (edit == 2) RC_ASSERT(find_xform(flame, duplicate_xform(flame, place))->weight == weight);
      if (edit == 3)
        RC_ASSERT(find_xform(flame, move_xform(flame, place, any(flame.xforms.size())))->weight == weight);
      for (const Xform& from : flame.xforms) {
        for (size_t to = 0; to < flame.xforms.size(); ++to)
          RC_ASSERT(xaos_to(from, to) == expected(from, flame.xforms[to]));
      }
    }
  }));
}

TEST(Editing, ALinkedXformFollowsOnlyItsOwnAndGoesWhereThatWent) {
  Flame flame = flame_of("", "chaos='2 3' opacity='0.5'", "<xform weight='1'/>");
  EXPECT_EQ(add_linked_xform(flame, 0).index, 2);
  EXPECT_THAT(flame.xforms[0].xaos, testing::ElementsAre(0, 0));
  EXPECT_THAT(flame.xforms[1].xaos, testing::ElementsAre(1, 1, 0));
  EXPECT_THAT(flame.xforms[2].xaos, testing::ElementsAre(2, 3, 0));
  EXPECT_EQ(flame.xforms[0].opacity, 0);
  EXPECT_EQ(flame.xforms[2].opacity, 0.5);
}

TEST(Editing, AVariationReplacesALoneLinearAndIsNeverThereTwice) {
  Flame flame;
  Xform& xform = *find_xform(flame, add_xform(flame, false));
  const VariationType& julian = *catalogue()->find("julian");
  add_variation(xform, new_variation(julian, Stage::pre));
  EXPECT_EQ(xform.variations.size(), 2);
  xform.variations.pop_back();
  for (int i = 0; i < 2; ++i) add_variation(xform, new_variation(julian));
  EXPECT_THAT(xform.variations, testing::ElementsAre(new_variation(julian)));
}

TEST(Editing, ThePictureFollowsTheMouse) {
  for (const bool y_up : {false, true}) {
    Flame flame{.camera = {.center = {1, 2}, .zoom = 0.5, .rotate = 33, .y_up = y_up}};
    const glm::ivec2 size(400, 300);
    const glm::dvec2 point = inverse(plane_to_pixels(flame, size))({250, 150});
    const auto shown = [&] { return plane_to_pixels(flame, size)(point); };
    zoom_camera(flame, size, {250, 150}, 3);
    EXPECT_THAT(shown(), IsAt(250, 150));
    EXPECT_EQ(flame.camera.scale, 600);
    turn_camera(flame, size, {300, 150}, {200, 200});
    EXPECT_THAT(shown(), IsAt(200, 200));
    pan_camera(flame, size, {-7, 11});
    EXPECT_THAT(shown(), IsAt(193, 211));
  }
}

TEST(Editing, FlamesComeAndGoWithoutLosingEdits) {
  FlameScene scene = scene_of("<flame name='a'></flame><flame name='b'></flame>");
  scene.flame.name = "edited";
  insert_flame(scene, {.name = "new"});
  EXPECT_EQ(scene.index, 1);
  remove_flame(scene);
  EXPECT_EQ(scene.flame.name, "b");
  for (int i = 0; i < 2; ++i) remove_flame(scene);
  EXPECT_EQ(scene_of(flames_to_xml(scene)).flame.name, "edited");
}

TEST(Editing, CurvePointsStayInOrder) {
  ToneCurve curve{{0, 0}, {1, 1}};
  EXPECT_EQ(add_curve_point(curve, {0.5, 0.2}), 1);
  EXPECT_EQ(add_curve_point(curve, {1, 0.2}), 2);
  move_curve_point(curve, 0, {0.9, 0.1});
  EXPECT_THAT(curve, testing::ElementsAre(IsAt(0.495, 0.1), IsAt(0.5, 0.2), IsAt(1, 1)));
}

TEST(Handles, MoveSkewScaleAndTurn) {
  const Affine map{{2, 0}, {0, 1}, {1, 1}};
  EXPECT_EQ(dragged(map, Handle::origin, {1.5, 1.25}, {2.5, 1}, false), (Affine{{2, 0}, {0, 1}, {2, 0.75}}));
  EXPECT_EQ(dragged(map, Handle::y, {1, 2}, {1.5, 2}, false), (Affine{{2, 0}, {0.5, 1}, {1, 1}}));
  EXPECT_EQ(dragged(map, Handle::scale, {2, 1}, {1, 3}, false), (Affine{{4, 0}, {0, 2}, {1, 1}}));
  const Affine quarter = dragged(map, Handle::turn, {2, 1}, {1, 5}, false);
  EXPECT_THAT(quarter.x, IsAt(0, 2));
  EXPECT_THAT(quarter.y, IsAt(-1, 0));
}

TEST(Handles, SnapToRoundNumbers) {
  EXPECT_EQ(dragged({}, Handle::origin, {0, 0}, {0.27, -0.04}, true).origin, glm::dvec2(0.3, 0));
  EXPECT_THAT(dragged({}, Handle::turn, {1, 0}, {1, 0.55}, true).x, IsAt(std::sqrt(0.75), 0.5));
  EXPECT_THAT(dragged({}, Handle::scale, {1, 0}, {0.52, 0}, true).y, IsAt(0, 0.5));
}

TEST(Handles, AreFoundNearTheirPointsAndInside) {
  const Affine shown{{100, 0}, {0, 100}, {10, 10}};
  EXPECT_EQ(handle_at(shown, {113, 12}, 8), Handle::x);
  EXPECT_EQ(handle_at(shown, {35, 35}, 8), Handle::origin);
  EXPECT_EQ(handle_at(shown, {150, 150}, 8), std::nullopt);
}

TEST(FlameParameters, HaveDistinctNamesAndReachTheFlame) {
  FlameScene scene = scene_of(
      R"(<flame><xform julian="1" julian#1#="2" pre_julian="3"/><xform/><finalxform curl="1"/></flame>)");
  const ParamList list = parameters(scene);
  std::set<std::string> names;
  for (const Param& param : list) {
    EXPECT_TRUE(names.insert(param.info.name).second) << param.info.name;
    EXPECT_FALSE(param.info.help.empty()) << param.info.name;
  }
  const auto set = [&](const char* name, const char* text) {
    find_param(list, name).set(parse_value(find_param(list, name), text));
  };
  set("xform.0.julian#1.power", "5");
  set("xform.1.xaos.0", "0");
  set("final.0.post.origin", "1,2");
  set("sampling.filter_shape", "Mitchell");
  EXPECT_EQ(scene.flame.xforms[0].variations[1].values.at("power"), 5);
  EXPECT_THAT(scene.flame.xforms[1].xaos, testing::ElementsAre(0));
  EXPECT_EQ(scene.flame.finals[0].post.origin, glm::dvec2(1, 2));
  EXPECT_EQ(scene.flame.sampling.filter_shape, FilterShape::mitchell);
}

TEST(FlameParameters, RotationMovesTheColoursRound) {
  const FlamePalette palette{.gradient = even_gradient("", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}}),
                             .entries = 4,
                             .rotation = -0.25};
  EXPECT_EQ(palette_colors(palette).at(3, 0), glm::vec4(1, 0, 0, 1));
}

TEST(Editing, AMovedFlameTakesItsEditsAlong) {
  FlameScene scene = scene_of("<flame name='a'><xform/></flame><flame name='b'><xform/></flame>");
  paste_xform(scene.flame, flame_of("", "name='pasted' chaos='0'").xforms.at(0), false);
  move_flame(scene, 1);
  move_flame(scene, 1);
  select_flame(scene, 0);
  EXPECT_EQ(scene.flame.name, "b");
  EXPECT_EQ(scene.library.at(1)->xforms.at(1).name, "pasted");
  EXPECT_TRUE(scene.library.at(1)->xforms.at(1).xaos.empty());
}

}  // namespace
}  // namespace vf::test
