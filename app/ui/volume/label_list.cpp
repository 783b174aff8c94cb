#include <fmt/format.h>

#include <algorithm>

#include "ui/param_widgets.hpp"
#include "ui/volume/state.hpp"
#include "ui/widgets.hpp"
#include "volume/layer_labels.hpp"
#include "volume/regions.hpp"

namespace vf::volume_ui {
namespace {

void go_to_label(State& state, const Layer& layer, int value) {
  state.workspace.jobs.start("",
                             [&state, layer, value, opened = state.workspace.scenes_opened](
                                 const ProgressFn& /*progress*/) -> Jobs::Finish {
                               const auto voxel = label_centre(layer, value);
                               if (!voxel) return {};
                               return [&state, opened, world = layer.volume->header().world_of(*voxel)] {
                                 if (state.workspace.scenes_opened == opened) state.go_to(world);
                               };
                             });
}

void label_row(State& state, Layer& layer, int value, const std::string& region_at_crosshair) {
  Label& label = layer.labels.at(value);
  const std::string name = label_name(layer, value);
  ImGui::PushID(value);
  if (icon_button("Show " + name, label.shown ? Icon::eye : Icon::hidden, "Shows or hides this region.")) {
    label.shown = !label.shown;
  }
  ImGui::SameLine(0, px(2));
  const bool known = layer.automatic && layer.automatic->labels.contains(value);
  ImGui::SetNextItemWidth(ImGui::GetFrameHeight());
  param_field(bind_value(label.color, known ? layer.automatic->labels.at(value).color : distinct_color(value),
                         {.name = "label.color", .help = "This region's colour."}));
  ImGui::SameLine(0, px(8));
  const glm::vec2 at = to_glm(ImGui::GetCursorScreenPos()) + glm::vec2(0, ImGui::GetStyle().FramePadding.y);
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
  if (ImGui::InvisibleButton("row", {width, ImGui::GetFrameHeight()})) go_to_label(state, layer, value);
  explain(name, fmt::format("{} ({}). Click to move the crosshair into it.", name, value));
  const bool lit = ImGui::IsItemHovered() || name == region_at_crosshair;
  const std::string number = std::to_string(value);
  draw_fitted_text(at, width - text_width(number) - px(12), name,
                   lit           ? colors::accent
                   : label.shown ? colors::text
                                 : colors::muted);
  draw_fitted_text(at + glm::vec2(width - text_width(number) - px(4), 0), width, number, colors::muted);
  ImGui::PopID();
}

}  // namespace

void label_list(State& state, Layer& layer) {
  search_field("Search regions", state.label_query);
  std::vector<int> listed;
  for (const auto& [value, label] : layer.labels) {
    if (matches_search(label.name + " " + std::to_string(value), state.label_query)) listed.push_back(value);
  }
  const auto show_listed = [&](bool shown) {
    for (const int value : listed) layer.labels.at(value).shown = shown;
  };
  const float width = shared_width(3);
  if (button("Show", "Shows every region in the list below.", width)) show_listed(true);
  ImGui::SameLine();
  if (button("Hide", "Hides every region in the list below.", width)) show_listed(false);
  ImGui::SameLine();
  if (button("Only these", "Shows the regions in the list below and hides the rest.", width)) {
    for (auto& [value, label] : layer.labels) label.shown = false;
    show_listed(true);
  }
  publish_fact("regions listed", std::to_string(listed.size()));
  publish_fact("regions shown", std::to_string(std::ranges::count_if(
                                    layer.labels, [](const auto& entry) { return entry.second.shown; })));

  const std::string region = region_at(state.scene(), state.scene().crosshair);
  ImGui::BeginChild("regions", {0, std::max(ImGui::GetContentRegionAvail().y, px(160))});
  if (listed.empty()) text("No region matches.", colors::muted);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(2), px(1)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(4)});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(listed.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
      label_row(state, layer, listed[i], region);
  }
  ImGui::PopStyleVar(2);
  ImGui::EndChild();
}

}  // namespace vf::volume_ui
