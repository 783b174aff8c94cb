#include "scene/scene.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scene/project.hpp"

namespace vf {

FileKind file_kind(const fs::path& path) {
  if (is_volume_path(path)) return FileKind::volume;
  if (has_suffix(path, ".cl")) return FileKind::kernel;
  if (has_suffix(path, scene_suffix)) return FileKind::scene;
  if (has_suffix(path, ".png")) return FileKind::picture;
  return FileKind::flames;
}

bool is_flame_file(const fs::path& path) { return has_suffix(path, ".flame") || has_suffix(path, ".flam3"); }

std::string file_stem(const fs::path& path) {
  return (has_suffix(path, ".gz") ? path.stem().stem() : path.stem()).string();
}

VolumeScene open_volumes(std::span<const fs::path> paths, const ProgressFn& progress) {
  constexpr size_t max_layers = 256;
  if (paths.size() > max_layers) throw Error("There are more volumes than the limit of {}.", max_layers);
  std::vector<Layer> layers;
  for (const fs::path& path : paths) {
    const auto part = [&](double fraction) { progress((layers.size() + fraction) / paths.size()); };
    layers.push_back(path.empty() ? phantom_layer()
                                  : make_layer(open_volume(path, part), path, !layers.empty()));
  }
  return make_volume_scene(std::move(layers));
}

Scene only_shown(const Scene& scene) {
  const auto* flames = std::get_if<FlameScene>(&scene);
  if (!flames) return scene;
  return FlameScene{.flame = flames->flame,
                    .library = {std::make_shared<const Flame>(flames->flame)},
                    .variations = flames->variations};
}

ParamList scene_parameters(Scene& scene) {
  return std::visit([](auto& kind) { return parameters(kind); }, scene);
}

void set_parameter(Scene& scene, std::string_view name, std::string_view text) {
  const ParamList list = scene_parameters(scene);
  const Param& param = find_param(list, name);
  param.set(parse_value(param, text));
}

const Flame& flame_at(const FlameScene& scene, int index) {
  return index == scene.index ? scene.flame : *scene.library.at(index);
}

int flame_count(const FlameScene& scene) { return std::max(1, static_cast<int>(scene.library.size())); }

void choose_flame(Scene& scene, std::string_view index_or_name) {
  auto* flames = std::get_if<FlameScene>(&scene);
  if (!flames) throw Error("There is no flame to choose: this is not a file of flames.");
  std::vector<std::string> names(flame_count(*flames));
  std::optional<int> chosen;
  for (int i = 0; i < std::ssize(names); ++i) {
    names[i] = flame_at(*flames, i).name;
    if (std::to_string(i) == index_or_name) chosen = i;
  }
  if (!chosen) {
    const auto matches = std::ranges::count(names, index_or_name);
    if (matches > 1) throw Error("{} flames are called \"{}\"; give an index.", matches, index_or_name);
    if (matches == 0 && parse_number(index_or_name)) {
      throw Error("There is no flame {}: the indices run from 0 to {}.", index_or_name, names.size() - 1);
    }
    if (matches == 0) {
      throw Error("No flame is called \"{}\". Did you mean \"{}\"?", index_or_name,
                  nearest(index_or_name, names));
    }
    chosen = static_cast<int>(std::ranges::find(names, index_or_name) - names.begin());
  }
  if (*chosen != flames->index) select_flame(*flames, *chosen);
}

glm::ivec2 natural_size(const Scene& scene) {
  if (const auto* flames = std::get_if<FlameScene>(&scene)) return flames->flame.size;
  return {1280, 720};
}

std::vector<fs::path> linked_files(const Scene& scene) {
  std::vector<fs::path> files;
  if (const auto* volumes = std::get_if<VolumeScene>(&scene)) {
    for (const Layer& layer : volumes->layers) files.push_back(layer.path);
  }
  if (const auto* lab = std::get_if<LabScene>(&scene)) {
    files.push_back(lab->path);
    for (const LabSetting& setting : lab->annotations.program->settings) {
      if (setting.info.is_path) files.push_back(input_path(*lab, setting));
    }
  }
  std::erase(files, fs::path());
  return files;
}

}  // namespace vf
