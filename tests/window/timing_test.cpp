// Measurements, which are off by default: see "The window" in docs/performance.md.
#include <fmt/core.h>
#include <algorithm>

#include "window/harness.hpp"

namespace vf::test {
namespace {

class WindowTiming : public testing::TestWithParam<std::string> {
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

TEST_P(WindowTiming, DISABLED_EverySliderMoveGivesAPictureAtFullHd) {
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

TEST_P(WindowTiming, DISABLED_TheInterfaceDrawsWhileAPictureRenders) {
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

INSTANTIATE_TEST_SUITE_P(Paths, WindowTiming, testing::Values("texture", "buffer", "copy"),
                         [](const auto& path) { return path.param; });

}  // namespace
}  // namespace vf::test
