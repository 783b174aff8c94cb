#pragma once

#include "cli/command.hpp"
#include "scene/project.hpp"

namespace vf {

/// The options that say which scene is meant.
struct SceneOptions {
  std::vector<fs::path> files;
  std::optional<std::string> flame;
  std::vector<std::pair<std::string, std::string>> settings;
};

Option files_option(SceneOptions& options, bool required);
Option flame_option(SceneOptions& options);
Option set_option(SceneOptions& options);

/// Of the flames and the user's variations that could not be read.
void report_problems(const Scene& scene);

/// Applies --flame, then each --set in its order.
void adjust_project(const SceneOptions& options, Project& project);

}  // namespace vf
