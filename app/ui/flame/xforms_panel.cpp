#include <fmt/format.h>

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "core/text.hpp"
#include "flame/handles.hpp"
#include "flame/parameters.hpp"
#include "palette/hsv.hpp"
#include "ui/flame/desk.hpp"
#include "ui/param_widgets.hpp"

namespace vf {
namespace {

constexpr int xform_rows_in_sight = 7;

std::string xform_caption(const Xform& xform) {
  std::vector<std::string> names(xform.variations.size());
  std::ranges::transform(xform.variations, names.begin(), staged_name);
  if (names.empty()) names = {"no variations"};
  return fmt::format("{}{}{}", fmt::join(names, ", "), xform.name.empty() ? "" : " · ", xform.name);
}

void draw_xform_row(FlameDesk& desk, XformPlace place, double total_weight) {
  const Xform& xform = *find_xform(desk.flame(), place);
  const std::string name = "xform " + xform_mark(place);
  const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
  const float width = ImGui::GetContentRegionAvail().x;
  const float height = ImGui::GetFontSize() + px(4);
  if (ImGui::Selectable(("##" + name).c_str(), place == desk.chosen, 0, {0, height})) desk.chosen = place;
  explain(name, fmt::format("{}\n\n{}", xform_caption(xform),
                            place.final ? "A final xform bends each point as it is drawn."
                                        : "Click to edit it. On the right is its share of the weight."));
  const bool dim =
      xform.opacity == 0 || (desk.solo && !desk.chosen.final && !place.final && place != desk.chosen);
  const std::string share =
      place.final ? "final"
                  : fmt::format("{:.0f}%", total_weight > 0 ? 100 * xform.weight / total_weight : 0);
  const std::string mark = xform_mark(place);
  const float chip = std::max(px(22), text_width(mark) + px(6));
  ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner + glm::vec2(px(4), 0)),
                                            to_imgui(corner + glm::vec2(px(4) + chip, height)),
                                            xform_color(place), px(4));
  draw_fitted_text(corner + glm::vec2(px(4) + (chip - text_width(mark)) / 2, px(2)), chip, mark,
                   colors::backdrop);
  draw_fitted_text(corner + glm::vec2(chip + px(12), px(2)), width - chip - px(58), xform_caption(xform),
                   dim ? colors::muted : colors::text);
  draw_fitted_text(corner + glm::vec2(width - text_width(share) - px(6), px(2)), px(50), share,
                   colors::muted);
}

void draw_xform_list(FlameDesk& desk) {
  const std::vector<XformPlace> places = xform_places(desk.flame());
  double total_weight = 0;
  for (const Xform& xform : desk.flame().xforms) total_weight += xform.weight;
  const float pitch = ImGui::GetFontSize() + px(4) + ImGui::GetStyle().ItemSpacing.y;
  const int count = static_cast<int>(places.size());
  ImGui::BeginChild("xforms", {0, pitch * static_cast<float>(std::clamp(count, 1, xform_rows_in_sight))});
  const auto row = static_cast<int>(std::ranges::find(places, desk.chosen) - places.begin());
  reveal_row(row, pitch);
  ImGuiListClipper clipper;
  clipper.Begin(count, pitch);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
      draw_xform_row(desk, places[i], total_weight);
  }
  ImGui::EndChild();
}

/// Each is an action's name and its label.
void draw_action_row(Workspace& workspace, std::initializer_list<std::array<const char*, 2>> buttons) {
  const float width = shared_width(static_cast<int>(buttons.size()));
  for (const auto& names : buttons) {
    if (&names != buttons.begin()) ImGui::SameLine();
    workspace.action_button(names[0], names[1], width);
  }
}

/// Returns its name.
std::string choose_plane(AffinePlane& plane) {
  const ParamInfo info{
      .name = "plane",
      .help =
          "Which two coordinates the handles and numbers map. Those with z make a flame 3D, as in JWildfire.",
      .choices = {"XY", "YZ", "ZX"}};
  std::string name = info.choices.at(static_cast<size_t>(plane));
  param_widget(bind_value(name, "XY", info));
  plane = static_cast<AffinePlane>(std::ranges::find(info.choices, name) - info.choices.begin());
  return lowercase(name);
}

