// Too long for every run, and meant for a GPU: see "The soak" in docs/window.md.
#include <fmt/core.h>

#include <array>
#include <fstream>

#include "scene/project.hpp"
#include "window/harness.hpp"

namespace vf::test {
namespace {

/// What the allocator's own ups and downs come to.
constexpr double flat_mebibytes = 16;

struct ProcessUse {
  double mebibytes = 0;
  ptrdiff_t files = 0;
  ptrdiff_t threads = 0;
};

ProcessUse process_use(pid_t id) {
  const fs::path folder = fmt::format("/proc/{}", id);
  double pages = 0;
  std::ifstream(folder / "statm") >> pages >> pages;  // The second number counts the resident ones.
  return {pages / 256, std::distance(fs::directory_iterator(folder / "fd"), {}),
          std::distance(fs::directory_iterator(folder / "task"), {})};
}

class WindowSoak : public testing::TestWithParam<std::string> {
 protected:
  std::vector<std::string> showing(const fs::path& file) const { return {file, "--sharing", GetParam()}; }

  fs::path write_kernel(int red) const {
    return home.write("fill.cl", fmt::format(R"(kernel void fill(global uchar4* out, int width) {{
  out[get_global_id(1) * width + get_global_id(0)] = (uchar4)({}, 0, 0, 255);
}})",
                                             red));
  }

  /// The first half of the steps fills the caches, and the second must add nothing. Each half is a whole
  /// number of periods, so that both end in the same state.
  void expect_flat(App& app, std::string_view what, int each_round, int period,
                   const std::function<void(int)>& step) const {
    const char* rounds = std::getenv("VOXFLAME_TEST_ROUNDS");
    const int steps = each_round * (rounds ? std::stoi(rounds) : 100);
    const int half = (steps + 2 * period - 1) / (2 * period) * period;
    const auto run_from = [&](int first) {
      for (int i = first; i < first + half; ++i) {
        step(i);
        app.settle();
        EXPECT_EQ(app.fact("render error") + app.fact("error"), "");
      }
      return process_use(app.process().id());
    };
    app.settle();
    const ProcessUse start = process_use(app.process().id());
    const ProcessUse middle = run_from(0);
    const ProcessUse end = run_from(half);
    fmt::print(
        "{} {} by {}, at the start, middle and end: {:.0f}, {:.0f}, {:.0f} MiB; {}, {}, {} files; {}, {}, {} "
        "threads\n",
        2 * half, what, app.fact("path"), start.mebibytes, middle.mebibytes, end.mebibytes, start.files,
        middle.files, end.files, start.threads, middle.threads, end.threads);
    EXPECT_LT(end.mebibytes, middle.mebibytes + flat_mebibytes);
    EXPECT_LE(end.files, middle.files + 2);
    EXPECT_LE(end.threads, middle.threads + 2);
    if (std::getenv("VOXFLAME_TEST_SHARES")) {
      EXPECT_EQ(app.fact("path"), GetParam());
    }
  }

  TempFolder home;
  fs::path flame = home.write("triangle.flame", quick_flame());
};

TEST_P(WindowSoak, DISABLED_Opens) {
  save_project(home / "scene.voxflame", open_project({&flame, 1}));
  const std::array<fs::path, 4> files{"/usr/share/mricron/templates/JHU-WhiteMatter-labels-2mm.nii.gz",
                                      write_kernel(50), home / "scene.voxflame", flame};
  App app(home, showing(flame));
  expect_flat(app, "opens", 5, files.size(), [&](int i) {
    const fs::path& file = files.at(i % files.size());
    app.drop(file);
    app.await("title", file.filename());
  });
}

TEST_P(WindowSoak, DISABLED_Resizes) {
  App app(home, showing(flame));
  const Image first = app.picture();
  expect_flat(app, "resizes", 5, 5, [&](int i) {
    app.resize(i % 5 == 4 ? glm::ivec2(900, 600) : glm::ivec2(700 + i * 101 % 500, 400 + i * 61 % 300));
  });
  EXPECT_LE(max_difference(app.picture(), first), 1);
}

TEST_P(WindowSoak, DISABLED_Rebuilds) {
  App app(home, showing(write_kernel(0)));
  expect_flat(app, "rebuilds", 1, 1, [&](int i) {
    const int red = (i + 1) % 256;
    write_kernel(red);
    wait_until("the rebuilt kernel's picture", [&] {
      const Image picture = app.picture();
      return picture.at(picture.size.x / 2, picture.size.y / 2).r == red;
    });
  });
}

/// With only one device, each switch is to a new context on it.
TEST_P(WindowSoak, DISABLED_DeviceSwitches) {
  App app(home, showing(flame));
  app.click("Device tab");
  const std::string own = "Device " + app.await("device");
  const std::string other = own == "Device 0" && app.has("Device 1") ? "Device 1" : "Device 0";
  expect_flat(app, "device switches", 1, 2, [&](int i) { app.click(i % 2 == 0 ? other : own); });

  const Image shared = app.picture();
  app.click("sharing");
  app.click("Copy");
  EXPECT_EQ(max_difference(app.picture(), shared), 0);
}

INSTANTIATE_TEST_SUITE_P(Paths, WindowSoak, testing::Values("texture", "buffer", "copy"),
                         [](const auto& path) { return path.param; });

}  // namespace
}  // namespace vf::test
