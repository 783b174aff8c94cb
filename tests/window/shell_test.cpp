#include <algorithm>
#include <thread>

#include "core/folders.hpp"
#include "core/image_file.hpp"
#include "window/harness.hpp"
#include "window/x11.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

class WindowShell : public testing::Test {
 protected:
  /// The exit status of a run that needs no driving.
  int run(std::vector<std::string> arguments, const std::vector<std::string>& settings = {}) {
    use_test_display();
    arguments.insert(arguments.begin(), executable_path().parent_path() / "voxflame");
    return Child(arguments, home / "log", settings).wait();
  }

  TempFolder home;
  fs::path flame = home.write("triangle.flame", quick_flame());
};

TEST_F(WindowShell, ThePictureKeepsItsSizeFromTabToTab) {
  App app(home, {flame});
  app.choose("Animation", "Timeline and keys");
  const glm::ivec2 size = app.picture().size;
  app.click("Xforms tab");
  EXPECT_EQ(app.picture().size, size);
}

TEST_F(WindowShell, AnExportsNoteOutlastsOtherNotes) {
  App app(home, {flame});
  app.settle();
  app.press("ctrl+e");
  app.press("Return");
  app.click("Save");
  app.await("note", "Exported");
  app.press("ctrl+s");
  app.await("note", "Saved");
  wait_until("the other note to go", [&] { return app.fact("note").find("Saved") == std::string::npos; });
  EXPECT_EQ(app.fact("note"), "Exported " + (home / "triangle.png").string());
  app.click("Dismiss");
  wait_until("the note to close", [&] { return app.fact("note").empty(); });
}

TEST_F(WindowShell, AnExportTakesARefinedQualityOnlyWhileItIsOnShow) {
  App app(home, {flame});
  app.settle();
  app.press("ctrl+f");
  app.settle();
  app.press("ctrl+e");
  EXPECT_GE(std::stod(app.await("export.quality")), 16);
  app.click("Cancel");
  app.enter("tone.brightness", "3");
  app.await("tone.brightness", "3");
  app.settle();
  app.press("ctrl+e");
  EXPECT_EQ(app.await("export.quality"), "2");
}

TEST_F(WindowShell, ASliderChangesThePictureAndItsDragIsOneStepOfUndo) {
  App app(home, {flame});
  const Image opened = app.picture();
  EXPECT_GT(rms_difference(opened, Image(opened.size)), 10);

  app.drag("tone.brightness", {-60, 0});
  const Image dimmed = app.picture();
  EXPECT_LT(std::stod(app.fact("tone.brightness")), 1);
  EXPECT_GT(rms_difference(opened, dimmed), 5);
  EXPECT_EQ(app.fact("title"), "*triangle.flame - Voxflame");

  app.press("ctrl+z");
  EXPECT_EQ(app.fact("tone.brightness"), "4");
  EXPECT_LE(max_difference(app.picture(), opened), 1);
  EXPECT_EQ(app.fact("title"), "triangle.flame - Voxflame");
  app.press("ctrl+shift+z");
  EXPECT_LE(max_difference(app.picture(), dimmed), 1);
}

TEST_F(WindowShell, AFieldTakesATypedValueRefusesABadOneAndResets) {
  App app(home, {flame});
  app.enter("tone.gamma", "12.5");
  EXPECT_EQ(app.fact("tone.gamma"), "12.5");
  app.enter("tone.gamma", "-1");
  EXPECT_THAT(app.fact("error"), HasSubstr("tone.gamma must be between"));
  EXPECT_EQ(app.fact("tone.gamma"), "12.5");
  app.click("Dismiss");
  EXPECT_EQ(app.fact("error"), "");
  app.click("tone.gamma", 3);
  app.click("Reset");
  EXPECT_EQ(app.fact("tone.gamma"), "4");
}

TEST_F(WindowShell, KeysWorkAroundTextFieldsAndMenus) {
  App app(home, {flame});
  app.enter("tone.gamma", "3");
  app.click("Search parameters");
  app.press("ctrl+s");
  app.await("note", "Saved triangle.flame");

  app.click("File menu");
  EXPECT_TRUE(app.has("Quit"));
  app.press("Escape");
  EXPECT_FALSE(app.has("Quit"));

  // A field that goes away while it is typed in does not keep the keys.
  app.click("tone.gamma");
  app.press("ctrl+2");
  EXPECT_FALSE(app.has("tone.gamma"));
  app.press("ctrl+z");
  EXPECT_EQ(app.fact("title"), "*triangle.flame - Voxflame");
}

