#pragma once

#include "ui/workspace.hpp"

namespace vf {

enum class Side { left, right };

/// A tab in one of the two side bars.
struct Panel {
  std::string name;
  std::string help;
  std::function<void()> draw;  ///< Called inside a scrolling child window. What it throws is shown.
  Side side = Side::right;
  float width = 340;           ///< At 100% scale, until the user drags the edge.
  bool opens_side_bar = true;  ///< False for one that should wait until it is asked for.
};

/// The picture on the screen in this frame. Positions are in pixels of the picture, from its top left corner.
struct PictureArea {
  glm::ivec2 size{0};    ///< The View's size.
  glm::vec2 origin{0};   ///< Of the picture, in ImGui's coordinates.
  float pixel_size = 1;  ///< ImGui units a pixel.
  bool hovered = false;  ///< The mouse is over it, and over no panel or popup.
  int pressed = -1;      ///< The mouse button that went down on it in this frame: 0 left, 1 right, 2 middle.
  int held = -1;         ///< The button that went down on it and is still down, from that frame on.
  bool double_clicked = false;
  glm::dvec2 mouse{0};
  glm::dvec2 motion{0};  ///< Since the last frame, while a button is held.
  double wheel = 0;      ///< Notches, positive away from the user.

  /// For ImGui::GetWindowDrawList(), which is clipped to the picture.
  glm::vec2 to_screen(glm::dvec2 pixel) const { return origin + glm::vec2(pixel) * pixel_size; }
};

/// Something that the mouse does on the picture, for the list of shortcuts.
struct Gesture {
  std::string how;   ///< As in "Shift+drag".
  std::string help;  ///< A sentence.
};

/// The panels, actions and mouse handling for one kind of scene, or for all. It lives as long as the window,
/// holds the Workspace, and edits workspace.scene in place. What any member throws is shown to the user.
class Editor {
 public:
  virtual ~Editor() = default;

  /// Whether it applies to the scene that is open. While it does not, only update() is called.
  virtual bool applies() const = 0;

  /// Both are asked for in every frame. A panel replaces the window's own of the same name.
  virtual std::vector<Panel> panels() { return {}; }
  virtual Actions actions() { return {}; }

  /// Takes the mouse and draws over the picture. ImGui widgets placed here lie on top of it.
  virtual void picture(const PictureArea& /*area*/) {}
  virtual std::vector<Gesture> gestures() const { return {}; }

  /// Draws its dialogs, outside any panel.
  virtual void dialogs() {}

  /// Called at the start of every frame. Frames stop while nothing happens: see Workspace::wake_in().
  virtual void update() {}

  /// Changes a copy of the scene on its way to the renderer, for what is no edit and no undo step: a running
  /// clock, the mouse, a soloed xform. Returning false keeps it from the renderer, and the last picture
  /// stays.
  virtual bool prepare(Scene& /*shown*/, View& /*view*/) { return true; }

  /// Offered dropped files first, such as a palette or an overlay. Returns whether it took them.
  virtual bool drop(const std::vector<fs::path>& /*paths*/) { return false; }

  /// Text for the left of the status line, such as what lies under the crosshair.
  virtual std::string status() const { return {}; }

  /// Whether it holds unsaved work outside the scene, which quitting would lose.
  virtual bool has_unsaved_work() const { return false; }
};

using Editors = std::vector<std::unique_ptr<Editor>>;

/// One of each editor.
Editors make_editors(Workspace& workspace);

}  // namespace vf
