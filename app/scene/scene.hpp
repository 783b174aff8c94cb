#pragma once

#include <span>
#include <variant>

#include "core/progress.hpp"
#include "flame/scene.hpp"
#include "lab/scene.hpp"
#include "volume/scene.hpp"

namespace vf {

/// What a picture shows. It is a value: cheap to copy and to compare.
using Scene = std::variant<FlameScene, VolumeScene, LabScene>;

enum class FileKind { flames, volume, kernel, scene, picture };

/// By the name alone. Flame files go by many names, so whatever is not known is taken for one.
FileKind file_kind(const fs::path& path);

/// Whether the name ends in .flame or .flam3.
bool is_flame_file(const fs::path& path);

/// The file's name without its extension, of which ".nii.gz" is one.
std::string file_stem(const fs::path& path);

/// The further ones are overlays on the first. An empty path stands for the phantom.
VolumeScene open_volumes(std::span<const fs::path> paths, const ProgressFn& progress = ignore_progress);

ParamList scene_parameters(Scene& scene);

/// Throws an Error that suggests the nearest name, or says what the parameter takes.
void set_parameter(Scene& scene, std::string_view name, std::string_view text);

/// Without the flames that are not on show.
Scene only_shown(const Scene& scene);

/// Puts the flame with this index or name on show.
void choose_flame(Scene& scene, std::string_view index_or_name);

/// The flame at the index, with its edits if it is the one on show.
const Flame& flame_at(const FlameScene& scene, int index);
int flame_count(const FlameScene& scene);

/// A flame's own size, and a usual one for other scenes.
glm::ivec2 natural_size(const Scene& scene);

/// The volumes, kernels and pictures that the scene refers to by path.
std::vector<fs::path> linked_files(const Scene& scene);

}  // namespace vf
