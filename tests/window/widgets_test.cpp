#include <GLFW/glfw3.h>
#include <rapidcheck.h>

#include "support/support.hpp"
#include "ui/figures.hpp"
#include "ui/folder_listing.hpp"
#include "ui/gradient_widgets.hpp"
#include "ui/number_field.hpp"
#include "ui/param_widgets.hpp"
#include "ui/shortcuts.hpp"

namespace vf::test {
namespace {

TEST(Slider, ADragStaysInRangeAndFollowsTheMouse) {
  EXPECT_TRUE(rc::check([](bool logarithmic) {
    const ParamInfo info{.range = {0.5, 40}, .limits = any_number, .logarithmic = logarithmic};
    const double start = *rc::gen::inRange(5, 400) / 10.0;
    const double travel = *rc::gen::inRange(-300, 300) / 100.0;
    const double value = dragged_value(info, start, travel);
    RC_ASSERT(value >= 0.5 && value <= 40);
    RC_ASSERT((value - start) * travel >= 0);
  }));
}

TEST(Slider, AValueTypedPastTheRangeDoesNotJumpBack) {
  const ParamInfo info{.range = {0, 1}, .limits = Range{0, 100}};
  EXPECT_DOUBLE_EQ(dragged_value(info, 50, 0.25), 50.25);
  EXPECT_DOUBLE_EQ(dragged_value(info, 50, -0.25), 49.75);
  EXPECT_DOUBLE_EQ(dragged_value({.range = {1, 100}, .logarithmic = true}, 1, 0.5), 10);
}

TEST(Slider, FewerDigitsNeverMakeANumberLongerOrChangeItsSize) {
  EXPECT_EQ(number_text(0.123456, 4), "0.1235");
  EXPECT_EQ(number_text(-12.3456, 3), "-12.3");
  EXPECT_EQ(number_text(1234.5678, 2), "1235");
  EXPECT_EQ(number_text(9999.7, 4), "10000");
  EXPECT_EQ(number_text(-0.0, 4), "0");
  EXPECT_EQ(number_text(2.5e12, 4), "2.5e+12");
}

TEST(ParameterMenu, ASetOptionIsOneWordToAShell) {
  EXPECT_EQ(set_option_text("camera.center", glm::dvec2(-1.5, 2)), "--set camera.center=-1.5,2");
  EXPECT_EQ(set_option_text("title", std::string("it's $HOME")), R"(--set 'title=it'\''s $HOME')");
}

TEST(Shortcuts, MarksComeFromCharactersAndTypingKeepsItsKeys) {
  const Actions actions{{.name = "Denser", .keys = "+ ="},
                        {.name = "Rebuild", .keys = "Ctrl+Enter", .while_typing = true},
                        {.name = "Help", .keys = "F1"},
                        {.name = "Fit", .keys = "F"},
                        {.name = "Off", .keys = "F5", .enabled = [] { return false; }}};
  const KeyStroke plus = *stroke_of({InputEvent::Kind::character, '+'});
  const KeyStroke rebuild =
      *stroke_of({InputEvent::Kind::key, GLFW_KEY_KP_ENTER, 0, GLFW_PRESS, GLFW_MOD_CONTROL});
  EXPECT_EQ(find_action(actions, plus, false), &actions[0]);
  EXPECT_EQ(find_action(actions, plus, true), nullptr);
  EXPECT_EQ(find_action(actions, rebuild, true), &actions[1]);
  EXPECT_EQ(find_action(actions, parse_stroke("F1"), true), &actions[2]);
  EXPECT_EQ(find_action(actions, parse_stroke("F"), true), nullptr);
  EXPECT_EQ(find_action(actions, parse_stroke("F5"), false), nullptr);
  EXPECT_EQ(parse_stroke("Shift+Ctrl++"), (KeyStroke{"+", true, false, true}));
}

TEST(GradientEditor, SimplifyingFindsTheCorners) {
  const Gradient corners{"", {{0, {0, 0, 0}}, {0.25, {1, 0, 0}}, {0.5, {1, 1, 0}}, {1, {0, 0, 1}}}};
  const Gradient found = simplified(even_gradient("", corners.sample(257)), 24);
  ASSERT_EQ(found.stops.size(), 4);
  EXPECT_DOUBLE_EQ(found.stops[1].position, 0.25);
  EXPECT_DOUBLE_EQ(found.stops[2].position, 0.5);
}

TEST(FileBrowsing, FoldersComeFirstAndNumbersAreInOrder) {
  const TempFolder folder;
  for (const char* name : {"sub-10.nii", "Sub-2.nii", "z/inside"}) folder.write(name, "x");
  std::vector<std::string> names;
  for (const FolderEntry& entry : list_folder(folder.path())) names.push_back(entry.name);
  EXPECT_THAT(names, testing::ElementsAre("z", "Sub-2.nii", "sub-10.nii"));
  EXPECT_EQ(typed_path("/a/b", "../c"), "/a/c");
  EXPECT_EQ(typed_path("/a/b", "/c"), "/c");
}

TEST(Figures, RoundingNeverGivesAThousandOrSixty) {
  EXPECT_EQ(count_text(999'700), "1 M");
  EXPECT_EQ(count_text(55.44e9), "55.4 G");
  EXPECT_EQ(duration_text(0.9999), "1.0 s");
  EXPECT_EQ(duration_text(119.7), "2 min 0 s");
  EXPECT_EQ(duration_text(3.2 * 86400), "3 days");
}

}  // namespace
}  // namespace vf::test
