#pragma once

#include "ui/cards.hpp"
#include "ui/editor.hpp"

namespace vf {

/// A part of the window, in ImGui's units.
struct ScreenBox {
  glm::vec2 min{0};
  glm::vec2 max{0};
  glm::vec2 size() const { return max - min; }
};

/// Begins a window that fills the box and has no frame, padding or scrolling. ImGui::End() follows.
void begin_region(const char* name, ScreenBox box, ImU32 background);

/// Each of these draws along an edge of the free space, and takes that strip out of it.
void draw_menu_bar(Workspace& workspace, ScreenBox& free);
void draw_status_line(Workspace& workspace, const std::string& editor_status, ScreenBox& free);

/// Returns whether the dialog stays open.
bool draw_shortcut_list(const Actions& actions, const std::vector<Editor*>& editors);

/// Gives the editors the mouse and lets them draw, and returns the box in pixels.
Rect draw_picture_area(const std::vector<Editor*>& editors, ScreenBox box, float density);

/// What the user must know of the picture, then jobs and messages. Returns whether a restart was asked for.
bool draw_cards(Workspace& workspace, ScreenBox box, bool building);

}  // namespace vf
