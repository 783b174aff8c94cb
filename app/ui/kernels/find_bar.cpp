#include "ui/kernels/find_bar.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "ui/widgets.hpp"

namespace vf {
namespace {

constexpr const char* find_field = "Find";

/// Of what stands to the right of the two fields: two switches and three icons, or two buttons.
float find_controls_width() { return px(108) + 3 * ImGui::GetFrameHeight(); }

/// At the right end of the last item.
void draw_tally(const Highlights& matches) {
  const size_t count = matches.starts.size();
  const std::string tally = count > 0 ? fmt::format("{} of {}", matches.current + 1, count) : "None";
  publish_fact("matches", tally);
  const glm::vec2 padding = to_glm(ImGui::GetStyle().FramePadding);
  const glm::vec2 at(ImGui::GetItemRectMax().x - text_width(tally) - padding.x,
                     ImGui::GetItemRectMin().y + padding.y);
  if (ImGui::GetItemRectSize().x < 3 * text_width(tally)) return;  // It would cover the words.
  ImGui::GetWindowDrawList()->AddText(to_imgui(at), count > 0 ? colors::muted : colors::warning,
                                      tally.c_str());
}

}  // namespace

void FindBar::open() {
  const std::string selected = view_.has_keyboard() ? view_.selected_text() : "";
  if (!selected.empty() && selected.find('\n') == std::string::npos) search_.words = selected;
  if (!open_ || view_.has_keyboard()) anchor_ = view_.selection_start();
  open_ = true;
  focus_ = find_field;
}

bool FindBar::has_keyboard() const { return ImGui::GetFrameCount() <= typing_frame_ + 1; }

void FindBar::move(int matches) {
  const size_t count = matches_.starts.size();
  if (count == 0) return;
  matches_.current = (matches_.current + count + matches) % count;
  anchor_ = matches_.starts[matches_.current];
  view_.reveal(anchor_);
}

void FindBar::look(const std::string& code) {
  matches_ = {find_matches(code, search_), search_.words.size()};
  const auto next = std::ranges::lower_bound(matches_.starts, anchor_);
  if (next != matches_.starts.end()) matches_.current = next - matches_.starts.begin();
}

void FindBar::close() {
  const size_t start = matches_.starts.empty() ? view_.selection_start() : matches_.starts[matches_.current];
  view_.select(start, matches_.starts.empty() ? start : start + matches_.length);
  matches_ = {};
  open_ = false;
}

/// Returns whether Enter was pressed in it, after which it keeps the keyboard.
bool FindBar::field(const std::string& name, const char* help, std::string& words) {
  const std::string before = words;
  if (focus_ == name) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - find_controls_width());
  const bool entered =
      ImGui::InputTextWithHint(("##" + name).c_str(), name.c_str(), &words,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  explain(name, fmt::format("{} Right-click to clear.", help));
  if (ImGui::IsItemActive()) typing_frame_ = ImGui::GetFrameCount();
  if (focus_ == name) focus_.clear();
  if (entered) focus_ = name;
  if (dialog_key(DialogKey::escape)) words = before;  // ImGui would take back all that was typed.
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) words.clear();
  return entered;
}

void FindBar::draw_search(const std::string& code) {
  const std::string before = search_.words;
  const bool entered =
      field(find_field, "Enter goes to the next match, and Shift+Enter to the one before.", search_.words);
  look(code);
  if (search_.words != before) move(0);
  if (entered) move(ImGui::GetIO().KeyShift ? -1 : 1);
  if (!search_.words.empty()) draw_tally(matches_);
  ImGui::SameLine();
  search_.match_case ^= toggle_button("Aa", "Matches the letter case.", search_.match_case);
  ImGui::SameLine();
  search_.whole_words ^= toggle_button("Word", "Matches whole names only.", search_.whole_words);
  ImGui::SameLine(0, 0);
  if (icon_button("Previous match", Icon::up, "Goes to the match before.  (Shift+F3)")) move(-1);
  ImGui::SameLine(0, 0);
  if (icon_button("Next match", Icon::down, "Goes to the next match.  (F3)")) move(1);
}

bool FindBar::draw_replacement(std::string& code) {
  bool one = field("Replace with", "Enter replaces the current match, and goes to the next.", replacement_);
  ImGui::SameLine();
  const float width = shared_width(2);
  ImGui::BeginDisabled(matches_.starts.empty());
  one |= button("Replace", "Replaces the current match, and goes to the next.", width);
  ImGui::SameLine();
  const bool all = button("Replace all", "Replaces every match in this file, as one step of undo.", width);
  ImGui::EndDisabled();
  if (matches_.starts.empty() || (!one && !all)) return false;
  const std::span<const size_t> starts = matches_.starts;
  const std::span<const size_t> chosen = all ? starts : starts.subspan(matches_.current, 1);
  code = replace_matches(code, chosen, matches_.length, replacement_);
  anchor_ = chosen.front() + replacement_.size();
  if (focus_.empty()) view_.select(anchor_, anchor_);  // After a click, Ctrl+Z is then the code's.
  look(code);
  move(0);
  return true;
}

bool FindBar::draw(std::string& code, bool read_only) {
  if (!open_) return false;
  draw_search(code);
  ImGui::SameLine(0, 0);
  const bool closed =
      icon_button("Close the search", Icon::close, "Goes back to the code, at this match.  (Escape)");
  const bool changed = !read_only && draw_replacement(code);
  if (closed || dialog_key(DialogKey::escape)) close();
  return changed;
}

}  // namespace vf
