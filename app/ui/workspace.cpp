#include "ui/workspace.hpp"

#include <algorithm>

#include "ui/shortcuts.hpp"
#include "ui/widgets.hpp"

namespace vf {

Workspace::Workspace(GLFWwindow* hidden, const std::function<void()>& wake_window)
    : wake(wake_window), thumbnails(wake_window), renderer(hidden, wake_window), jobs(wake_window) {}

void Workspace::restart_device() {
  renderer.use(devices.at(device), sharing, setup_picture_context);
  thumbnails.use(devices.at(device));
}

void Workspace::action_button(const std::string& name, const std::string& label, float width) {
  const auto action = std::ranges::find(actions, name, &Action::name);
  if (action == actions.end()) return;
  ImGui::BeginDisabled(!action->is_enabled());
  ImGui::PushID(name.c_str());
  const bool on = action->checked && action->checked();
  if (toggle_button(label.empty() ? name : label, help_with_keys(*action), on, width)) defer(action->run);
  ImGui::PopID();
  ImGui::EndDisabled();
}

}  // namespace vf
