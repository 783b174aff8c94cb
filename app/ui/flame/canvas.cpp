#include "ui/flame/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "flame/framing.hpp"

namespace vf {
namespace {

constexpr std::array handle_names{"origin", "x", "y", "scale", "turn"};
constexpr std::array handle_verbs{"move", "skew", "skew", "scale", "turn"};
constexpr ImU32 handle_shadow = IM_COL32(0, 0, 0, 200);
constexpr size_t max_shown_triangles = 40;

/// The picture's own view, unless the chosen xform's handles would be out of it or too close to grasp.
Affine view_for_handles(const Flame& flame, const Affine& map, glm::ivec2 size) {
  const Affine view = plane_to_pixels(flame, size);
  const glm::dvec2 half = glm::dvec2(size) / 2.0;
  const double side = std::min(half.x, half.y);
  double reach = 1;
  bool in_sight = glm::length(view.x) > side / 4;
  for (const Handle handle : all_handles) {
    const glm::dvec2 offset = glm::abs(view(handle_point(map, handle)) - half) / half;
    in_sight = in_sight && std::max(offset.x, offset.y) < 0.98;
    reach = std::max(reach, glm::length(handle_point(map, handle)));
  }
  if (in_sight) return view;
  const double scale = side / (std::ceil(2 * reach + 0.5) / 2) / glm::length(view.x);
  return {view.x * scale, view.y * scale, half};
}

/// Draws in pixels of the picture. Each line has a dark edge, so that it shows on any flame.
struct HandlePen {
  const PictureArea& area;
  ImDrawList& list = *ImGui::GetWindowDrawList();

  ImVec2 at(glm::dvec2 pixel) const { return to_imgui(area.to_screen(glm::clamp(pixel, -1e5, 1e5))); }

  void line(glm::dvec2 from, glm::dvec2 to, ImU32 color, float width) const {
    list.AddLine(at(from), at(to), handle_shadow, px(width + 3));
    list.AddLine(at(from), at(to), color, px(width));
  }

  void triangle(const Affine& shown, ImU32 color, float width) const {
    line(shown({1, 0}), shown({0, 1}), with_alpha(color, 0.8F), 1);
    line(shown.origin, shown({1, 0}), color, width);
    line(shown.origin, shown({0, 1}), color, width);
  }

  void knob(glm::dvec2 pixel, ImU32 color, std::string_view words, bool lit, bool square = false) const {
    const glm::vec2 middle = to_glm(at(pixel));
    const float radius = px(words.empty() ? 5.5F : 9) + (lit ? px(1.5F) : 0);
    const float rounding = square ? px(1.5F) : radius + px(2);
    list.AddRectFilled(to_imgui(middle - radius - px(1.5F)), to_imgui(middle + radius + px(1.5F)),
                       handle_shadow, rounding);
    list.AddRectFilled(to_imgui(middle - radius), to_imgui(middle + radius), lit ? IM_COL32_WHITE : color,
                       rounding);
    const glm::vec2 size(text_width(words), ImGui::GetFontSize());
    draw_fitted_text(middle - size / 2.0F + 0.5F, size.x + 1, words, colors::backdrop);
  }

  void grid(const Affine& view, bool fine) const {
    const int steps = fine ? 10 : 1;
    for (int i = -4 * steps; i <= 4 * steps; ++i) {
      const double place = 1.0 * i / steps;
      const ImU32 color = with_alpha(IM_COL32_WHITE, i == 0 ? 0.3F : i % steps == 0 ? 0.13F : 0.06F);
      list.AddLine(at(view({place, -4})), at(view({place, 4})), color);
      list.AddLine(at(view({-4, place})), at(view({4, place})), color);
    }
  }

