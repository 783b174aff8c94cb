#include <fmt/core.h>
#include <csignal>

#include "core/folders.hpp"
#include "core/image_file.hpp"
#include "scene/project.hpp"
#include "window/harness.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

class WindowKernels : public testing::Test {
 protected:
  /// Saves the included file, which gives the picture's red.
  void save_body(const std::string& body) const {
    home.write("include/red.cl",
               fmt::format("// Line 1.\nuchar red(global volatile uchar4* out) {{\n{}\n}}\n", body));
  }
  static int red_of(App& app) {
    const Image picture = app.picture();
    return picture.at(picture.size.x / 2, picture.size.y - 150).r;
  }
  /// A save from outside is noticed some time later.
  static void await_red(App& app, int red) {
    for (const Stopwatch watch; red_of(app) != red;) ASSERT_LT(watch.seconds(), 120) << app.fact("build log");
  }

  TempFolder home;
  fs::path kernel = home.write("my kernel.cl", R"(#include "include/red.cl"
kernel void fill(global uchar4* out, int width,
                 int more)  // @slider 0 9 = 0
{
  out[get_global_id(1) * width + get_global_id(0)] = (uchar4)(red(out) + more, get_global_size(0) == 0, 0, 255);
}
)");
  std::vector<std::string> arguments{kernel, "--size", "1100x600"};
};

TEST_F(WindowKernels, OutsideSavesRebuildAndNoFaultTakesThePictureOrTheWindow) {
  save_body("return 50;");
  App app(home, arguments, {"VOXFLAME_TRIAL_SECONDS=2"});
  app.enter("more", "5");
  EXPECT_EQ(red_of(app), 55);
  save_body("return 100;");
  await_red(app, 105);

  save_body("  return nonsense;");
  app.await("build log", (home / "include/red.cl").string() + ":3:10: error: use of undeclared identifier");
  EXPECT_EQ(red_of(app), 105);
  app.click("red.cl:3");
  app.await("source file", "red.cl");
  app.await("cursor line", "3");

  save_body("out[1L << 40] = 1; return 1;");
  app.await("build log", "Look for a read or write outside a buffer");
  save_body("while (get_global_id(0) == 0) *out = 1; return 1;");
  app.await("build log", "did not finish");
  app.enter("more", "7");
  EXPECT_EQ(red_of(app), 107);

  save_body("return 50;");
  await_red(app, 57);
  // The pixels can be read from the screen a frame before the notice goes.
  wait_until("the notice to go", [&] { return app.fact("notice").empty(); });
}

TEST_F(WindowKernels, ReplacingRenamesASliderAndUndoOutlivesSavingAndReverting) {
  save_body("return 50;");
  const std::string saved = read_file(kernel);
  App app(home, arguments);
  app.settle();
  app.click("Code");
  app.press("ctrl+f");
  app.enter("Find", "more");
  app.await("matches", "of 2");
  app.click("Replace with");
  app.type("extra");
  app.click("Replace all");
  app.await("matches", "None");
  app.press("ctrl+Return");
  app.enter("extra", "5");
  EXPECT_EQ(red_of(app), 55);

  app.click("Code");
  app.press("ctrl+z");
  app.await("matches", "of 2");
  app.click("Revert");
  app.await("matches", "None");
  app.click("Code");
  app.press("ctrl+z");
  app.await("matches", "of 2");
  app.press("ctrl+Return");
  wait_until("the first text to be saved", [&] { return read_file(kernel) == saved; });
}

TEST_F(WindowKernels, AfterACrashTheTextComesBackAndTheKernelWaits) {
  save_body("return 50;");
  const std::string saved = read_file(kernel);
  {
    App app(home, arguments);
    EXPECT_EQ(red_of(app), 50);
    app.click("Code");
    app.press("ctrl+End");
    app.type("// typed");
    app.press("Escape");
    app.await("source file", "*my kernel.cl");
    app.await("drafts kept", "true");
    app.process().stop(SIGKILL);
  }
  App app(home, arguments);
  app.await("render error", "last crashed");
  app.await("source file", "*my kernel.cl");
  EXPECT_EQ(read_file(kernel), saved);
  app.press("ctrl+Return");
  await_red(app, 50);
  EXPECT_EQ(read_file(kernel), saved + "// typed");
}

TEST_F(WindowKernels, AKernelThatHangsAfterItsTrialIsNamedAndARestartKeepsTheWork) {
  arguments[0] = home.write("late.cl", R"(kernel void k(global volatile uchar4* out, int more) {
  do *out = 1; while (more == 2);
})");
  App app(home, arguments, {"VOXFLAME_TRIAL_SECONDS=2"});
  app.settle();
  app.enter("more", "2");
  app.await("stalled", "late.cl");
  app.click("Code");
  app.type("// typed");
  app.restart_by("Restart Voxflame");
  app.await("render error", "last crashed or hung");
  EXPECT_EQ(app.fact("more"), "2");
  EXPECT_EQ(app.fact("source file"), "*late.cl");
  EXPECT_EQ(app.fact("title"), "*late.cl - Voxflame");
  EXPECT_EQ(app.fact("dialog"), "");
}

TEST_F(WindowKernels, ASignalIsNoCrashAndLosesNoWork) {
  save_body("return 50;");
  {
    App app(home, arguments);
    app.enter("more", "5");
    EXPECT_EQ(red_of(app), 55);
    app.process().stop(SIGTERM);
    EXPECT_EQ(app.process().wait(), 128 + SIGTERM);
  }
  App app(home, arguments);
  app.settle();
  EXPECT_EQ(app.fact("render error"), "");
  EXPECT_EQ(app.fact("dialog"), "Recover your work?");
}

TEST_F(WindowKernels, ADroppedPictureAndADefineReachTheKernel) {
  arguments[0] = home.write("input.cl", R"(#ifndef MORE
#define MORE 0
#endif
kernel void k(global uchar4* out, int width, global const float4* photo /* @image = lab/pictures/after.png */) {
  out[get_global_id(1) * width + get_global_id(0)] = (uchar4)(photo->x * 255 + 0.5f + MORE, 0, 0, 255);
})");
  Image photo({1, 1});
  photo.at(0, 0) = {40, 0, 0, 255};
  write_image(home / "photo.png", photo);
  App app(home, arguments);
  app.settle();
  app.drop(home / "photo.png");
  await_red(app, 40);
  app.click("Options");
  app.enter("Defines", "MORE=2");
  await_red(app, 42);
}

TEST_F(WindowKernels, TheClockRunsExceptForAScreenshot) {
  arguments[0] = home.write("clock.cl", "kernel void k(global uchar4* out, int frame) { *out = frame; }");
  {
    App app(home, arguments);
    app.await("status", "frame 1");
  }
  arguments.insert(arguments.end(), {"--screenshot", home / "shot.png"});
  arguments.insert(arguments.begin(), executable_path().parent_path() / "voxflame");
  EXPECT_EQ(Child(arguments, home / "log").wait(), 0);
  EXPECT_TRUE(fs::exists(home / "shot.png"));
}

TEST_F(WindowKernels, ASceneFilesKernelWaitsForConsent) {
  save_body("return 50;");
  save_project(home / "scene.voxflame", {open_lab(kernel)});
  arguments[0] = home / "scene.voxflame";
  App app(home, arguments);
  app.settle();
  EXPECT_EQ(app.fact("pictures"), "0");
  EXPECT_EQ(app.fact("build log"), "");
  app.click("Run this kernel");
  await_red(app, 50);
}

}  // namespace
}  // namespace vf::test
