#include <fmt/core.h>
#include <algorithm>
#include <csignal>

#include "core/image_file.hpp"
#include "scene/project.hpp"
#include "window/harness.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

class WindowDocument : public testing::Test {
 protected:
  static Project reopen(const fs::path& path) { return open_project({&path, 1}); }
  static double gamma_in(const fs::path& path) {
    return std::get<FlameScene>(reopen(path).scene).flame.tone.gamma;
  }

  std::vector<fs::path> files_in(const fs::path& folder) const {
    if (!fs::exists(home / folder)) return {};
    std::vector<fs::path> files;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(home / folder)) {
      if (file.is_regular_file()) files.push_back(file.path());
    }
    return files;
  }

  TempFolder home;
  fs::path flame = home.write("triangle.flame", quick_flame());
};

TEST_F(WindowDocument, OpeningAndQuittingAskBeforeWorkIsLost) {
  const fs::path other = home.write("other.flame", quick_flame("other"));
  App app(home, {flame});
  app.enter("tone.gamma", "3");
  app.press("ctrl+o");
  app.click("other.flame");
  app.click("Open");
  app.await("dialog", "Save your changes?");
  app.click("Cancel");
  EXPECT_EQ(app.fact("tone.gamma"), "3");

  app.drop(home.write("broken.nii", "no volume"));
  app.click("Discard");
  EXPECT_THAT(app.await("error"), HasSubstr("broken.nii"));
  EXPECT_EQ(app.fact("tone.gamma"), "3");

  app.drop(other);
  app.click("Save");
  app.await("title", "other.flame");
  EXPECT_EQ(gamma_in(flame), 3);

  app.enter("tone.gamma", "5");
  app.request_close();
  app.click("Discard");
  EXPECT_EQ(app.process().wait(), 0);
  EXPECT_EQ(gamma_in(other), 2);
}

TEST_F(WindowDocument, SaveAsAddsTheSuffixAndAsksBeforeItReplaces) {
  const fs::path taken = home.write("taken.flame", "precious");
  App app(home, {flame});
  app.settle();
  app.press("ctrl+shift+s");
  app.type("taken");
  app.press("Return");
  EXPECT_THAT(app.fact("browser notice"), HasSubstr("taken.flame exists"));
  app.press("Return");
  EXPECT_EQ(read_file(taken), "precious");
  app.click("Replace");
  EXPECT_EQ(gamma_in(taken), 2);
}

TEST_F(WindowDocument, WorkComesBackAfterACrash) {
  {
    App app(home, {flame});
    app.enter("tone.gamma", "3.25");
    wait_until("the recovery file", [&] {
      return std::ranges::any_of(files_in("state"), [](const fs::path& file) {
        return file.extension() == scene_suffix && read_file(file).find("3.25") != std::string::npos;
      });
    });
    app.process().stop(SIGKILL);
  }
  App app(home, {flame});
  app.click("Recover");
  app.await("tone.gamma", "3.25");
  EXPECT_THAT(app.fact("title"), testing::StartsWith("*"));
}

TEST_F(WindowDocument, TheLayoutAndRecentFilesAreRemembered) {
  int width = 0;
  {
    App app(home, {flame});
    app.click("Device tab");
    app.drag("right.edge", {40, 0});
    width = app.area("picture").size.x;
    app.press("ctrl+q");
    EXPECT_EQ(app.process().wait(), 0);
  }
  App app(home, {home.write("other.flame", quick_flame("other"))});
  EXPECT_EQ(app.await("right.tab"), "Device");
  EXPECT_EQ(app.area("picture").size.x, width);
  app.choose("File/Open recent", fmt::format("triangle.flame  ({})", home.path().filename().string()));
  app.await("title", "triangle.flame");

  // A kernel's wide editor does not stay over the next flame.
  app.drop(home.write("fill.cl", "kernel void fill(global uchar4* out) { *out = 1; }"));
  app.await("left.tab", "Kernels");
  app.drop(flame);
  app.await("title", "triangle.flame");
  EXPECT_EQ(app.area("picture").size.x, width);
}

