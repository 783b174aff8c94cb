#include "ui/gradient_widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "ui/param_widgets.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

constexpr size_t max_editable_stops = 40;
constexpr size_t simplified_stops = 24;

/// Moves one stop, keeps the order, and returns its new index.
int move_stop(std::vector<Stop>& stops, int index, double position) {
  stops[index].position = position;
  for (; index > 0 && stops[index - 1].position > position; --index)
    std::swap(stops[index], stops[index - 1]);
  for (; index + 1 < std::ssize(stops) && stops[index + 1].position < position; ++index) {
    std::swap(stops[index], stops[index + 1]);
  }
  return index;
}

/// The stop within reach of a position, or -1.
int stop_near(const std::vector<Stop>& stops, double position, double reach) {
  const auto distance = [&](const Stop& stop) { return std::abs(stop.position - position); };
  const auto nearest = std::ranges::min_element(stops, {}, distance);
  return nearest != stops.end() && distance(*nearest) <= reach ? static_cast<int>(nearest - stops.begin())
                                                               : -1;
}

void draw_stop(const Stop& stop, glm::vec2 tip, bool chosen) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 edge = chosen ? colors::accent : colors::muted;
  const auto at = [&](float x, float y) { return to_imgui(glm::floor(tip) + glm::vec2(px(x), px(y))); };
  list.AddTriangleFilled(at(0, 0), at(5, 6), at(-5, 6), edge);
  list.AddRectFilled(at(-6, 5), at(6, 18), edge, px(2));
  list.AddRectFilled(at(-4, 7), at(4, 16), packed_color(stop.color));
}

bool edit_stops_by_mouse(Gradient& gradient, int& chosen, float left, float width) {
  std::vector<Stop>& stops = gradient.stops;
  const double position = std::clamp<double>((ImGui::GetIO().MousePos.x - left) / width, 0, 1);
  const int near = stop_near(stops, position, px(7) / width);
  if (ImGui::IsItemActivated()) {
    chosen = near;
    if (near >= 0) return false;
    stops.push_back({position, gradient.at(position)});
    chosen = move_stop(stops, static_cast<int>(stops.size()) - 1, position);
    return true;
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, px(2)) && stops[chosen].position != position) {
    chosen = move_stop(stops, chosen, position);
    return true;
  }
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && near >= 0 && stops.size() > 2) {
    stops.erase(stops.begin() + near);
    chosen = std::max(near - 1, 0);
    return true;
  }
  return false;
}

bool edit_chosen_stop(std::vector<Stop>& stops, int& chosen) {
  Stop stop = stops[chosen];
  const double evenly = stops.size() > 1 ? chosen / static_cast<double>(stops.size() - 1) : 0;
  bool changed = param_widget(
      bind_value(stop.color, Color(1), {.name = "stop.color", .help = "The chosen stop's colour."}),
      "Stop colour");
  changed |=
      param_widget(bind_value(stop.position, evenly,
                              {.name = "stop.position", .help = "Where the chosen stop lies, from 0 to 1."}),
                   "Stop position");
  if (changed) {
    stops[chosen].color = stop.color;
    chosen = move_stop(stops, chosen, stop.position);
  }
  return changed;
}

}  // namespace

ImU32 packed_color(Color color) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1}); }

Gradient simplified(const Gradient& gradient, size_t stop_count) {
  if (gradient.stops.size() <= stop_count) return gradient;
  Gradient result{gradient.name, {gradient.stops.front(), gradient.stops.back()}};
  const auto error = [&](const Stop& stop) { return glm::distance(stop.color, result.at(stop.position)); };
  while (result.stops.size() < stop_count) {
    const Stop worst = *std::ranges::max_element(gradient.stops, {}, error);
    if (error(worst) < 0.5F / 255) break;
    result.stops.insert(std::ranges::upper_bound(result.stops, worst.position, {}, &Stop::position), worst);
  }
  return result;
}

