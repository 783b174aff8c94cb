#include <fmt/format.h>

#include "bench/flame.hpp"
#include "bench/kernels.hpp"
#include "bench/nifti.hpp"
#include "bench/volume.hpp"
#include "cli/command.hpp"
#include "cli/json_output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

struct BenchArguments {
  std::vector<size_t> suites;  ///< Empty for all.
  fs::path volume = default_bench_volume;
  std::optional<glm::ivec2> size;

  std::vector<FlameScene> chosen_flames;

  std::vector<FlameScene> flames() const {
    if (!chosen_flames.empty()) return chosen_flames;
    std::vector<FlameScene> presets(preset_flames().library.size(), preset_flames());
    for (int i = 0; i < std::ssize(presets); ++i) select_flame(presets[i], i);
    return presets;
  }
  glm::ivec2 flame_size() const { return size.value_or(glm::ivec2(1920, 1080)); }
  glm::ivec2 volume_size(const Context& context) const {
    return size.value_or(context.device().is_cpu ? glm::ivec2(320, 176) : glm::ivec2(1920, 1080));
  }
};

/// From "FILE" or "FILE#INDEX".
FlameScene flame_argument(const std::string& text) {
  const size_t mark = text.rfind('#');
  const auto index = mark == std::string::npos ? std::nullopt : parse_number(text.substr(mark + 1));
  const fs::path path = index ? text.substr(0, mark) : text;
  FlameScene scene = open_flames(path);
  if (index.value_or(0) < 0 || index.value_or(0) >= scene.library.size()) {
    throw FileError(path, "It has no flame {}.", index.value_or(0));
  }
  select_flame(scene, static_cast<int>(index.value_or(0)));
  return scene;
}

struct BenchSuite {
  std::string name;
  std::function<BenchRows(Context&, const BenchArguments&)> run;
};

std::vector<BenchSuite> bench_suites() {
  using Arguments = const BenchArguments&;
  return {
      {"flame", [](Context& c, Arguments a) { return flame_benchmark(c, a.flames(), a.flame_size()); }},
      {"flame-edits",
       [](Context& c, Arguments a) { return flame_edits_benchmark(c, a.flames()[0], a.flame_size()); }},
      {"nifti", [](Context& /*context*/, Arguments a) { return nifti_benchmark(a.volume); }},
      {"volume", [](Context& c, Arguments a) { return volume_benchmark(c, a.volume, a.volume_size(c)); }},
      {"volume-modes",
       [](Context& c, Arguments a) { return volume_modes_benchmark(c, a.volume, a.volume_size(c)); }},
      {"kernels",
       [](Context& c, Arguments a) {
         return kernels_benchmark(
             c.device(), a.size.value_or(c.device().is_cpu ? glm::ivec2(640, 360) : glm::ivec2(1920, 1080)));
       }},
  };
}

int run_bench(const CommonOptions& common, const BenchArguments& arguments) {
  Context context(chosen_device(common));
  if (!common.json) fmt::print("{}\n", printable(context.device().name));
  const std::vector<BenchSuite> suites = bench_suites();
  JsonReport rows = JsonReport::array();
  for (size_t i = 0; i < suites.size(); ++i) {
    if (!arguments.suites.empty() && std::ranges::count(arguments.suites, i) == 0) continue;
    for (const BenchRow& row : suites[i].run(context, arguments)) {
      rows.push_back({{"name", row.name}, {"value", row.value}, {"unit", row.unit}});
      if (!common.json) fmt::print("{:<44} {:>10.3f} {}\n", printable(row.name), row.value, row.unit);
    }
  }
  if (common.json) print_json({{"device", context.device().name}, {"rows", rows}});
  return 0;
}

}  // namespace

Command bench_command() {
  const auto a = std::make_shared<BenchArguments>();
  std::vector<std::string> names;
  for (const BenchSuite& suite : bench_suites()) names.push_back(suite.name);
  using Text = const std::string&;
  return {"bench",
          "Measure the renderers' speed on a device.",
          {{"--suite", "NAME", fmt::format("Run only this: {}.", fmt::join(names, ", ")),
            [a, names](Text t) { a->suites.push_back(choice_argument(t, names)); }, Option::repeated},
           {"--flame", "FILE[#INDEX]", "A flame to time; by default the presets.",
            [a](Text t) { a->chosen_flames.push_back(flame_argument(t)); }, Option::repeated},
           {"--volume", "FILE", "The volume to draw; by default mricron-data's ch2better.nii.gz.",
            [a](Text t) { a->volume = t; }},
           {"--size", "WxH", "The picture's size; by default 1920x1080, or 320x176 for volumes on a CPU.",
            [a](Text t) { a->size = size_argument(t); }}},
          [a](const CommonOptions& common) { return run_bench(common, *a); }};
}

}  // namespace vf
