#pragma once

#include "scene/project.hpp"

namespace vf {

/// The text of a scene file. Paths are relative to the folder, or absolute if it is empty.
std::string project_to_text(const Project& project, const fs::path& folder = {});

/// The settings that an exported PNG carries: the one flame on show, or the parameters of volumes or of a
/// kernel. They hold no path, no volume's name and no text from a volume's header.
std::string picture_settings(const Scene& scene, const View& view);

/// Reads either. The origin names the text in messages, and relative paths start from its folder. The
/// given files take the place of the scene's own volumes or kernel, in order. A kernel needs consent.
Project project_from_text(std::string_view text, const fs::path& origin, std::span<const fs::path> given = {},
                          const ProgressFn& progress = ignore_progress);

/// The folder from which a scene file's relative paths start: its own, with links followed.
fs::path scene_folder(const fs::path& scene_file);

}  // namespace vf
