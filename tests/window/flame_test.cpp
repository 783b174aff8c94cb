#include "flame/scene.hpp"
#include "window/harness.hpp"

namespace vf::test {
namespace {

fs::path two_flames(const TempFolder& home) {
  return home.write("two.flame",
                    "<flames>" + quick_flame("first") + quick_flame("second", "rotate='90'") + "</flames>");
}

FlameScene saved_flames(App& app, const fs::path& file) {
  app.press("ctrl+s");
  app.settle();
  return open_flames(file);
}

TEST(FlameWindow, TheMouseMovesTheCameraAndTheLibraryChoosesAFlame) {
  const TempFolder home;
  const fs::path file = two_flames(home);
  const Flame before = open_flames(file).flame;
  App app(home, {file});
  const Image first = app.picture();
  app.drag("picture", {40, 0});
  EXPECT_GT(rms_difference(app.picture(), first), 5);
  app.click("picture", 4);
  app.drag("picture", {0, 40}, 3, {0.8, 0.5});
  app.click("flame 1");
  app.await("flame name", "second");
  app.press("ctrl+c");
  app.press("ctrl+v");

  const FlameScene saved = saved_flames(app, file);
  EXPECT_LT(saved.flame.camera.center.x, before.camera.center.x);
  EXPECT_GT(saved.flame.camera.scale, before.camera.scale);
  EXPECT_GT(saved.flame.camera.rotate, 5);
  ASSERT_EQ(saved.library.size(), 3);
  EXPECT_EQ(*saved.library[2], *saved.library[1]);
}

TEST(FlameWindow, XformsAreReshapedAndUndone) {
  const TempFolder home;
  const fs::path file = two_flames(home);
  App app(home, {file, "--size", "1200x700"});
  app.settle();
  app.click("Xforms tab");
  app.click("xform 1");
  const std::string origin = app.await("xform.1.affine.origin");
  app.drag("origin handle", {30, 20});
  EXPECT_NE(app.fact("xform.1.affine.origin"), origin);
  app.press("ctrl+z");
  EXPECT_EQ(app.fact("xform.1.affine.origin"), origin);

  app.press("p");
  app.click("Snap");
  app.drag("x handle", {0, 37});
  app.click("Post affine");
  app.click("Xaos");
  app.enter("xform.1.xaos.0", "0.25");
  app.click("Up");
  app.click("Add variation…");
  app.type("spheri");
  for (const char* key : {"Down", "Down", "Up", "Up", "Up"}) app.press(key);
  app.press("Return");
  app.await("xform.0.spherical", "1");
  app.click("Solo");
  app.await("status", "Only xform 0");

  const Flame saved = saved_flames(app, file).flame;
  const Xform& xform = saved.xforms.at(0);
  EXPECT_GT(xform.post.x.y, 0);
  EXPECT_EQ(xform.post.x.y, std::round(xform.post.x.y * 10) / 10);
  EXPECT_THAT(xform.xaos, testing::ElementsAre(1, 0.25));
  EXPECT_EQ(saved.xforms.at(1).opacity, 1);
}

TEST(FlameWindow, PalettesAreChosenDroppedAndPickedFrom) {
  const TempFolder home;
  const fs::path file = two_flames(home);
  App app(home, {file});
  app.click("Palette tab");
  app.click("Aurora");
  EXPECT_EQ(saved_flames(app, file).flame.palette.gradient.name, "Aurora");
  app.drop(home.write("dusk.map", "0 0 90\n255 0 0\n"));
  EXPECT_EQ(saved_flames(app, file).flame.palette.gradient.name, "dusk");

  app.click("Hue wheel");
  app.click("swatch", 1, {0.75, 0.2});
  app.click("Curves");
  app.click("curve", 1, {0.5, 0.25});
  const Flame saved = saved_flames(app, file).flame;
  EXPECT_NE(saved.palette.image, nullptr);
  EXPECT_NEAR(saved.xforms[0].color, 0.77, 0.03);
  EXPECT_NEAR(saved.xforms[0].color2, 0.17, 0.03);
  EXPECT_EQ(saved.tone.curves[0].size(), 3);
}

TEST(FlameWindow, AMutantThatIsTriedJoinsItsParent) {
  const TempFolder home;
  const fs::path file = home.write("one.flame", quick_flame());
  const Flame parent = open_flames(file).flame;
  App app(home, {file});
  app.settle();
  app.choose("View/Panels", "Breed panel");
  app.click("Mutate");
  app.click("change");
  app.click("Shape");
  app.click("Breed eight");
  app.settle();
  app.click("bred 0");
  app.click("bred 1");
  const FlameScene saved = saved_flames(app, file);
  ASSERT_EQ(saved.library.size(), 2);
  EXPECT_EQ(*saved.library[0], parent);
  EXPECT_NE(saved.library[1]->xforms, parent.xforms);
}

}  // namespace
}  // namespace vf::test
