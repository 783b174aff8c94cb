#include "ui/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <optional>

#include "core/text.hpp"
#include "ui/ui_state.hpp"

namespace vf {
namespace {

constexpr float tooltip_delay_seconds = 0.5F;

void show_tooltip(std::string_view help) {
  // Items with no identity, such as text, have no timer, and show their tooltip at once.
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  if (context.HoveredId != 0 && context.HoveredIdNotActiveTimer < tooltip_delay_seconds) {
    ui_state().tooltip_due = true;
    return;
  }
  const UseFont font(Font::regular);
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
  ImGui::BeginTooltip();
  ui_state().tooltip_due = ImGui::IsWindowAppearing();  // Its first frame only measures it.
  ImGui::PushTextWrapPos(px(360));
  text(help);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

bool colored_button(const std::string& label, std::string_view help, float width, ImU32 fill, ImU32 hovered,
                    ImU32 words) {
  ImGui::PushStyleColor(ImGuiCol_Button, fill);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, hovered);
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, hovered);
  ImGui::PushStyleColor(ImGuiCol_Text, words);
  const bool pressed = button(label, help, width);
  ImGui::PopStyleColor(4);
  return pressed;
}

/// Where a line of text begins if it is to be centred in the last item's height.
glm::vec2 text_origin_in_item(float indent) {
  const float spare = ImGui::GetItemRectSize().y - ImGui::GetFontSize();
  return to_glm(ImGui::GetItemRectMin()) + glm::vec2(indent, spare / 2);
}

/// In the small font, broken at the space that suits best. Returns false, and draws nothing, if none does.
bool draw_two_lines(glm::vec2 left_middle, float width, std::string_view words, ImU32 color) {
  const UseFont font(Font::small);
  const size_t start = words.find_first_not_of(' ');
  for (size_t at = words.rfind(' '); at != std::string_view::npos && at > start;
       at = words.rfind(' ', at - 1)) {
    const std::string_view head = words.substr(0, at);
    const std::string_view tail = words.substr(at + 1);
    if (std::max(text_width(head), text_width(tail)) > width) continue;
    draw_fitted_text(left_middle - glm::vec2(0, ImGui::GetFontSize() - px(1)), width, head, color);
    draw_fitted_text(left_middle - glm::vec2(0, px(1)), width, tail, color);
    return true;
  }
  return false;
}

}  // namespace

void name_item(std::string_view name) {
  if (!ui_state().probe.enabled()) return;
  // The part in sight, if there is one; else a test must scroll towards it.
  ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const ImRect& clip = ImGui::GetCurrentWindow()->ClipRect;
  if (clip.Contains(area.GetCenter())) {
    area.ClipWithFull(clip);
    publish_area(name, to_glm(area.Min), to_glm(area.Max));
  } else {
    const std::string_view where = area.GetCenter().y < clip.Min.y ? "above:" : "below:";
    publish_area(std::string(where).append(name), to_glm(clip.Min), to_glm(clip.Max));
  }
}

void explain(std::string_view name, std::string_view help) {
  name_item(name);
  if (help.empty()) return publish_fact("no tooltip", name);
  if (!ImGui::IsAnyItemActive() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
    show_tooltip(help);
}

void publish_area(std::string_view name, glm::vec2 min, glm::vec2 max) {
  ui_state().probe.area(name, min, max);
}

void publish_fact(std::string_view name, std::string_view value) { ui_state().probe.fact(name, value); }

void text(std::string_view words, ImU32 color) {
  if (words.empty()) words = "";  // ImGui takes no null pointer.
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, ImU32 color) {
  ImGui::PushTextWrapPos(0);
  text(words, color);
  ImGui::PopTextWrapPos();
}

float text_width(std::string_view words) {
  return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

bool draw_fitted_text(glm::vec2 at, float width, std::string_view words, ImU32 color) {
  std::string line(words.substr(0, words.find('\n')));
  const bool whole = text_width(line) <= width;
  if (!whole) {
    const char* rest = line.data();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(width - text_width("…"), 1.0F), 0,
                                    line.data(), line.data() + line.size(), &rest);
    line.resize(rest - line.data());
    line += "…";
  }
  ImGui::GetWindowDrawList()->AddText(to_imgui(glm::floor(at)), ImGui::GetColorU32(color), line.c_str());
  return whole;
}

bool section(const std::string& title, bool open_at_first) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID(title.c_str());
  bool open = storage.GetBool(id, open_at_first);
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
  if (ImGui::InvisibleButton(title.c_str(), {width, ImGui::GetFrameHeight() + px(4)})) {
    open = !open;
    storage.SetBool(id, open);
  }
  const ImU32 color = ImGui::IsItemHovered() ? colors::accent : colors::text;
  const glm::vec2 at = text_origin_in_item(px(18));
  const float middle = std::floor(at.y + ImGui::GetFontSize() / 2);
  draw_icon(open ? Icon::down : Icon::right, {at.x - px(13), middle}, colors::muted);
  {
    const UseFont font(Font::bold);
    draw_fitted_text(at, width - px(18), title, color);
    const float rule = at.x + text_width(title) + px(10);
    const float end = ImGui::GetItemRectMax().x;
    if (rule < end) ImGui::GetWindowDrawList()->AddLine({rule, middle}, {end, middle}, colors::line);
  }
  if (!open) name_item("a folded group");
  explain(title, open ? "Click to fold this group." : "Click to unfold this group.");
  return open;
}

