#include <algorithm>
#include <cmath>
#include <map>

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

/// Those that artists reach for most.
constexpr std::array<std::string_view, 16> common_variations{
    "linear", "spherical", "julian", "juliascope", "bubble", "eyefish", "disc",          "elliptic",
    "curl",   "splits",    "swirl",  "sinusoidal", "waves2", "bipolar", "gaussian_blur", "cylinder"};

/// The name itself comes first, then names that start with the query, names that hold it, and descriptions
/// that do. Within each of these, the common variations lead.
std::vector<const VariationType*> matching_variations(const VariationCatalogue& catalogue,
                                                      const std::string& query) {
  const std::string typed = lowercase(trim(query));
  std::multimap<std::array<bool, 4>, const VariationType*> ranked;
  for (const VariationType& type : catalogue.types()) {
    if (typed.empty() ? is_other_programs(type) : !matches_search(type.name + " " + type.help, query))
      continue;
    const std::string name = lowercase(type.name);
    ranked.emplace(std::array{name != typed, !name.starts_with(typed), !matches_search(name, query),
                              std::ranges::count(common_variations, type.name) == 0},
                   &type);
  }
  std::vector<const VariationType*> found;
  found.reserve(ranked.size());
  for (const auto& [rank, type] : ranked) found.push_back(type);
  return found;
}

/// 1 when the key goes down or repeats, else 0.
int key_presses(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
  key = ImGui::GetKeyIndex(key);
#endif
  return ImGui::IsKeyPressed(key) ? 1 : 0;
}

/// The row that Enter takes. The arrow keys move it, and a new query starts it afresh.
int marked_row(int count, bool afresh) {
  int& row = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("marked row"));
  const int step = key_presses(ImGuiKey_DownArrow) - key_presses(ImGuiKey_UpArrow);
  return row = afresh ? 0 : std::clamp(row + step, 0, std::max(count - 1, 0));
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
  const bool afresh = search_field("Search variations", query) || ImGui::IsWindowAppearing();
  const Stage stage = choose_stage();
  const std::vector<const VariationType*> found = matching_variations(catalogue, query);
  const int marked = marked_row(static_cast<int>(found.size()), afresh);
  const VariationType* picked = dialog_key(DialogKey::enter) && !found.empty() ? found[marked] : nullptr;
  if (dialog_key(DialogKey::escape)) ImGui::CloseCurrentPopup();
  ImGui::BeginChild("found");
  if (found.empty()) text("Nothing matches.", colors::muted);
  float pitch = 0;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(found.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const VariationType& type = *found[i];
      if (list_row(type.name, i == marked, type.help)) picked = &type;
      const float indent = std::max(px(120), text_width(type.name) + px(20));
      const UseFont font(Font::small);
      const glm::vec2 size = to_glm(ImGui::GetItemRectSize());
      draw_fitted_text(
          to_glm(ImGui::GetItemRectMin()) + glm::vec2(indent, (size.y - ImGui::GetFontSize()) / 2),
          size.x - indent - px(8), type.help, colors::muted);
    }
    pitch = clipper.ItemsHeight;
  }
  reveal_row(marked, pitch);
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
