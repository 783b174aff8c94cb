#include "scene/project.hpp"

namespace vf {

Project open_project(std::span<const fs::path> paths, const ProgressFn& progress) {
  if (paths.empty()) return {preset_flames()};
  if (file_kind(paths[0]) == FileKind::kernel) return {open_lab(paths[0])};
  if (file_kind(paths[0]) != FileKind::volume) return {open_flames(paths[0])};
  std::vector<Layer> layers;
  for (const fs::path& path : paths)
    layers.push_back(make_layer(open_volume(path, progress), path, !layers.empty()));
  return {make_volume_scene(std::move(layers))};
}

View export_view(const Project& project) {
  View view = project.view;
  if (view.size == glm::ivec2(0)) view.size = natural_size(project.scene);
  return view;
}

ParamList parameters(Project& project) { return scene_parameters(project.scene); }

}  // namespace vf
