#include "ui/volume/histogram_editors.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "ui/gradient_widgets.hpp"
#include "ui/param_widgets.hpp"
#include "ui/volume/histogram_plot.hpp"
#include "ui/widgets.hpp"
#include "volume/statistics.hpp"

namespace vf::volume_ui {
namespace {

/// The curve's points are held as the handles after the window's two.
constexpr int first_point_handle = 2;

/// Height is the square root of opacity, since faint values make all the difference to a translucent volume.
struct CurvePlot {
  const HistogramPlot& plot;
  glm::dvec2 window;

  glm::vec2 to_screen(glm::dvec2 point) const {
    return {plot.x_of(std::lerp(window.x, window.y, point.x)),
            std::lerp(plot.max().y, plot.min().y, std::sqrt(point.y))};
  }
  double position_at(float x) const {
    const float left = plot.x_of(window.x);
    return std::clamp<double>((x - left) / std::max(plot.x_of(window.y) - left, 1.0F), 0, 1);
  }
  glm::dvec2 from_screen(glm::vec2 at) const {
    const double height = std::clamp<double>((plot.max().y - at.y) / (plot.max().y - plot.min().y), 0, 1);
    return glm::round(glm::dvec2(position_at(at.x), height * height) * 1000.0) / 1000.0;
  }
};

void move_point(std::vector<glm::dvec2>& points, int index, glm::dvec2 to) {
  if (index > 0) to.x = std::max(to.x, points[index - 1].x);
  if (index + 1 < std::ssize(points)) to.x = std::min(to.x, points[index + 1].x);
  points[index] = to;
}

void edit_points(const CurvePlot& curve, std::vector<glm::dvec2>& points, int& chosen) {
  const glm::vec2 mouse = to_glm(ImGui::GetIO().MousePos);
  const auto distance = [&](glm::dvec2 point) { return glm::distance(curve.to_screen(point), mouse); };
  auto near = std::ranges::min_element(points, {}, distance);
  if (near != points.end() && distance(*near) > px(9)) near = points.end();
  if (ImGui::IsItemActivated() && !curve.plot.mouse_on_strip()) {
    if (near == points.end()) {
      const glm::dvec2 added = curve.from_screen(mouse);
      near = points.insert(std::ranges::upper_bound(points, added.x, {}, [](glm::dvec2 p) { return p.x; }),
                           added);
    }
    chosen = static_cast<int>(near - points.begin());
    curve.plot.hold(first_point_handle + chosen);
  } else if (curve.plot.held() >= first_point_handle && ImGui::IsMouseDragging(0, px(2))) {
    move_point(points, chosen, curve.from_screen(mouse));
  } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && near != points.end() && points.size() > 1) {
    points.erase(near);
    chosen = 0;
  }
}

void draw_curve(const CurvePlot& curve, const Transfer& transfer, int chosen) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto y_at = [&](float x) {
    return curve.to_screen({0, opacity_at(transfer, curve.position_at(x))}).y;
  };
  const float step = px(2);
  const int columns = static_cast<int>((curve.plot.max().x - curve.plot.min().x) / step);
  for (int column = 0; column <= columns; ++column) {
    const float x = curve.plot.min().x + column * step;
    const ImU32 color = with_alpha(packed_color(transfer.colors.at(curve.position_at(x))), 0.22F);
    if (column < columns) list.AddRectFilled({x, y_at(x + step / 2)}, {x + step, curve.plot.max().y}, color);
    list.PathLineTo({x, y_at(x)});
  }
  list.PathStroke(colors::text, 0, px(1.5F));
  const float base = curve.plot.max().y;
  draw_gradient(transfer.colors, {curve.plot.x_of(curve.window.x), base - px(5)},
                {curve.plot.x_of(curve.window.y), base});
  for (int i = 0; i < std::ssize(transfer.opacity); ++i) {
    const ImVec2 at = to_imgui(curve.to_screen(transfer.opacity[i]));
    list.AddCircleFilled(at, px(5.5F), i == chosen ? colors::accent : colors::text);
    list.AddCircleFilled(at, px(3.5F), packed_color(transfer.colors.at(transfer.opacity[i].x)));
  }
}