bool button(const std::string& label, std::string_view help, float width) {
  const ImVec2 size(width < 0 ? ImGui::GetContentRegionAvail().x : width, ImGui::GetFrameHeight());
  const auto fits = [&] { return size.x == 0 || text_width(label) + px(6) <= size.x; };
  std::optional<UseFont> smaller;
  if (!fits()) smaller.emplace(Font::small);
  if (!fits()) publish_fact("cut off", label);
  // With padding, ImGui would push a label that only just fits off centre.
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {size.x == 0 ? padding.x : px(1), padding.y});
  const bool pressed = ImGui::Button(label.c_str(), size);
  ImGui::PopStyleVar();
  explain(label, help);
  return pressed;
}

bool primary_button(const std::string& label, std::string_view help, float width) {
  return colored_button(label, help, width, colors::accent, IM_COL32(255, 174, 110, 255), colors::backdrop);
}

bool toggle_button(const std::string& label, std::string_view help, bool on, float width) {
  if (!on) return button(label, help, width);
  return colored_button(label, help, width, with_alpha(colors::accent, 0.22F),
                        with_alpha(colors::accent, 0.32F), colors::accent);
}

float shared_width(int count) {
  const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
  return std::max(std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count)), 1.0F);
}

bool icon_button(const std::string& name, Icon icon, std::string_view help, bool on) {
  const float side = ImGui::GetFrameHeight();
  const bool pressed = ImGui::InvisibleButton(name.c_str(), {side, side});
  const bool hovered = ImGui::IsItemHovered();
  if (hovered) {
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colors::hover,
                                              ImGui::GetStyle().FrameRounding);
  }
  const ImU32 resting = hovered ? colors::text : colors::muted;
  draw_icon(icon, to_glm(ImGui::GetItemRectMin()) + side / 2, on ? colors::accent : resting);
  explain(name, help);
  return pressed;
}

bool list_row(std::string_view words, bool selected, std::string_view help) {
  const std::string name(words);
  ImGui::PushID(name.c_str());
  const bool pressed = ImGui::Selectable("##row", selected, 0, {0, ImGui::GetFontSize() + px(2)});
  ImGui::PopID();
  const bool whole = draw_fitted_text(text_origin_in_item(px(8)), ImGui::GetItemRectSize().x - px(12), words);
  if (help.empty() && whole) {
    name_item(words);
  } else {
    explain(words, help.empty() ? words : help);
  }
  return pressed;
}

bool search_field(const std::string& name, std::string& query) {
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  const bool changed = ImGui::InputTextWithHint(("##" + name).c_str(), "Search", &query);
  explain(name, "Type words to shorten the list.");
  return changed;
}

bool matches_search(std::string_view words, std::string_view query) {
  if (query.empty()) return true;
  const std::string haystack = lowercase(words);
  const std::string needles = lowercase(query);
  return std::ranges::all_of(split(needles),
                             [&](std::string_view word) { return haystack.find(word) != std::string::npos; });
}

void row_label(std::string_view label) {
  const float line = ImGui::GetContentRegionAvail().x;
  const float width = std::floor(std::clamp(line * 0.42F, 1.0F, px(170)));
  const float room = width - px(6);
  const float height = ImGui::GetFrameHeight();
  ImGui::Dummy({width, height});
  if (text_width(label) <= room) {
    draw_fitted_text(text_origin_in_item(0), room, label, colors::label);
  } else if (!draw_two_lines(to_glm(ImGui::GetItemRectMin()) + glm::vec2(0, height / 2), room, label,
                             colors::label)) {
    if (!draw_fitted_text(text_origin_in_item(0), line, label, colors::label)) {
      publish_fact("cut off", label);
      explain(label, label);
    }
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    ImGui::Dummy({width, height});
  }
  ImGui::SameLine(0, 0);
  ImGui::SetNextItemWidth(std::max(line - width, 1.0F));
}

bool begin_dialog(const std::string& title, glm::vec2 size) {
  const glm::vec2 screen = to_glm(ImGui::GetIO().DisplaySize);
  const std::string id = "##" + title;
  if (!ImGui::IsPopupOpen(id.c_str())) ImGui::OpenPopup(id.c_str());
  ImGui::SetNextWindowPos(to_imgui(screen * 0.5F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize(to_imgui(glm::min(size * px(1), screen - px(24))));
  ImGui::SetNextWindowSizeConstraints({0, 0}, to_imgui(screen - px(24)));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(16)});
  ImGui::PushStyleColor(ImGuiCol_PopupBg, colors::panel);
  const bool open = ImGui::BeginPopupModal(
      id.c_str(), nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  if (!open) return false;
  ImGui::GetCurrentContext()->DimBgRatio = 1;  // A fade would stop part way when the window sleeps.
  publish_fact("dialog", title);
  const UseFont font(Font::bold);
  wrapped_text(title);
  ImGui::Spacing();
  return true;
}

void end_dialog(bool close) {
  if (close) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void align_buttons_right(int count, float width) {
  const float all =
      static_cast<float>(count) * (width + ImGui::GetStyle().ItemSpacing.x) - ImGui::GetStyle().ItemSpacing.x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - all, 0.0F));
}

bool dialog_key(DialogKey key) {
  if (!ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) || ImGui::IsWindowAppearing()) return false;
#if IMGUI_VERSION_NUM < 18700
  const auto pressed = [](ImGuiKey named) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(named), false); };
  constexpr ImGuiKey keypad_enter = ImGuiKey_KeyPadEnter;
#else
  const auto pressed = [](ImGuiKey named) { return ImGui::IsKeyPressed(named, false); };
  constexpr ImGuiKey keypad_enter = ImGuiKey_KeypadEnter;
#endif
  return key == DialogKey::enter ? pressed(ImGuiKey_Enter) || pressed(keypad_enter)
                                 : pressed(ImGuiKey_Escape);
}

ImTextureID texture_id(const Texture& texture) {
  return std::bit_cast<ImTextureID>(static_cast<uintptr_t>(texture.name()));  // A pointer until ImGui 1.91.
}

}  // namespace vf
