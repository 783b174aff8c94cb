#pragma once

#include "flame/editing.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace vf {

enum class AffinePlane { xy, yz, zx };

/// What the flame editor's panels share. It is used only while the scene is a flame.
struct FlameDesk {
  Workspace& workspace;
  XformPlace chosen;
  bool on_post = false;  ///< Whether the handles move the post affine.
  AffinePlane plane = AffinePlane::xy;
  bool solo = false;
  bool snap = false;
  bool handles = true;
  bool frame = false;    ///< Whether the flame's frame is marked even while the camera rests.
  int xforms_seen = -2;  ///< The last frame in which the Xforms panel was drawn.

  FlameScene& scene() const { return std::get<FlameScene>(workspace.scene); }
  Flame& flame() const { return scene().flame; }
  /// Null if the flame has no xform.
  Xform* xform() const { return find_xform(flame(), chosen); }
  Affine& affine_of(Xform& xform) const {
    if (plane == AffinePlane::xy) return on_post ? xform.post : xform.affine;
    DepthAffines& depth = on_post ? xform.post_depth : xform.depth;
    return plane == AffinePlane::yz ? depth.yz : depth.zx;
  }
  bool xforms_on_show() const { return ImGui::GetFrameCount() - xforms_seen <= 1; }
  bool shows_handles() const { return handles && xforms_on_show(); }
};

/// The colour and the short name by which every panel shows an xform.
ImU32 xform_color(XformPlace place);
std::string xform_mark(XformPlace place);

/// Scrolls the current window's list to this row, if it is another than in the last call there.
void reveal_row(int row, float pitch);

void draw_xforms_panel(FlameDesk& desk, std::string& variation_query);
void draw_variations(FlameDesk& desk, Xform& xform, const std::string& prefix, std::string& query);
void draw_xaos_grid(FlameDesk& desk);
void draw_tone_curves(std::array<ToneCurve, 4>& curves);

std::unique_ptr<Editor> make_flame_editor(Workspace& workspace);

}  // namespace vf
