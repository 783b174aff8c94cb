// Too long for every run, and meant for a GPU: see "The window" in docs/performance.md.
#include <fmt/core.h>
#include <algorithm>
#include <fstream>

#include "window/harness.hpp"

namespace vf::test {
namespace {

class WindowSoak : public testing::TestWithParam<std::string> {
 protected:
  /// The file that VOXFLAME_TEST_SCENE names, else a small flame.
  fs::path scene() const {
    const char* named = std::getenv("VOXFLAME_TEST_SCENE");
    return named ? fs::path(named) : home.write("triangle.flame", quick_flame());
  }

  void expect_path(App& app) const {
    if (std::getenv("VOXFLAME_TEST_SHARES")) {
      EXPECT_EQ(app.fact("path"), GetParam());
    }
  }

  TempFolder home;
};

struct ProcessUse {
  double mebibytes = 0;
  ptrdiff_t files = 0;
  ptrdiff_t threads = 0;

  explicit ProcessUse(pid_t id) {
    const fs::path folder = fmt::format("/proc/{}", id);
    std::ifstream(folder / "statm") >> mebibytes >> mebibytes;  // The second number is the resident pages.
    mebibytes /= 256;
    files = std::distance(fs::directory_iterator(folder / "fd"), {});
    threads = std::distance(fs::directory_iterator(folder / "task"), {});
  }
};

TEST_P(WindowSoak, DISABLED_ResizesAndNewContextsLeaveMemoryFlatAndThePictureAsACopyGivesIt) {
  const char* given = std::getenv("VOXFLAME_TEST_ROUNDS");
  const int rounds = given ? std::stoi(given) : 100;
  App app(home, {scene(), "--sharing", GetParam()});
  app.click("Device tab");
  const auto churn = [&](int count) {
    for (int round = 0; round < count; ++round) {
      for (int i = 1; i <= 4; ++i) app.resize({700 + (round * 37 + i * 101) % 500, 400 + i * 61});
      app.resize({900, 600});
      app.click("Device " + app.fact("device"));
      app.settle();
    }
    return ProcessUse(app.process().id());
  };
  const ProcessUse before = churn(4);
  const ProcessUse after = churn(rounds);
  fmt::print("{} resizes, {} contexts: {:.0f} to {:.0f} MiB, {} to {} files, {} to {} threads\n", 5 * rounds,
             rounds, before.mebibytes, after.mebibytes, before.files, after.files, before.threads,
             after.threads);
  EXPECT_LT(after.mebibytes, before.mebibytes * 1.2);
  EXPECT_LE(after.files, before.files + 2);
  EXPECT_LE(after.threads, before.threads + 2);
  expect_path(app);

  const Image shared = app.picture();
  app.click("sharing");
  app.click("Copy");
  EXPECT_EQ(max_difference(app.picture(), shared), 0);
}

TEST_P(WindowSoak, DISABLED_EverySliderMoveGivesAPictureAtFullHd) {
  const char* named = std::getenv("VOXFLAME_TEST_SLIDER");
  const std::string slider = named ? named : "camera.rotate";
  App app(home, {scene(), "--sharing", GetParam(), "--size", "1920x1080"});
  app.settle();
  if (app.has("left.edge")) app.press("ctrl+1");
  app.resize(glm::ivec2(2 * 1920, 2 * 1080) - app.area("picture").size);
  app.settle();
  app.hold(slider);
  std::vector<double> milliseconds;
  for (int i = 1; i <= 40; ++i) {
    const std::string before = app.fact("latency");
    app.move_by({i == 1 ? 5 : 2, 0});
    wait_until("a new picture", [&] { return app.fact("latency") != before; });
    milliseconds.push_back(std::stod(app.fact("latency")));
  }
  app.release();
  expect_path(app);
  std::ranges::sort(milliseconds);
  fmt::print("{} at {} by {}: median {:.1f} ms, 95% {:.1f} ms; {}\n", slider, app.fact("size"),
             app.fact("path"), milliseconds[20], milliseconds[37], app.fact("frame time"));
}

TEST_P(WindowSoak, DISABLED_TheInterfaceDrawsWhileAPictureRenders) {
  App app(home, {scene(), "--sharing", GetParam(), "--size", "1280x720", "--set", "sampling.quality=1e6"});
  wait_until("a first picture", [&] { return app.fact("pictures") > "0"; });
  std::vector<double> milliseconds;
  for (int i = 0; i < 100; ++i) {
    app.hover(i % 2 == 0 ? "tone.gamma" : "tone.brightness");
    milliseconds.push_back(std::stod(app.fact("drawing")));
  }
  EXPECT_EQ(app.fact("settled"), "false");
  std::ranges::sort(milliseconds);
  fmt::print("A frame of the interface: median {:.1f} ms, 95% {:.1f} ms\n", milliseconds[50],
             milliseconds[94]);
}

INSTANTIATE_TEST_SUITE_P(Paths, WindowSoak, testing::Values("texture", "buffer", "copy"),
                         [](const auto& path) { return path.param; });

}  // namespace
}  // namespace vf::test
