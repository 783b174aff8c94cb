#include <fmt/core.h>

#include "core/text.hpp"
#include "window/harness.hpp"

namespace vf::test {
namespace {

/// The widgets report a control with no help, and a label or a number that they had to cut short.
void expect_clear(App& app, const std::string& where) {
  EXPECT_EQ(app.fact("no tooltip"), "") << "in " << where;
  EXPECT_EQ(app.fact("cut off"), "") << "in " << where;
}

/// Goes through every panel with all its groups unfolded, and then the dialogs.
void expect_clear_throughout(App& app) {
  app.await("right.tab");
  if (app.fact("left.tab").empty()) app.press("ctrl+1");
  const std::string tabs = app.fact("tabs");
  ASSERT_GE(lines(tabs).size(), 4);
  for (const std::string_view tab : lines(tabs)) {
    app.click(fmt::format("{} tab", tab));
    for (int turn = 0; app.has("a folded group"); ++turn) {
      ASSERT_LT(turn, 40);
      app.click("a folded group");
    }
    expect_clear(app, std::string(tab));
  }
  for (const char* keys : {"ctrl+o", "ctrl+shift+s", "ctrl+e", "ctrl+shift+e", "F1"}) {
    app.press(keys);
    expect_clear(app, app.await("dialog"));
    app.press("Escape");
  }
}

TEST(WindowControls, ThoseOfAFlameHaveTooltipsAndWholeLabels) {
  const TempFolder home;
  App app(home, {home.write("triangle.flame", quick_flame()), "--size", "1280x720"});
  expect_clear_throughout(app);
}

TEST(WindowControls, ThoseOfAVolumeHaveTooltipsAndWholeLabels) {
  const TempFolder home;
  const fs::path folder = "/usr/share/mricron/templates";
  App app(home, {folder / "ch2bet.nii.gz", folder / "JHU-WhiteMatter-labels-2mm.nii.gz", "--size", "1280x720",
                 "--set", "render.samples=1", "--set", "view.layout=axial"});
  expect_clear_throughout(app);
}

TEST(WindowControls, ThoseOfAKernelHaveTooltipsAndWholeLabels) {
  const TempFolder home;
  const fs::path kernel = home.write("fill.cl", R"(kernel void fill(global uchar4* out,
    int a_name_much_too_long_for_one_line)  // @slider 0 9 = 0
{ *out = 1; })");
  App app(home, {kernel, "--size", "1280x720"});
  expect_clear_throughout(app);
}

}  // namespace
}  // namespace vf::test
