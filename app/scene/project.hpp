#pragma once

#include "compute/renderer.hpp"
#include "scene/animation.hpp"
#include "scene/scene.hpp"

namespace vf {

inline constexpr std::string_view scene_suffix = ".voxflame";
inline constexpr size_t max_scene_bytes = size_t{64} << 20;
inline constexpr Range quality_limits{1e-3, 1e9};
inline constexpr int64_t max_seed = int64_t{1} << 53;

/// Everything that makes a picture or a film: what a scene file holds.
struct Project {
  Scene scene;
  View view;  ///< For exports. A size of zero stands for the scene's natural size.
  Animation animation;
  bool operator==(const Project&) const = default;
};

/// Opens flames, a kernel, volumes (the further ones are overlays), a scene file or a PNG that we
/// exported. Volumes given with a scene file or a PNG take the place of its own, in order; a volume's
/// PNG names no file, so it needs them.
Project open_project(std::span<const fs::path> paths, const ProgressFn& progress = ignore_progress);

/// Writes atomically: a scene file, or only the flames if the name ends in .flame or .flam3.
void save_project(const fs::path& path, const Project& project);

/// The project's view, with its size filled in.
View export_view(const Project& project);

/// The scene's parameters, then the animation's.
ParamList parameters(Project& project);

}  // namespace vf
