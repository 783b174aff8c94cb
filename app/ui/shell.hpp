#pragma once

#include "display/gl_window.hpp"
#include "ui/document_editor.hpp"
#include "ui/side_bar.hpp"

namespace vf {

/// One frame's worth of the interface: it gathers the editors' panels and actions, lays them out, and sends
/// the scene to the renderer.
class Shell {
 public:
  Shell(Workspace& workspace, GlWindow& window, const WindowOptions& options);

  /// Before ImGui's frame begins: results of jobs, dropped files, and this frame's actions.
  void update();
  /// Returns whether the event was a shortcut.
  bool take_shortcut(const InputEvent& event);
  /// Within ImGui's frame. Returns where the picture goes, in pixels.
  Rect draw();

  /// Whether the picture is finished and no work is left.
  bool settled() const;
  /// Whether the user has asked for a new process, to be rid of a stalled kernel.
  bool take_restart_request() { return std::exchange(restart_requested_, false); }
  float zoom() const;
  DocumentEditor& document() { return *document_; }

 private:
  void gather();
  Action side_bar_action(const std::string& name, std::string keys, SideBar& bar);
  Actions view_actions();
  void run_deferred();
  bool track_gesture();
  void submit(glm::ivec2 size, bool dragging);
  bool has_scene() const { return workspace_.scenes_opened > 0; }

  Workspace& workspace_;
  GlWindow& window_;
  Editors editors_;
  DocumentEditor* document_ = nullptr;
  std::vector<Editor*> applying_;
  std::vector<Panel> panels_;
  SideBar left_;
  SideBar right_;
  std::string parameter_query_;
  bool bars_hidden_ = false;
  bool shortcuts_shown_ = false;
  bool restart_requested_ = false;

  Stopwatch frame_clock_;
  Scene last_scene_;  ///< As the last frame left it.
  bool edited_in_gesture_ = false;
  /// A turn of the wheel or a repeating key: several make one gesture.
  std::optional<Stopwatch> last_nudge_;
  std::optional<double> refined_quality_;
  Stopwatch since_ready_;  ///< Since the renderer was last seen not to be building.
};

}  // namespace vf