TEST_F(WindowShell, ThePictureSurvivesResizesAndNewContextsAndThenTheProgramSleeps) {
  App app(home, {flame});
  const Image opened = app.picture();
  app.hover("Device tab");  // The mouse leaves the window, and comes back without moving.
  app.resize({321, 241});
  app.settle();
  EXPECT_NE(app.area("picture").size, opened.size);
  app.resize({900, 600});
  app.click("Device tab");
  EXPECT_LE(max_difference(app.picture(), opened), 1);

  EXPECT_NE(app.await("Why"), "");
  EXPECT_THAT(app.fact("Renderer"), HasSubstr("OpenGL"));
  const int pictures = std::stoi(app.fact("pictures"));
  app.click("Device " + app.fact("device"));
  app.click("sharing");
  app.click("Copy");
  EXPECT_LE(max_difference(app.picture(), opened), 1);
  EXPECT_GT(std::stoi(app.fact("pictures")), pictures);
  EXPECT_EQ(app.fact("Why"), "This path was asked for.");

  app.hover("File menu");
  wait_until("a second without a frame", [&] {
    const std::string frames = app.fact("frames");
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return app.fact("frames") == frames;
  });
}

TEST_F(WindowShell, SettingsThatCannotBeWrittenDoNotFailTheQuit) {
  home.write("config", "A file where the folder should be.");
  App app(home, {flame});
  app.request_close();
  EXPECT_EQ(app.process().wait(), 0);
  EXPECT_THAT(app.output(), HasSubstr("settings are not kept"));
}

TEST_F(WindowShell, WhatCannotBeRenderedIsNamedOverThePicture) {
  App app(home, {home.write("odd.flame", quick_flame("odd", R"(no_such_variation="1")"))});
  EXPECT_THAT(app.await("notice"), HasSubstr("no_such_variation"));
  app.press("F1");
  EXPECT_EQ(app.fact("dialog"), "Mouse and keys");
  app.press("Escape");
  EXPECT_EQ(app.fact("dialog"), "");
}

TEST_F(WindowShell, TheInterfaceIsDrawnTwiceAsLargeAtTwoHundredPercent) {
  App app(home, {flame});
  const int usual = app.area("Search parameters").size.y;
  app.choose("View/Interface size", "200%");
  const Rect field = app.area("Search parameters");
  EXPECT_EQ(field.size.y, 2 * usual);
  const Image pixels = grab_screen(field.origin, field.size);
  EXPECT_GT(std::ranges::count_if(pixels.pixels, [](glm::u8vec4 pixel) { return pixel.g > 120; }), 100)
      << "The field's hint is not drawn.";
}

TEST_F(WindowShell, TheScreenshotFlagSavesTheSettledWindow) {
  ASSERT_EQ(
      run({flame, "--size", "800x500", "--set", "tone.background=0,0,1", "--screenshot", home / "shot.png"}),
      0)
      << read_file(home / "log");
  const Image shot = read_image(home / "shot.png");
  EXPECT_EQ(shot.size, glm::ivec2(800, 500));
  EXPECT_GT(std::ranges::count(shot.pixels, glm::u8vec4(0, 0, 255, 255)), 30000);
}

TEST_F(WindowShell, TheLibraryAndAScreenshotDoNotWaitForAFirstPictureThatFailed) {
  home.write("config/voxflame/kernels/flame/prelude.cl", "#error spoilt");
  EXPECT_EQ(run({flame, "--size", "1280x720", "--screenshot", home / "shot.png"},
                {"XDG_CONFIG_HOME=" + (home / "config").string()}),
            1);
  EXPECT_THAT(read_file(home / "log"), HasSubstr("spoilt"));
}

TEST_F(WindowShell, BadInputAndBadUsageEndWithTheirStatus) {
  EXPECT_EQ(run({home.write("bad.nii", "no volume"), "--screenshot", home / "shot.png"}), 1);
  EXPECT_THAT(read_file(home / "log"), HasSubstr("bad.nii"));
  EXPECT_FALSE(fs::exists(home / "shot.png"));
  EXPECT_EQ(run({flame, "--set", "tone.gama=2"}), 2);
  EXPECT_EQ(run({flame}, {"DISPLAY="}), 1);
  EXPECT_THAT(read_file(home / "log"), HasSubstr("needs no display"));
}

}  // namespace
}  // namespace vf::test
