#include "cli/scene_options.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {

Option files_option(SceneOptions& options, bool required) {
  return {"FILE",
          "",
          "Flames, a NIfTI volume, a .cl kernel, a .voxflame scene or a PNG that Voxflame exported. Further "
          "volumes are overlays on the first; after a scene or a PNG they take the place of its own.",
          [&](const std::string& text) { options.files.emplace_back(text); },
          Option::list,
          required};
}

Option flame_option(SceneOptions& options) {
  return {"--flame", "INDEX|NAME", "Which of the file's flames. The default is the first, index 0.",
          [&](const std::string& text) { options.flame = text; }};
}

Option set_option(SceneOptions& options) {
  return {"--set", "NAME=VALUE", "Set a parameter; `voxflame info FILE` lists them. It may be repeated.",
          [&](const std::string& text) {
            const size_t equals = text.find('=');
            if (equals == std::string::npos) throw UsageError("\"{}\" is not of the form NAME=VALUE.", text);
            options.settings.emplace_back(trim(text.substr(0, equals)), text.substr(equals + 1));
          },
          Option::repeated};
}

void report_problems(const Scene& scene) {
  const auto* flames = std::get_if<FlameScene>(&scene);
  if (!flames) return;
  std::ranges::for_each(flames->problems, report);
  std::ranges::for_each(flames->variations->problems(), report);
}

void adjust_project(const SceneOptions& options, Project& project) {
  if (options.flame) choose_flame(project.scene, *options.flame);
  for (const auto& [name, text] : options.settings) {
    const ParamList list = parameters(project);  // One setting may bring others into being.
    try {
      const Param& param = find_param(list, name);
      param.set(parse_value(param, text));
    } catch (const FileError&) {
      throw;
    } catch (const Error& error) {
      throw UsageError("{}", error.what());
    }
  }
}

}  // namespace vf
