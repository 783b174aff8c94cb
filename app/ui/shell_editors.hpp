#pragma once

#include "ui/editor.hpp"

namespace vf {

/// The editors that serve every kind of scene.
std::unique_ptr<Editor> make_export_editor(Workspace& workspace);
std::unique_ptr<Editor> make_animation_editor(Workspace& workspace);

Panel parameters_panel(Workspace& workspace, std::string& query);
Panel device_panel(Workspace& workspace);

/// For the settings. It tells identical cards apart, and does not change when another driver is installed.
std::string lasting_name(std::span<const Device> devices, const Device& device);

}  // namespace vf