TEST_F(WindowDocument, AnExportAndAScreenshotEqualTheViewAndNoScreenshotOverwrites) {
  App app(home, {flame});
  const Image view = app.picture();
  app.press("F12");
  app.await("note", "Saved");
  ASSERT_EQ(files_in("Pictures").size(), 1);
  EXPECT_EQ(max_difference(read_image(files_in("Pictures")[0]), view), 0);
  EXPECT_EQ(gamma_in(files_in("Pictures")[0]), 2);
  app.press("shift+F12");
  app.settle();
  EXPECT_EQ(files_in("Pictures").size(), 2);

  app.press("ctrl+e");
  app.await("export.width", "200");
  app.click("Window");
  app.click("Export…");
  app.click("Save");
  app.await("note", "Exported");
  EXPECT_LE(max_difference(read_image(home / "triangle.png"), view), 1);
}

TEST_F(WindowDocument, ArrowsChooseAFileAndATypedSuffixChoosesAnExportsFormat) {
  home.write("z.flame", quick_flame("z"));
  App app(home, {flame});
  app.settle();
  app.press("ctrl+o");
  for (int row = 0; row < 6; ++row) app.press("Down");  // Past the end of the list.
  app.press("Return");
  app.await("title", "z.flame");

  app.press("ctrl+e");
  app.enter("export.width", "120");
  app.await("export.height", "120");
  app.press("Return");
  app.click("New folder");
  app.type("prints");
  app.press("Return");
  app.type("small.JPG");
  app.press("Return");
  app.await("note", "Exported");
  EXPECT_THAT(read_file(home / "prints/small.JPG"), testing::StartsWith("\xFF\xD8"));
}

TEST_F(WindowDocument, ALongExportCanBeCancelledAndLeavesNothing) {
  App app(home, {flame});
  app.settle();
  app.press("ctrl+e");
  app.enter("export.quality", "1e7");
  app.click("Export…");
  app.type("Pictures/long");
  app.press("Return");
  app.await("job", "Exporting long.png");
  app.click("Cancel job");
  app.settle();
  EXPECT_THAT(files_in("Pictures"), testing::IsEmpty());
}

TEST_F(WindowDocument, AKeyedParameterIsPreviewedAndExported) {
  App app(home, {flame, "--set", "animation.seconds=1", "--set", "animation.fps=2"});
  app.choose("Animation", "Timeline and keys");
  const Image first = app.picture();
  app.click("tone.brightness", 3);
  app.click("Key");
  app.enter("playhead", "0.5");
  app.enter("tone.brightness", "0.5");
  const Image second = app.picture();
  app.click("tone.brightness", 3);
  app.click("Key");
  EXPECT_EQ(app.fact("tone.brightness keys"), "2");
  app.click("tone.brightness key 0");
  EXPECT_LE(max_difference(app.picture(), first), 1);

  app.click("Export animation…");
  app.click("Window");
  app.click("export.format");
  app.click("PNG frames");
  app.click("Export…");
  app.type("Pictures/frame");
  app.press("Return");
  app.await("note", "Exported");
  std::vector<fs::path> frames = files_in("Pictures");
  std::ranges::sort(frames);
  ASSERT_EQ(frames.size(), 2);
  EXPECT_LT(rms_difference(read_image(frames[1]), second, 16),
            rms_difference(read_image(frames[1]), first, 16) / 2);

  app.click("Export animation…");
  app.click("Export…");
  app.type("frame");
  app.press("Return");
  app.await("dialog", "Replace the frames?");
  write_file(frames[0], "kept");
  app.press("Return");  // It must not confirm.
  app.settle();
  wait_until("the question to close", [&] { return app.fact("dialog").empty(); });
  EXPECT_EQ(read_file(frames[0]), "kept");
}

}  // namespace
}  // namespace vf::test
