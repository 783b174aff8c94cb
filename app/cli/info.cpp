#include "cli/info.hpp"

#include <fmt/format.h>

#include <climits>

#include "cli/export_options.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "volume/regions.hpp"

namespace vf {
namespace {

JsonReport flames_report(const FlameScene& scene) {
  JsonReport flames = JsonReport::array();
  for (int i = 0; i < flame_count(scene); ++i) {
    const Flame& flame = flame_at(scene, i);
    flames.push_back({{"name", flame.name},
                      {"xforms", flame.xforms.size()},
                      {"final_xforms", flame.finals.size()},
                      {"size", {flame.size.x, flame.size.y}},
                      {"unsupported", unsupported(flame, *scene.variations)}});
  }
  return {{"flames", flames}, {"problems", scene.problems}};
}

JsonReport parameters_report(const ParamList& list) {
  JsonReport entries = JsonReport::array();
  for (const Param& param : list) {
    JsonReport entry{{"name", param.info.name}, {"value", to_text(param.get())}, {"help", param.info.help}};
    if (!param.info.unit.empty()) entry["unit"] = param.info.unit;
    if (!param.info.choices.empty()) entry["choices"] = param.info.choices;
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::string plain_text(const JsonReport& value) {
  return printable(value.is_string() ? value.get<std::string>()
                                     : value.dump(-1, ' ', false, JsonReport::error_handler_t::replace));
}

void print_flames(const FlameScene& scene) {
  fmt::print("Flames:\n");
  for (int i = 0; i < flame_count(scene); ++i) {
    const Flame& flame = flame_at(scene, i);
    const std::vector<std::string> missing = unsupported(flame, *scene.variations);
    const std::string lack =
        missing.empty() ? "" : fmt::format("; unsupported: {}", fmt::join(missing, ", "));
    fmt::print("{:5}  {} ({}x{}, {} xforms{})\n", i, printable(flame.name), flame.size.x, flame.size.y,
               flame.xforms.size(), printable(lack));
  }
}

void print_clusters(const VolumeScene& scene) {
  for (const Layer& map : scene.layers) {
    if (map.kind != LayerKind::statistic) continue;
    fmt::print("\nClusters of layer {}:\n", &map - scene.layers.data());
    const std::string table = clusters_as_text(scene, map.volume->header(), find_clusters(map));
    for (const std::string_view row : lines(table)) {
      for (const std::string_view cell : split(row, "\t")) fmt::print(" {:>9}", printable(std::string(cell)));
      fmt::print("\n");
    }
  }
}

void print_parameters(const ParamList& list) {
  constexpr size_t longest_value = 60;
  fmt::print("\nParameters for --set:\n");
  for (const Param& param : list) {
    std::string value = to_text(param.get());
    if (value.size() > longest_value) value = value.substr(0, longest_value) + "...";
    if (!param.info.choices.empty()) value += fmt::format("  ({})", fmt::join(param.info.choices, ", "));
    fmt::print("  {}={}\n", printable(param.info.name), printable(value));
  }
}

void show_info(const SceneOptions& options, const std::vector<int>& voxel, bool json) {
  Project project = open_project(options.files);
  adjust_project(options, project);
  const auto* flames = std::get_if<FlameScene>(&project.scene);
  const auto* volumes = std::get_if<VolumeScene>(&project.scene);
  if (!voxel.empty() && !volumes) throw UsageError("--voxel needs a volume.");
  JsonReport result{{"file", options.files.front().string()}};
  if (volumes) result.update(volume_report(*volumes->layers.at(0).volume, voxel));
  if (json) {
    if (flames) result.update(flames_report(*flames));
    if (volumes) result["clusters"] = clusters_report(*volumes);
    result["parameters"] = parameters_report(parameters(project));
    print_json(result);
  } else {
    for (const auto& [name, value] : result.items()) fmt::print("{:16} {}\n", name, plain_text(value));
    if (flames) print_flames(*flames);
    if (volumes) print_clusters(*volumes);
    print_parameters(parameters(project));
  }
  report_problems(project.scene);
  if (const auto* lab = std::get_if<LabScene>(&project.scene)) {
    for (const Diagnostic& problem : lab->annotations.program->problems) report(to_text(problem));
  }
}

}  // namespace

Command info_command() {
  const auto scene = std::make_shared<SceneOptions>();
  const auto voxel = std::make_shared<std::vector<int>>();
  return {"info",
          "Show what a file holds, and the names that --set takes.",
          {
              files_option(*scene, true),
              flame_option(*scene),
              set_option(*scene),
              {"--voxel", "I,J,K[,T[,U]]", "Also show this voxel's value and its place in millimetres.",
               [voxel](const std::string& text) {
                 for (const std::string_view index : split(text, ", ")) {
                   voxel->push_back(static_cast<int>(integer_argument(std::string(index), 0, INT_MAX)));
                 }
                 if (voxel->size() < 2 || voxel->size() > 5) throw UsageError("It takes 2 to 5 indices.");
               }},
          },
          [=](const CommonOptions& common) {
            blaming(scene->files.front(), [&] { show_info(*scene, *voxel, common.json); });
            return 0;
          }};
}

}  // namespace vf
