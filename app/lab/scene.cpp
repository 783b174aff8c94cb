#include "lab/scene.hpp"

#include <algorithm>

#include "compute/options.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "palette/color_maps.hpp"
#include "palette/stops_text.hpp"

namespace vf {
namespace {

Gradient parse_lab_palette(std::string_view text) {
  const std::optional<Gradient> named = find_color_map(trim(text));
  Gradient palette{.stops = named ? named->stops : parse_stops(text, any_number)};
  if (!std::ranges::is_sorted(palette.stops, {}, &Stop::position))
    throw Error("palette takes its stops in rising order.");
  return palette;
}

/// An input's file is given as an absolute path, since a relative one in the source is not the shell's.
Param setting_parameter(LabScene& scene, const LabSetting& setting) {
  const auto value_in = [setting](const LabScene& owner) {
    return setting.info.is_path ? Value(input_path(owner, setting).string()) : setting_value(owner, setting);
  };
  const Value fallback = value_in({.path = scene.path});
  return {setting.info, fallback, [&scene, value_in] { return value_in(scene); },
          [&scene, info = setting.info, fallback](Value value) {
            if (info.is_path && !to_text(value).empty())
              value = fs::absolute(to_text(value)).lexically_normal().string();
            scene.values[info.name] = value;
            if (value == fallback) scene.values.erase(info.name);
          }};
}

/// A macro or an include path can change which arguments the kernels have.
Param build_parameter(LabScene& scene, std::string& field, const char* name, const char* help) {
  return {{.name = name, .help = help, .custom_widget = true},
          std::string(),
          [&field] { return Value(field); },
          [&scene, &field](const Value& value) {
            field = std::get<std::string>(value);
            try {
              read_annotations(scene);
            } catch (const Error&) {
              return;  // The build says why, and the scene opens so that it can be corrected.
            }
          }};
}

}  // namespace

Gradient default_lab_palette() {
  return even_gradient("", {{0.02F, 0.02F, 0.08F},
                            {0.13F, 0.11F, 0.4F},
                            {0.55F, 0.15F, 0.5F},
                            {0.93F, 0.36F, 0.27F},
                            {1, 0.75F, 0.3F},
                            {1, 0.98F, 0.88F}});
}

LabScene open_lab(const fs::path& path) {
  LabScene scene{.path = fs::absolute(path).lexically_normal()};
  read_annotations(scene);
  return scene;
}

void read_annotations(LabScene& scene) {
  scene.annotations.program =
      std::make_shared<LabProgram>(read_lab_program(expand_source(lab_request(scene))));
}

ProgramRequest lab_request(const LabScene& scene) {
  return {.name = scene.path.filename().string(),
          .files = {scene.path},
          .options = define_options(scene.defines) + scene.options};
}

Value setting_value(const LabScene& scene, const LabSetting& setting) {
  const auto found = scene.values.find(setting.info.name);
  if (found == scene.values.end() || found->second.index() != setting.fallback.index())
    return setting.fallback;
  const ParamInfo& info = setting.info;
  if (const int* whole = std::get_if<int>(&found->second)) {
    const Range limits = info.limits.value_or(info.range);
    return static_cast<int>(std::clamp<double>(*whole, limits.min, limits.max));
  }
  const std::string* name = std::get_if<std::string>(&found->second);
  return name && !info.is_path && std::ranges::count(info.choices, *name) == 0 ? setting.fallback
                                                                               : found->second;
}

fs::path input_path(const LabScene& scene, const LabSetting& setting) {
  fs::path name = std::get<std::string>(setting_value(scene, setting));
  if (name.empty()) return name;
  const fs::path beside = (scene.path.parent_path() / name).lexically_normal();
  const fs::path shipped = locate_kernel_file(name);
  std::error_code ignored;
  return !fs::exists(beside, ignored) && fs::exists(shipped, ignored) ? shipped : beside;
}

ParamList parameters(LabScene& scene) {
  ParamList list;
  for (const LabSetting& setting : scene.annotations.program->settings)
    list.push_back(setting_parameter(scene, setting));
  const Binder bind(list, "", scene);
  bind(&LabScene::time, {.name = "time",
                         .help = "The kernel's clock.",
                         .unit = "s",
                         .range = {0, 60},
                         .limits = any_number,
                         .custom_widget = true});
  bind(&LabScene::frame, {.name = "frame",
                          .help = "Counts from 0. A kernel with state runs every frame up to this one.",
                          .range = {0, 1000},
                          .limits = Range{0, 1e9},
                          .custom_widget = true});
  bind(&LabScene::mouse, {.name = "mouse",
                          .help = "Where the mouse was last held down, as fractions of the picture.",
                          .limits = any_number,
                          .custom_widget = true});
  bind(&LabScene::mouse_down,
       {.name = "mouse_down", .help = "Whether the mouse is held down.", .custom_widget = true});
  list.push_back(
      {{.name = "palette",
        .help = "A colour map's name, or stops as in \"0 #000000; 1 #ff8000\".",
        .custom_widget = true},
       stops_text(default_lab_palette().stops),
       [&scene] { return Value(stops_text(scene.palette.stops)); },
       [&scene](const Value& text) { scene.palette = parse_lab_palette(std::get<std::string>(text)); }});
  list.push_back(build_parameter(scene, scene.defines, "build.defines",
                                 "Macros between blanks, as in REAL=double STEPS=8."));
  list.push_back(build_parameter(scene, scene.options, "build.options",
                                 "Compiler options, such as -cl-fast-relaxed-math or -I FOLDER."));
  return list;
}

}  // namespace vf
