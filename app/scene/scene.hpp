#pragma once

#include <span>
#include <variant>

#include "core/progress.hpp"
#include "flame/scene.hpp"
#include "lab/scene.hpp"
#include "volume/scene.hpp"

namespace vf {

/// Everything that makes a picture. It is a value: cheap to copy and to compare.
using Scene = std::variant<FlameScene, VolumeScene, LabScene>;

/// Opens files by their kind. Further volumes are overlays on the first.
Scene open_scene(std::span<const fs::path> paths, const ProgressFn& progress = ignore_progress);

ParamList scene_parameters(Scene& scene);

}  // namespace vf
