#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "ui/chrome.hpp"
#include "ui/shortcuts.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

std::string top_menu(const Action& action) { return action.menu.substr(0, action.menu.find('/')); }

/// File and Edit, the editors' own, then View and Help.
std::vector<std::string> menu_names(const Actions& actions) {
  std::vector<std::string> names{"File", "Edit", "View", "Help"};
  for (const Action& action : actions) {
    const std::string name = top_menu(action);
    if (!name.empty() && std::ranges::find(names, name) == names.end()) names.insert(names.end() - 2, name);
  }
  return names;
}

/// A file's name may hold "##", which would end an ImGui label.
std::string literal_label(std::string label) {
  for (size_t at = 0; (at = label.find("##", at)) != std::string::npos;) label.insert(++at, " ");
  return label;
}

void draw_menu_items(Workspace& workspace, const std::string& menu) {
  std::vector<std::string> submenus;
  bool first = true;
  for (const Action& action : workspace.actions) {
    if (action.menu == menu) {
      if (action.separator && !first) ImGui::Separator();
      ImGui::PushID(action.help.c_str());  // Two recent files can have one label.
      if (ImGui::MenuItem(literal_label(action.name).c_str(), first_keys(action).c_str(),
                          action.checked && action.checked(), action.is_enabled())) {
        workspace.defer(action.run);
      }
      ImGui::PopID();
      explain(action.name, action.help);
    } else if (action.menu.starts_with(menu + "/") &&
               std::ranges::find(submenus, action.menu) == submenus.end()) {
      submenus.push_back(action.menu);
      const std::string name = action.menu.substr(menu.size() + 1);
      if (ImGui::BeginMenu(name.c_str())) {
        draw_menu_items(workspace, action.menu);
        ImGui::EndMenu();
      }
      name_item(action.menu);
    } else {
      continue;
    }
    first = false;
  }
}

void draw_side_bar_button(Workspace& workspace, const std::string& name, Icon icon) {
  const auto action = std::ranges::find(workspace.actions, name, &Action::name);
  if (action == workspace.actions.end()) return;
  if (icon_button("Toggle " + name, icon, help_with_keys(*action), action->checked()))
    workspace.defer(action->run);
}

void draw_shortcut_row(std::string_view keys, std::string_view help) {
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(18));
  {
    const UseFont font(Font::mono);
    text(keys, colors::accent);
  }
  ImGui::SameLine(std::max(px(220), ImGui::GetItemRectSize().x + px(30)));
  wrapped_text(help, colors::label);
}

void draw_shortcut_rows(const Actions& actions, const std::string& menu) {
  bool headed = false;
  for (const Action& action : actions) {
    if (action.keys.empty() || top_menu(action) != menu) continue;
    if (!std::exchange(headed, true) && !section(menu.empty() ? "Other" : menu)) return;
    draw_shortcut_row(fmt::format("{}", fmt::join(split(action.keys), "  ")), action.help);
  }
}

void draw_gesture_rows(const std::vector<Editor*>& editors) {
  for (const Editor* editor : editors) {
    const std::vector<Gesture> gestures = editor->gestures();
    if (gestures.empty() || !section("On the picture")) continue;
    for (const Gesture& gesture : gestures) draw_shortcut_row(gesture.how, gesture.help);
  }
  if (!section("On a number")) return;
  draw_shortcut_row("Drag", "Changes it, finely with Shift.");
  draw_shortcut_row("Click", "Lets you type it.");
  draw_shortcut_row("Right-click", "Resets it, keys it for an animation, or copies it for the command line.");
}

}  // namespace

void draw_menu_bar(Workspace& workspace, ScreenBox& free) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(7)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  const bool open = ImGui::BeginMainMenuBar();
  ImGui::PopStyleVar(2);
  if (!open) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(8)});
  ImGui::PushStyleColor(ImGuiCol_Header, colors::hover);
  for (const Action& action : workspace.actions) {
    if (action.help.empty()) publish_fact("no tooltip", action.name);
  }
  for (const std::string& name : menu_names(workspace.actions)) {
    if (ImGui::BeginMenu(name.c_str())) {
      draw_menu_items(workspace, name);
      ImGui::EndMenu();
    }
    name_item(name + " menu");
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();

  const float side = ImGui::GetFrameHeight();
  const float top = (ImGui::GetWindowHeight() - side) / 2;
  ImGui::SetCursorPos({ImGui::GetWindowWidth() - 2 * side - px(12), top});
  draw_side_bar_button(workspace, "Left side bar", Icon::left_bar);
  ImGui::SetCursorPos({ImGui::GetWindowWidth() - side - px(10), top});
  draw_side_bar_button(workspace, "Right side bar", Icon::right_bar);
  free.min.y += std::ceil(ImGui::GetWindowHeight());
  ImGui::EndMainMenuBar();
}

bool draw_shortcut_list(const Actions& actions, const std::vector<Editor*>& editors) {
  if (!begin_dialog("Mouse and keys", {720, 640})) return true;
  ImGui::BeginChild("list", {0, -ImGui::GetFrameHeightWithSpacing()});
  draw_gesture_rows(editors);
  for (const std::string& menu : menu_names(actions)) draw_shortcut_rows(actions, menu);
  draw_shortcut_rows(actions, "");
  ImGui::EndChild();
  ImGui::AlignTextToFramePadding();
  text("Voxflame " VOXFLAME_VERSION, colors::muted);
  ImGui::SameLine();
  align_buttons_right(1, px(100));
  const bool closing = button("Close", "Closes this list.", px(100)) || dialog_key(DialogKey::escape);
  end_dialog(closing);
  return !closing;
}

}  // namespace vf
