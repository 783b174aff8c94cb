#pragma once

#include "display/gl_window.hpp"
#include "ui/ui_state.hpp"

namespace vf {

/// Dear ImGui's context and back ends for one window.
class ImGuiHost {
 public:
  explicit ImGuiHost(GlWindow& window);
  ~ImGuiHost();
  ImGuiHost(const ImGuiHost&) = delete;
  ImGuiHost& operator=(const ImGuiHost&) = delete;

  /// Hands on as many of the window's events as one frame can take without losing a quick click or key. Each
  /// is first offered to `intercept`, which returns whether it has used it.
  void feed_input(const std::function<bool(const InputEvent&)>& intercept);
  /// How many events have been taken, besides the mouse's moves.
  int events_taken() const { return events_taken_; }

  /// The zoom is the user's, on top of the desktop's scale.
  void begin_frame(float zoom);
  /// Returns whether it looks different from the frame before.
  bool end_frame();
  static void draw();

  UiState state;

 private:
  void forward(const InputEvent& event);

  GlWindow& window_;
  glm::vec2 themed_for_{0};  ///< Scale and density.
  glm::vec2 mouse_{-FLT_MAX};
  bool mouse_inside_ = false;
  std::array<bool, 3> buttons_{};
  int events_taken_ = 0;
  std::string last_drawing_;
  std::string drawing_;
};

/// Calls it, and if it throws, shows the error and closes whatever it had begun in ImGui. Nothing may have
/// been pushed since the current window began.
void draw_guarded(const std::function<void()>& draw);

bool any_popup_open();

/// Closes the open menu, list of choices or picker, and returns whether there was one. A dialog stays.
bool close_menus();

/// Whether keys go to a text field.
bool is_typing();

}  // namespace vf
