#pragma once

#include <imgui.h>

#include <array>

#include "core/param.hpp"
#include "ui/messages.hpp"
#include "ui/probe.hpp"

namespace vf {

/// What the widgets share. It belongs to the ImGui context, like ImGui's own state.
struct UiState {
  float scale = 1;
  std::array<ImFont*, 4> fonts{};  ///< By Font.
  Probe probe;
  Messages* messages = nullptr;
  bool tooltip_due = false;      ///< The mouse rests on a control, so a frame is needed to show its tooltip.
  bool picture_covered = false;  ///< The mouse is on a widget that an editor has put over the picture.

  ImGuiID typing = 0;  ///< The field that has turned into a text box.
  std::string typed;
  int typing_since = 0;  ///< The frame.
  int typing_seen = 0;   ///< The last frame in which it was drawn.

  /// The slider that is held.
  struct Drag {
    double start = 0;
    double travel = 0;  ///< In slider widths.
    bool began = false;
  } drag;

  /// Whether the project declares it, so that --set takes it.
  std::function<bool(const Param&)> is_declared;
  /// Adds the entries that animate a parameter to its menu.
  std::function<void(const Param&)> parameter_menu;
  std::function<bool(const Param&)> is_keyed;
};

inline UiState& ui_state() { return *static_cast<UiState*>(ImGui::GetIO().UserData); }

}  // namespace vf
