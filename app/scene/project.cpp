#include "scene/project.hpp"

#include <algorithm>
#include <iterator>

#include "core/error.hpp"
#include "core/image_file.hpp"
#include "scene/scene_file.hpp"

namespace vf {
namespace {

Project open_picture(const fs::path& path, std::span<const fs::path> given, const ProgressFn& progress) {
  const auto texts = read_png_texts(path);
  if (const auto ours = texts.find(std::string(settings_keyword)); ours != texts.end()) {
    return project_from_text(ours->second, path, given, progress);
  }
  for (const char* keyword : {"flam3_genome", "ember_genome"}) {
    if (texts.contains(keyword) && given.empty()) return {parse_flames(texts.at(keyword), path)};
  }
  throw FileError(path,
                  "This picture carries no settings, or more than the limit of 16 MiB. Only a PNG exported "
                  "by Voxflame, flam3 or Fractorium opens.");
}

/// Several files' flames make one list, so that one can morph into another.
Scene open_flame_files(std::span<const fs::path> paths) {
  FlameScene scene = open_flames(paths.front());
  if (paths.size() == 1) return scene;
  const auto text = std::make_shared<FlameFileText>(*scene.file_text);
  scene.file_text = text;
  for (const fs::path& path : paths.subspan(1)) {
    const FlameScene more = open_flames(path);
    text->originals.insert(more.file_text->originals.begin(), more.file_text->originals.end());
    std::ranges::copy(more.library, std::back_inserter(scene.library));
    std::ranges::copy(more.problems, std::back_inserter(scene.problems));
  }
  return scene;
}

}  // namespace

Project open_project(std::span<const fs::path> paths, const ProgressFn& progress) {
  if (paths.empty()) return {preset_flames()};
  const auto holder = std::ranges::find_if(paths, [](const fs::path& path) {
    return file_kind(path) == FileKind::scene || file_kind(path) == FileKind::picture;
  });
  if (holder != paths.end()) {
    std::vector<fs::path> given(paths.begin(), holder);
    given.insert(given.end(), holder + 1, paths.end());
    if (file_kind(*holder) == FileKind::picture) return open_picture(*holder, given, progress);
    return project_from_text(read_text_file(*holder, max_scene_bytes), *holder, given, progress);
  }
  const FileKind kind = file_kind(paths.front());
  for (const fs::path& path : paths.subspan(1)) {
    if (file_kind(path) != kind || kind == FileKind::kernel) {
      throw FileError(path,
                      "It cannot be opened with {}. Only volumes go with volumes, and flames with flames.",
                      paths.front().string());
    }
  }
  if (kind == FileKind::volume) return {open_volumes(paths, progress)};
  if (kind == FileKind::kernel) return {open_lab(paths.front())};
  return {open_flame_files(paths)};
}

void save_project(const fs::path& path, const Project& project) {
  const auto* flames = std::get_if<FlameScene>(&project.scene);
  if (flames && is_flame_file(path)) return write_file(path, flames_to_xml(*flames));
  if (file_kind(path) != FileKind::scene) {
    throw FileError(path, "The name must end in {}{}.", flames ? ".flame or " : "", scene_suffix);
  }
  const std::string text = project_to_text(project, scene_folder(path));
  if (text.size() > max_scene_bytes) {
    throw FileError(path, "The scene would pass the limit of {} MiB; save it as a .flame file.",
                    max_scene_bytes >> 20);
  }
  write_file(path, text);
}

View export_view(const Project& project) {
  View view = project.view;
  if (view.size == glm::ivec2(0)) view.size = natural_size(project.scene);
  view.tile.reset();
  view.dragging = false;
  return view;
}

ParamList parameters(Project& project) {
  ParamList list = scene_parameters(project.scene);
  std::ranges::move(parameters(project.animation), std::back_inserter(list));
  return list;
}

}  // namespace vf
