#include <fmt/format.h>

#include "cli/manual.hpp"
#include "scene/project.hpp"

namespace vf {
namespace {

std::string number_limits(const ParamInfo& info) {
  constexpr double endless = 1e9;
  const Range limits = info.limits.value_or(info.range);
  if (limits.min == limits.max || limits.min <= -endless) return {};
  if (limits.max >= endless) return fmt::format(", from {:g}", limits.min);
  return fmt::format(", {:g} to {:g}", limits.min, limits.max);
}

std::string accepted_values(const Param& param) {
  if (!param.info.choices.empty()) return fmt::format("`{}`", fmt::join(param.info.choices, "`, `"));
  const std::string unit = param.info.unit.empty() ? "" : " (" + param.info.unit + ")";
  const Value& type = param.fallback;
  if (std::holds_alternative<bool>(type)) return "`true`, `false`";
  if (std::holds_alternative<Color>(type)) return "colour";
  if (std::holds_alternative<std::string>(type)) return (param.info.is_path ? "file" : "text") + unit;
  const char* numbers = std::holds_alternative<int>(type)          ? "whole number"
                        : std::holds_alternative<glm::dvec2>(type) ? "2 numbers"
                        : std::holds_alternative<glm::dvec3>(type) ? "3 numbers"
                                                                   : "number";
  return numbers + unit + number_limits(param.info);
}

/// Of the parameters whose names begin with the prefix, or else of those whose names do not.
std::string parameter_table(const ParamList& list, std::string_view prefix, bool with_prefix, bool defaults) {
  constexpr size_t longest_default = 30;
  std::string text = defaults ? "| Name | Takes | Default | Meaning |\n|---|---|---|---|\n"
                              : "| Name | Takes | Meaning |\n|---|---|---|\n";
  for (const Param& param : list) {
    if (param.info.name.starts_with(prefix) != with_prefix) continue;
    std::vector<std::string> cells{"`" + param.info.name + "`", accepted_values(param), param.info.help};
    const std::string usual = to_text(param.fallback);
    if (defaults)
      cells.insert(cells.begin() + 2,
                   usual.empty() || usual.size() > longest_default ? "" : "`" + usual + "`");
    text += table_row(cells);
  }
  return text;
}

}  // namespace

std::string parameters_page() {
  FlameScene flames{.flame = {.xforms = {Xform()}}, .variations = load_variations()};
  const auto voxel = std::make_shared<const Volume>(VolumeHeader(), std::vector<std::byte>(1));
  VolumeScene volumes{.layers = {{.volume = voxel}}};
  LabScene lab;
  Animation animation;
  const ParamList of_flames = parameters(flames);
  const ParamList of_volumes = parameters(volumes);
  return fmt::format(
      R"(# Parameters

{}

These are the names that `--set NAME=VALUE`, `--key` and scene files take. `voxflame info FILE` lists those of one scene, with their values.
Put commas between numbers, and a point before decimals. A colour is `#rrggbb` or three numbers from 0 to 1.

## Flames

A flame's file gives the values; a default is what Reset in the window gives.

{}
Each xform has these under `xform.N`, and each final xform under `final.N`. A variation's weight is `xform.N.VARIATION`, and its
parameters are `xform.N.VARIATION.NAME`.

{}
## Volumes

{}
Each volume has these under `layerN`, the underlay being `layer0`. Their defaults come from the data.

{}
## Kernels

A kernel's annotated arguments are parameters under their own names. Every kernel also has these.

{}
## Animation

{})",
      generated_note, parameter_table(of_flames, "xform.", false, true),
      parameter_table(of_flames, "xform.", true, true), parameter_table(of_volumes, "layer0.", false, true),
      parameter_table(of_volumes, "layer0.", true, false), parameter_table(parameters(lab), "", true, true),
      parameter_table(parameters(animation), "", true, true));
}

}  // namespace vf