void chosen_point_fields(Layer& layer, int chosen) {
  std::vector<glm::dvec2>& points = layer.transfer.opacity;
  const glm::dvec2 window = layer.window;
  const bool known = layer.automatic && chosen < std::ssize(layer.automatic->transfer.opacity);
  const glm::dvec2 first = known ? layer.automatic->transfer.opacity[chosen] : glm::dvec2(0.5);
  double value = std::lerp(window.x, window.y, points[chosen].x);
  if (param_widget(bind_value(value, std::lerp(window.x, window.y, first.x),
                              {.name = "point.value",
                               .help = "The value at the chosen point of the curve.",
                               .range = {window.x, window.y}}),
                   "Point value")) {
    move_point(points, chosen,
               {std::clamp((value - window.x) / (window.y - window.x), 0.0, 1.0), points[chosen].y});
  }
  param_widget(
      bind_value(points[chosen].y, first.y,
                 {.name = "point.opacity", .help = "The opacity of one millimetre at the chosen point."}),
      "Point opacity");
}

}  // namespace

void transfer_editor(Layer& layer) {
  const double margin = 0.2 * (layer.window.y - layer.window.x);
  const HistogramPlot plot(
      "Transfer function", layer, {layer.window.x - margin, layer.window.y + margin},
      "Opacity over the histogram. Drag a point, click to add one, right-click to remove one.\n"
      "Drag the triangles to set the window.");
  std::vector<glm::dvec2>& points = layer.transfer.opacity;
  const ImGuiID chosen_id = ImGui::GetID("chosen point");
  int chosen =
      std::max(std::min<int>(ImGui::GetStateStorage()->GetInt(chosen_id), std::ssize(points) - 1), 0);
  edit_points({plot, layer.window}, points, chosen);
  ImGui::GetStateStorage()->SetInt(chosen_id, chosen);
  if (const auto end = plot.handles(std::array{layer.window.x, layer.window.y})) {
    glm::dvec2 window = layer.window;
    window[static_cast<int>(*end)] = plot.value_at(ImGui::GetIO().MousePos.x);
    if (window.x < window.y) layer.window = window;
  }
  draw_curve({plot, layer.window}, layer.transfer, chosen);
  publish_fact("opacity points", std::to_string(points.size()));
  if (!points.empty()) chosen_point_fields(layer, chosen);
}

void threshold_editor(Layer& layer) {
  const Range data = layer.volume->statistics()->range;
  const double top = 1.08 * std::max({data.max, layer.positive.threshold, layer.positive.maximum});
  const double bottom = layer.negative.shown
                            ? -1.08 * std::max({-data.min, layer.negative.threshold, layer.negative.maximum})
                            : std::min(data.min, 0.0);
  const HistogramPlot plot("Thresholds", layer, {bottom, top},
                           "Drag the triangles to set each threshold, and where its colours end.");
  std::vector<double> values;
  std::vector<double*> fields;
  for (Tail* tail : {&layer.positive, &layer.negative}) {
    if (!tail->shown) continue;
    const double sign = tail == &layer.positive ? 1 : -1;
    const auto [left, right] =
        std::minmax({plot.x_of(sign * tail->threshold), plot.x_of(sign * tail->maximum)});
    draw_gradient(sign > 0 ? tail->colors : reversed_color_map(tail->colors), {left, plot.max().y - px(8)},
                  {right, plot.max().y});
    values.insert(values.end(), {sign * tail->threshold, sign * tail->maximum});
    fields.insert(fields.end(), {&tail->threshold, &tail->maximum});
  }
  if (const auto held = plot.handles(values)) {
    const double sign = std::copysign(1.0, values[*held]);
    const auto drag = [&] {
      *fields[*held] = std::max(0.0, sign * plot.value_at(ImGui::GetIO().MousePos.x));
    };
    sign > 0 ? edit_positive_tail(layer, drag) : drag();
    if (*held % 2 == 0) layer.significance.method = ThresholdBy::value;
  }
}

}  // namespace vf::volume_ui