void draw_affine(FlameDesk& desk, Xform& xform, const ParamList& list, const std::string& prefix) {
  draw_action_row(desk.workspace,
                  {{"Show handles", "Handles"}, {"Edit the post affine", "Post"}, {"Snap handles", "Snap"}});
  const std::string plane = choose_plane(desk.plane);
  const bool derived = desk.on_post && xform.localized && desk.plane == AffinePlane::xy;
  if (derived) wrapped_text("A localized xform undoes its affine, and has no use for this.", colors::warning);
  const std::string name = prefix + (desk.on_post ? "post" : "affine") + (plane == "xy" ? "" : '_' + plane);
  for (const char* part : {".x", ".y", ".origin"}) param_widget(find_param(list, name + part));
  Affine& map = desk.affine_of(xform);
  const auto degrees = [&map] { return glm::degrees(std::atan2(map.x.y, map.x.x)); };
  const auto length = [&map] { return std::hypot(map.x.x, map.x.y); };
  param_widget(
      {{"angle", "Turns both axes together.", "°", {-180, 180}, any_number},
       0.0,
       degrees,
       [&](const Value& value) { map = turned(map, glm::radians(std::get<double>(value) - degrees())); }});
  param_widget({{"size", "Scales both axes together.", "", {0.05, 4}, Range{1e-6, 1e6}, true},
                1.0,
                length,
                [&](const Value& value) {
                  map = length() > 0 ? turned(map, 0, std::get<double>(value) / length()) : map;
                }});
  const float width = shared_width(3);
  if (button("Flip x", "Reverses its x axis.", width)) map.x = -map.x;
  ImGui::SameLine();
  if (button("Flip y", "Reverses its y axis.", width)) map.y = -map.y;
  ImGui::SameLine();
  if (button("Identity", "Makes it change nothing.", width)) map = {};
}

}  // namespace

void reveal_row(int row, float pitch) {
  if (std::exchange(*ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("revealed"), -1), row) == row) return;
  const float top = pitch * static_cast<float>(row);
  ImGui::SetScrollY(
      std::clamp(ImGui::GetScrollY(), std::min(top + pitch - ImGui::GetWindowHeight(), top), top));
}

ImU32 xform_color(XformPlace place) {
  const Color color = from_hsv({0.08 + 0.382 * place.index, place.final ? 0.05 : 0.55, 1});
  return ImGui::ColorConvertFloat4ToU32({color.x, color.y, color.z, 1});
}

std::string xform_mark(XformPlace place) {
  if (!place.final) return std::to_string(place.index);
  return place.index == 0 ? "F" : fmt::format("F{}", place.index);
}

void draw_xforms_panel(FlameDesk& desk, std::string& variation_query) {
  desk.xforms_seen = ImGui::GetFrameCount();
  draw_action_row(desk.workspace,
                  {{"Add xform", "Add"}, {"Add final xform", "Add final"}, {"Duplicate xform", "Duplicate"}});
  draw_xform_list(desk);
  draw_action_row(desk.workspace, {{"Move xform up", "Up"},
                                   {"Move xform down", "Down"},
                                   {"Solo xform", "Solo"},
                                   {"Delete xform", "Delete"}});
  Xform* xform = desk.xform();
  if (!xform) return;
  const std::string prefix = xform_prefix(desk.chosen.index, desk.chosen.final);
  const ParamList list = xform_parameters(*xform, prefix, desk.chosen.final, *desk.scene().variations);
  const auto row = [&](const char* name, std::string_view label = {}) {
    param_widget(find_param(list, prefix + name), label);
  };
  if (!desk.chosen.final) row("weight");
  row("color", "Colour");
  if (desk.flame().palette.image) row("color2", "Colour down");
  row("color_speed", "Colour speed");
  row("opacity");
  if (section("Variations")) draw_variations(desk, *xform, prefix, variation_query);
  if (section(desk.on_post ? "Post affine" : "Affine")) draw_affine(desk, *xform, list, prefix);
  if (section("Xaos", false)) draw_xaos_grid(desk);
  if (section("More", false)) {
    param_widget(bind_value(xform->name, "", {"xform name", "What the list calls this xform."}), "Name");
    row("direct_color", "Direct colour");
    row("animate");
    row("localized");
  }
}

}  // namespace vf
