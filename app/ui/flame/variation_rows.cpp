#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "flame/parameters.hpp"
#include "ui/flame/desk.hpp"
#include "ui/param_widgets.hpp"

namespace vf {
namespace {

/// Another program's formula for a name would crowd the list, so it is offered only to those who search.
bool is_other_programs(const VariationType& type) {
  return std::ranges::any_of(dialect_names, [&](std::string_view program) {
    return type.name.ends_with("_" + std::string(program));
  });
}

/// Names that start with the query come first, then names that hold it, then descriptions that do.
std::vector<const VariationType*> matching_variations(const VariationCatalogue& catalogue,
                                                      const std::string& query) {
  std::array<std::vector<const VariationType*>, 3> ranks;
  for (const VariationType& type : catalogue.types()) {
    if (query.empty() && is_other_programs(type)) continue;
    if (lowercase(type.name).starts_with(lowercase(trim(query)))) {
      ranks[0].push_back(&type);
    } else if (matches_search(type.name + " " + type.help, query)) {
      ranks[matches_search(type.name, query) ? 1 : 2].push_back(&type);
    }
  }
  for (size_t i = 1; i < ranks.size(); ++i) ranks[0].insert(ranks[0].end(), ranks[i].begin(), ranks[i].end());
  return ranks[0];
}

Stage choose_stage() {
  static constexpr std::array<std::array<const char*, 2>, 3> stages{
      {{"Before", "It acts on the point before the others: pre_."},
       {"Summed", "It is added to the others, as variations usually are."},
       {"After", "It acts on the sum of the others: post_."}}};
  const float width = shared_width(3);
  int chosen = ImGui::IsWindowAppearing() ? static_cast<int>(Stage::normal)
                                          : ImGui::GetStateStorage()->GetInt(ImGui::GetID("stage"));
  for (int i = 0; i < 3; ++i) {
    if (i > 0) ImGui::SameLine();
    if (toggle_button(stages[i][0], stages[i][1], i == chosen, width)) chosen = i;
  }
  ImGui::GetStateStorage()->SetInt(ImGui::GetID("stage"), chosen);
  return static_cast<Stage>(chosen);
}

std::optional<Variation> pick_variation(const VariationCatalogue& catalogue, std::string& query) {
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  search_field("Search variations", query);
  const Stage stage = choose_stage();
  const std::vector<const VariationType*> found = matching_variations(catalogue, query);
  const VariationType* picked = dialog_key(DialogKey::enter) && !found.empty() ? found.front() : nullptr;
  if (dialog_key(DialogKey::escape)) ImGui::CloseCurrentPopup();
  ImGui::BeginChild("found");
  if (found.empty()) text("Nothing matches.", colors::muted);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(found.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const VariationType& type = *found[i];
      if (list_row(type.name, i == 0 && !query.empty(), type.help)) picked = &type;
      const float indent = std::max(px(120), text_width(type.name) + px(20));
      const UseFont font(Font::small);
      const glm::vec2 size = to_glm(ImGui::GetItemRectSize());
      draw_fitted_text(
          to_glm(ImGui::GetItemRectMin()) + glm::vec2(indent, (size.y - ImGui::GetFontSize()) / 2),
          size.x - indent - px(8), type.help, colors::muted);
    }
  }
  ImGui::EndChild();
  return picked ? std::optional(new_variation(*picked, stage)) : std::nullopt;
}

/// It resets to where it started. A count is dragged in whole steps, yet may be typed as any number.
Param as_edited(Param param, const VariationParam& declared) {
  param.fallback = declared.initial;
  if (!declared.whole) return param;
  param.set = [set = param.set](const Value& value) {
    set(ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1) ? Value(std::round(std::get<double>(value)))
                                                         : value);
  };
  return param;
}

/// Returns whether it is to be removed.
bool draw_variation(const Variation& variation, const VariationType* type, const ParamList& list) {
  const std::string name = staged_name(variation);
  {
    const UseFont font(Font::bold);
    row_label(name);
  }
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
  param_field(list.front());
  ImGui::SameLine(0, 0);
  const bool remove = icon_button("Remove " + name, Icon::close, "Takes this variation out of the xform.");
  for (size_t i = 1; i < list.size(); ++i) {
    const VariationParam& declared = type->params[i - 1];
    param_widget(as_edited(list[i], declared), "   " + declared.name);
  }
  return remove;
}

}  // namespace

void draw_variations(FlameDesk& desk, Xform& xform, const std::string& prefix, std::string& query) {
  const VariationCatalogue& catalogue = *desk.scene().variations;
  std::optional<size_t> removed;
  for (size_t i = 0; i < xform.variations.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const Variation& variation = xform.variations[i];
    if (draw_variation(variation, catalogue.find(variation.name),
                       variation_parameters(xform, i, prefix, catalogue)))
      removed = i;
    ImGui::PopID();
  }
  if (removed) xform.variations.erase(xform.variations.begin() + static_cast<int>(*removed));
  if (button("Add variation…", "Opens the list of variations, to search by name or by what they do.", -1)) {
    query.clear();
    ImGui::OpenPopup("variations");
  }
  ImGui::SetNextWindowSize({px(460), px(400)});
  if (!ImGui::BeginPopup("variations")) return;
  if (const auto picked = pick_variation(catalogue, query)) {
    add_variation(xform, *picked);
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace vf