void draw_gradient(const Gradient& gradient, glm::vec2 min, glm::vec2 max) {
  if (!ImGui::IsRectVisible(to_imgui(min), to_imgui(max))) return;
  const int pieces = std::clamp(static_cast<int>((max.x - min.x) / 2), 1, 160);
  const std::vector<Color> colors = gradient.sample(pieces + 1);
  const auto x_of = [&](int i) {
    return glm::mix(min.x, max.x, static_cast<float>(i) / static_cast<float>(pieces));
  };
  for (int i = 0; i < pieces; ++i) {
    const ImU32 from = packed_color(colors[i]);
    const ImU32 to = packed_color(colors[i + 1]);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x_of(i), min.y}, {x_of(i + 1), max.y}, from, to, to,
                                                        from);
  }
}

bool gradient_editor(const std::string& name, Gradient& gradient) {
  const float line = std::max(ImGui::GetContentRegionAvail().x, px(40));
  const float strip = px(30);
  if (gradient.stops.size() > max_editable_stops) {
    ImGui::Dummy({line, strip});
    draw_gradient(gradient, to_glm(ImGui::GetItemRectMin()), to_glm(ImGui::GetItemRectMax()));
    explain(name, fmt::format("{} colours.", gradient.stops.size()));
    const std::string help =
        fmt::format("Reduces the {} colours to the {} that matter most, as stops that you can move.",
                    gradient.stops.size(), simplified_stops);
    if (!button("Edit stops", help, -1)) return false;
    gradient = simplified(gradient, simplified_stops);
    return true;
  }

  ImGui::PushID(name.c_str());
  const ImGuiID chosen_id = ImGui::GetID("chosen");
  const int last = std::max(static_cast<int>(gradient.stops.size()) - 1, 0);
  int chosen = std::clamp(ImGui::GetStateStorage()->GetInt(chosen_id), 0, last);

  ImGui::InvisibleButton("stops", {line, strip + px(19)});
  const glm::vec2 corner = to_glm(ImGui::GetItemRectMin()) + glm::vec2(px(6), 0);
  const float width = line - px(12);
  bool changed = edit_stops_by_mouse(gradient, chosen, corner.x, width);
  explain(name, "Drag a stop to move it. Click between stops to add one. Right-click a stop to remove it.");
  draw_gradient(gradient, corner, corner + glm::vec2(width, strip));
  const auto tip = [&](const Stop& stop) { return corner + glm::vec2(stop.position * width, strip); };
  for (const Stop& stop : gradient.stops) draw_stop(stop, tip(stop), false);
  if (!gradient.stops.empty()) {
    draw_stop(gradient.stops[chosen], tip(gradient.stops[chosen]), true);
    changed |= edit_chosen_stop(gradient.stops, chosen);
  }
  publish_fact(name + " stops", std::to_string(gradient.stops.size()));
  ImGui::GetStateStorage()->SetInt(chosen_id, chosen);
  ImGui::PopID();
  return changed;
}

const Gradient* gradient_list(const std::string& name, std::span<const Gradient> gradients,
                              std::string_view current, std::string_view query, float height) {
  std::vector<const Gradient*> matching;
  for (const Gradient& gradient : gradients) {
    if (matches_search(gradient.name, query)) matching.push_back(&gradient);
  }
  const Gradient* clicked = nullptr;
  ImGui::BeginChild(name.c_str(),
                    {0, height > 0 ? height : std::max(ImGui::GetContentRegionAvail().y, px(160))});
  if (matching.empty()) text("Nothing matches.", colors::muted);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(matching.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Gradient& gradient = *matching[i];
      const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
      const glm::vec2 size(ImGui::GetContentRegionAvail().x, px(20));
      ImGui::PushID(i);
      if (ImGui::Selectable("##gradient", gradient.name == current, 0, {0, size.y})) clicked = &gradient;
      ImGui::PopID();
      explain(gradient.name, gradient.name);
      draw_fitted_text(corner + px(2), size.x * 0.4F - px(8), gradient.name, colors::label);
      draw_gradient(gradient, corner + glm::vec2(size.x * 0.4F, 0), corner + size - glm::vec2(px(3), 0));
    }
  }
  ImGui::EndChild();
  return clicked;
}

}  // namespace vf