  /// Dims what an export in the flame's own shape leaves out, and rules the rest into thirds.
  void frame(const Flame& flame) const {
    const glm::dvec2 whole(area.size);
    const glm::dvec2 ratio = whole / glm::dvec2(flame.size);
    const glm::dvec2 size = glm::dvec2(flame.size) * std::min(ratio.x, ratio.y);
    const glm::dvec2 min = (whole - size) / 2.0;
    const glm::dvec2 max = min + size;
    const bool wide = ratio.x < ratio.y;
    const ImU32 shade = IM_COL32(0, 0, 0, 130);
    list.AddRectFilled(at({0, 0}), at(wide ? glm::dvec2(max.x, min.y) : glm::dvec2(min.x, max.y)), shade);
    list.AddRectFilled(at(wide ? glm::dvec2(min.x, max.y) : glm::dvec2(max.x, min.y)), at(whole), shade);
    for (int i = 0; i <= 3; ++i) {
      const glm::dvec2 place = min + size * (i / 3.0);
      const ImU32 color = with_alpha(IM_COL32_WHITE, i % 3 == 0 ? 0.6F : 0.18F);
      list.AddLine(at({place.x, min.y}), at({place.x, max.y}), color, px(1));
      list.AddLine(at({min.x, place.y}), at({max.x, place.y}), color, px(1));
    }
  }
};

}  // namespace

std::optional<FlameCanvas::Grip> FlameCanvas::grip_at(glm::dvec2 pixel, double reach) const {
  std::optional<Grip> found;
  const auto grasp = [&](XformPlace place, Handle handle) {
    found = {place, handle, desk_.affine_of(*find_xform(desk_.flame(), place)), inverse(to_pixels_)(pixel)};
  };
  // The chosen xform's knobs come first, then the others' origins, then the inside of the chosen triangle.
  const Affine shown = to_pixels_ * desk_.affine_of(*desk_.xform());
  if (const auto handle = handle_at(shown, pixel, reach)) {
    grasp(desk_.chosen, *handle);
    if (glm::distance(handle_point(shown, *handle), pixel) <= reach) return found;
  }
  for (const XformPlace place : xform_places(desk_.flame())) {
    const Affine& map = desk_.affine_of(*find_xform(desk_.flame(), place));
    if (glm::distance(to_pixels_(map.origin), pixel) <= reach) grasp(place, Handle::origin);
  }
  return found;
}

void FlameCanvas::drag(const PictureArea& area) {
  grip_->moved |= area.motion != glm::dvec2(0);
  Xform* xform = find_xform(desk_.flame(), grip_->place);
  if (!xform || !grip_->moved) return;
  const bool snap = desk_.snap != ImGui::GetIO().KeyCtrl;
  desk_.affine_of(*xform) =
      dragged(grip_->start, grip_->handle, grip_->from, inverse(to_pixels_)(area.mouse), snap);
}

void FlameCanvas::move_camera(const PictureArea& area) {
  Flame& flame = desk_.flame();
  if (area.wheel != 0) zoom_camera(flame, area.size, area.mouse, std::pow(1.15, area.wheel));
  if (area.held < 0 || area.motion == glm::dvec2(0)) return;
  const ImGuiIO& io = ImGui::GetIO();
  if (io.KeyShift) {
    const glm::dvec2 turn = area.motion * (3.0 / area.size.y);
    flame.camera.yaw += turn.x;
    flame.camera.pitch -= turn.y;
  } else if (area.held == ImGuiMouseButton_Right) {
    turn_camera(flame, area.size, area.mouse - area.motion, area.mouse);
  } else {
    pan_camera(flame, area.size, area.motion);
  }
}

void FlameCanvas::draw(const PictureArea& area, const std::optional<Grip>& lit) const {
  const UseFont font(Font::small);
  const HandlePen pen{area};
  pen.grid(to_pixels_, desk_.snap != ImGui::GetIO().KeyCtrl);
  const auto is_lit = [&](XformPlace place, Handle handle) {
    return lit && lit->place == place && lit->handle == handle;
  };
  const std::vector<XformPlace> places = xform_places(desk_.flame());
  for (const XformPlace place : places) {
    if (place == desk_.chosen) continue;
    const Affine shown = to_pixels_ * desk_.affine_of(*find_xform(desk_.flame(), place));
    if (places.size() <= max_shown_triangles)
      pen.triangle(shown, with_alpha(xform_color(place), 0.85F), 1.25F);
    pen.knob(shown.origin, with_alpha(xform_color(place), 0.75F), xform_mark(place),
             is_lit(place, Handle::origin));
  }
  const Affine shown = to_pixels_ * desk_.affine_of(*desk_.xform());
  const ImU32 color = xform_color(desk_.chosen);
  pen.list.AddTriangleFilled(pen.at(shown.origin), pen.at(shown({1, 0})), pen.at(shown({0, 1})),
                             with_alpha(color, 0.14F));
  pen.line(handle_point(shown, Handle::scale), handle_point(shown, Handle::turn), with_alpha(color, 0.55F),
           1);
  pen.triangle(shown, color, 2);
  const std::array<std::string, all_handles.size()> words{xform_mark(desk_.chosen), "x", "y"};
  for (size_t i = 0; i < all_handles.size(); ++i) {
    const glm::dvec2 pixel = handle_point(shown, all_handles[i]);
    pen.knob(pixel, color, words[i], is_lit(desk_.chosen, all_handles[i]), all_handles[i] == Handle::scale);
    publish_area(fmt::format("{} handle", handle_names[i]), area.to_screen(pixel) - px(4),
                 area.to_screen(pixel) + px(4));
  }
}

void FlameCanvas::handle(const PictureArea& area) {
  hint_ = area.hovered ? "Drag to pan, scroll to zoom, right-drag to turn, Shift-drag to tilt" : "";
  const bool handles = desk_.shows_handles() && desk_.xform();
  if (area.held != ImGuiMouseButton_Left || !handles) grip_.reset();
  std::optional<Grip> lit;
  if (handles && (area.pressed == ImGuiMouseButton_Left || (area.hovered && area.held < 0))) {
    lit = grip_at(area.mouse, px(12) / area.pixel_size);
  }
  if (lit && area.pressed == ImGuiMouseButton_Left) {
    grip_ = lit;
    desk_.chosen = lit->place;
  }
  if (grip_) {
    drag(area);
    lit = grip_;
  } else {
    const FlameCamera before = desk_.flame().camera;
    move_camera(area);
    framing_ = desk_.flame().camera != before || (framing_ && (area.hovered || area.held >= 0));
    if (handles) to_pixels_ = view_for_handles(desk_.flame(), desk_.affine_of(*desk_.xform()), area.size);
  }
  if (lit) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    hint_ = fmt::format("Drag to {} xform {}; Ctrl {}", handle_verbs.at(static_cast<size_t>(lit->handle)),
                        xform_mark(lit->place), desk_.snap ? "stops snapping" : "snaps");
  }
  if (desk_.frame || (framing_ && !grip_)) HandlePen{area}.frame(desk_.flame());
  if (handles) draw(area, lit);
}

}  // namespace vf
