#include <fmt/format.h>

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "ui/volume/state.hpp"
#include "ui/widgets.hpp"
#include "volume/camera.hpp"
#include "volume/regions.hpp"

namespace vf::volume_ui {
namespace {

constexpr double click_travel = 4;  ///< At 100% scale: a press that moves no further is a click.
constexpr double marker_seconds = 2;

DragKind drag_kind(const Pane& pane, int button) {
  const ImGuiIO& keys = ImGui::GetIO();
  if (button == ImGuiMouseButton_Middle || keys.KeyShift) return DragKind::pan;
  if (keys.KeyCtrl) return DragKind::window;
  if (button == ImGuiMouseButton_Right) return pane.slice ? DragKind::window : DragKind::pan;
  return pane.slice ? DragKind::crosshair : DragKind::orbit;
}

/// Right widens the window, and down raises its level, which darkens the picture.
void drag_window(const State& state, const PictureArea& area) {
  Layer* layer = state.layer_where(
      [](const Layer& l) { return l.visible && (l.kind == LayerKind::scalar || l.kind == LayerKind::rgb); });
  if (!layer) return;
  const glm::dvec2 motion = area.motion * static_cast<double>(area.pixel_size / px(300));
  const double width = (layer->window.y - layer->window.x) * std::exp2(motion.x);
  const double level = (layer->window.x + layer->window.y) / 2 + motion.y * width / 2;
  const glm::dvec2 window(level - width / 2, level + width / 2);
  if (motion != glm::dvec2(0) && window.x < window.y && std::isfinite(width)) layer->window = window;
  ImGui::BeginTooltip();
  text(fmt::format("Window {:.4g}, level {:.4g}", width, level));
  ImGui::EndTooltip();
}

/// Drops the digits that are finer than a pixel. A slice stays where it is.
glm::dvec3 rounded_in_pane(glm::dvec3 point, const Pane& pane) {
  glm::dvec3 rounded = rounded_place(point, std::pow(10, -std::floor(std::log10(pane.pixel_size))));
  if (!pane.slice) return rounded;
  const int normal = static_cast<int>(*pane.slice);
  rounded[normal] = point[normal];
  return std::abs(pane.axes[2][normal]) == 1 ? rounded : point;  // An oblique slice has no round places.
}

void place_crosshair(State& state, const Pane& pane, glm::dvec2 pixel) {
  const auto point = pick(state.scene(), pane, pixel);
  if (!point) return;
  // Past the edge of the data, the other slices would go blank.
  const Bounds bounds = scene_bounds(state.scene());
  const glm::dvec3 inset = bounds.size() * 1e-4;
  state.go_to(glm::clamp(rounded_in_pane(*point, pane), bounds.low + inset, bounds.high - inset));
}

/// Gives the pane the whole picture, or goes back to all four.
void toggle_pane(Presentation& view, const Pane& pane) {
  constexpr std::array alone{Layout::sagittal, Layout::coronal, Layout::axial};
  if (view.layout != Layout::grid && view.layout != Layout::row) {
    view.layout = Layout::grid;
  } else {
    view.layout = pane.slice ? alone.at(static_cast<size_t>(*pane.slice)) : Layout::volume;
  }
}

void follow_drag(State& state, const PictureArea& area) {
  Drag& drag = state.drag;
  drag.travel += glm::length(area.motion) * area.pixel_size / px(1);
  if (area.held < 0) {
    // Only now is it known to be no drag, which often follows a click at once.
    const bool click = drag.travel <= click_travel;
    if (click && drag.second_click) {
      toggle_pane(state.scene().view, drag.pane);
      state.marked.reset();
    } else if (click && drag.kind == DragKind::orbit) {
      place_crosshair(state, drag.pane, area.mouse);
    }
    drag = {};
  }
  const bool moved = area.motion != glm::dvec2(0);
  if (drag.kind == DragKind::orbit && moved && drag.travel > click_travel)
    orbit(state.scene().camera, drag.pane, area.motion);
  if (drag.kind == DragKind::pan && moved) pan(state.scene(), drag.pane, area.motion);
  if (drag.kind == DragKind::crosshair && (moved || area.pressed >= 0))
    place_crosshair(state, drag.pane, area.mouse);
  if (drag.kind == DragKind::window) drag_window(state, area);
}

void turn_wheel(State& state, const Pane& pane, const PictureArea& area) {
  if (!pane.slice || ImGui::GetIO().KeyCtrl || state.scene().view.layout == Layout::mosaic) {
    zoom(state.scene(), pane, area.mouse, std::pow(1.15, area.wheel));
    return;
  }
  double notches = 0;
  state.wheel_rest = std::modf(state.wheel_rest + area.wheel * (ImGui::GetIO().KeyShift ? 10 : 1), &notches);
  step_slice(state.scene(), pane, static_cast<int>(notches));
}

void draw_marker(State& state, const PictureArea& area) {
  if (!state.marked) return;
  const double left = marker_seconds - state.marked->seconds();
  if (left <= 0) {
    state.marked.reset();
    return;
  }
  state.workspace.wake_in(left);
  const glm::dvec3 point = state.scene().crosshair;
  const std::vector<Pane> panes = layout_panes(state.scene(), area.size);
  const auto nearest = std::ranges::min_element(panes, {}, [&](const Pane& pane) {
    return pane.slice ? std::abs(glm::dot(point - pane.center, pane.axes[2])) : 0;
  });
  const auto pixel = nearest == panes.end() ? std::nullopt : nearest->to_pixel(point);
  if (!pixel) return;
  ImGui::GetWindowDrawList()->AddCircle(to_imgui(area.to_screen(*pixel)), px(8), colors::backdrop, 0, px(4));
  ImGui::GetWindowDrawList()->AddCircle(to_imgui(area.to_screen(*pixel)), px(8), colors::accent, 0, px(2));
}

}  // namespace

void handle_mouse(State& state, const PictureArea& area) {
  state.picture_size = area.size;
  const auto pane = area.hovered ? pane_at(state.scene(), area.size, area.mouse) : std::nullopt;
  if (pane && area.pressed >= 0) state.drag = {drag_kind(*pane, area.pressed), *pane, 0, area.double_clicked};
  follow_drag(state, area);
  if (pane && area.wheel != 0) turn_wheel(state, *pane, area);
  draw_marker(state, area);
}

}  // namespace vf::volume_ui
