#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "flame/render/filters.hpp"
#include "ui/flame/desk.hpp"
#include "ui/param_widgets.hpp"

namespace vf {
namespace {

constexpr std::array curve_names{"All", "Red", "Green", "Blue"};
constexpr std::array curve_colors{colors::text, IM_COL32(250, 110, 110, 255), IM_COL32(110, 205, 140, 255),
                                  IM_COL32(110, 160, 255, 255)};

/// The graph's place on the screen.
struct CurveBox {
  glm::vec2 corner;
  glm::vec2 size;

  glm::vec2 to_screen(glm::dvec2 point) const { return corner + glm::vec2(point.x, 1 - point.y) * size; }
  glm::dvec2 mouse() const {
    const glm::vec2 at = glm::clamp((to_glm(ImGui::GetMousePos()) - corner) / size, 0.0F, 1.0F);
    return glm::round(glm::dvec2(at.x, 1 - at.y) * 1000.0) / 1000.0;
  }
};

void edit_curve_by_mouse(ToneCurve& points, int& chosen, const CurveBox& box) {
  const auto distance = [&](glm::dvec2 point) {
    return glm::distance(box.to_screen(point), to_glm(ImGui::GetMousePos()));
  };
  const auto nearest = std::ranges::min_element(points, {}, distance);
  const bool on_point = distance(*nearest) < px(10);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && on_point && points.size() > 2) {
    points.erase(nearest);
    chosen = 0;
  } else if (ImGui::IsItemActivated()) {
    chosen = on_point ? static_cast<int>(nearest - points.begin()) : add_curve_point(points, box.mouse());
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    move_curve_point(points, chosen, box.mouse());
  }
}

void plot_curve(const ToneCurve& curve, const CurveBox& box, ImU32 color) {
  constexpr int steps = 64;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int i = 0; i <= steps; ++i) {
    const double x = 1.0 * i / steps;
    list.PathLineTo(to_imgui(box.to_screen({x, std::clamp(curve_value(curve, x), 0.0, 1.0)})));
  }
  list.PathStroke(color, 0, px(1.5F));
}

}  // namespace

void draw_tone_curves(std::array<ToneCurve, 4>& curves) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  int channel = storage.GetInt(ImGui::GetID("curve channel"));
  const float width = shared_width(5);
  for (int i = 0; i < 4; ++i) {
    if (toggle_button(curve_names[i], "Edits the curve for these channels.", i == channel, width))
      channel = i;
    ImGui::SameLine();
  }
  if (button("Reset", "Resets this curve.", width)) curves[channel].clear();

  const ToneCurve straight{{0, 0}, {1, 1}};
  ToneCurve points = curves[channel].empty() ? straight : curves[channel];
  int chosen = std::min(storage.GetInt(ImGui::GetID("curve point")), static_cast<int>(points.size()) - 1);
  ImGui::InvisibleButton("curve", {std::max(ImGui::GetContentRegionAvail().x, px(40)), px(160)});
  explain("curve", "Click to add a point, drag it to bend the tones, and right-click it to remove it.");
  const CurveBox box{to_glm(ImGui::GetItemRectMin()) + px(6), to_glm(ImGui::GetItemRectSize()) - px(12)};
  edit_curve_by_mouse(points, chosen, box);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colors::backdrop, px(4));
  for (const double line : {0.25, 0.5, 0.75}) {
    list.AddLine(to_imgui(box.to_screen({line, 0})), to_imgui(box.to_screen({line, 1})), colors::raised);
    list.AddLine(to_imgui(box.to_screen({0, line})), to_imgui(box.to_screen({1, line})), colors::raised);
  }
  for (int i = 0; i < 4; ++i) {
    if (i != channel && !curves[i].empty()) plot_curve(curves[i], box, with_alpha(curve_colors[i], 0.35F));
  }
  plot_curve(points, box, curve_colors[channel]);
  for (int i = 0; i < std::ssize(points); ++i) {
    list.AddCircleFilled(to_imgui(box.to_screen(points[i])), px(4),
                         i == chosen ? colors::accent : curve_colors[channel]);
  }
  glm::dvec2 point = points[chosen];
  if (param_widget(bind_value(point, glm::dvec2(point.x),
                              {"point", "The chosen point: a tone, and what it becomes."}))) {
    move_curve_point(points, chosen, point);
  }
  curves[channel] = points == straight ? ToneCurve() : points;
  storage.SetInt(ImGui::GetID("curve channel"), channel);
  storage.SetInt(ImGui::GetID("curve point"), chosen);
}

}  // namespace vf
