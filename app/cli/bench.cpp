#include <fmt/format.h>

#include "bench/volume.hpp"
#include "cli/command.hpp"
#include "cli/json_output.hpp"

namespace vf {
namespace {

struct BenchArguments {
  std::vector<size_t> suites;  ///< Empty for all.
  fs::path volume = default_bench_volume;
  std::optional<glm::ivec2> size;

  glm::ivec2 volume_size(const Context& context) const {
    return size.value_or(context.device().is_cpu ? glm::ivec2(320, 176) : glm::ivec2(1920, 1080));
  }
};

struct BenchSuite {
  std::string name;
  std::function<BenchRows(Context&, const BenchArguments&)> run;
};

std::vector<BenchSuite> bench_suites() {
  using Arguments = const BenchArguments&;
  return {
      {"volume", [](Context& c, Arguments a) { return volume_benchmark(c, a.volume, a.volume_size(c)); }},
      {"volume-modes",
       [](Context& c, Arguments a) { return volume_modes_benchmark(c, a.volume, a.volume_size(c)); }},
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
           {"--volume", "FILE", "The volume to draw; by default mricron-data's ch2better.nii.gz.",
            [a](Text t) { a->volume = t; }},
           {"--size", "WxH", "The picture's size; by default 1920x1080, or 320x176 for volumes on a CPU.",
            [a](Text t) { a->size = size_argument(t); }}},
          [a](const CommonOptions& common) { return run_bench(common, *a); }};
}

}  // namespace vf
