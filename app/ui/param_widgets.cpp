#include "ui/param_widgets.hpp"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <map>

#include "ui/number_field.hpp"
#include "ui/ui_state.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

/// Each edits a value of one type, at the given width, and returns whether it changed.
struct ValueField {
  const ParamInfo& info;
  float width;

  bool operator()(bool& on) const { return ImGui::Checkbox("##on", &on); }

  bool operator()(double& number) const {
    ImGui::SetNextItemWidth(width);
    return number_field(info, number, false);
  }

  bool operator()(int& whole) const {
    double number = whole;
    ImGui::SetNextItemWidth(width);
    if (!number_field(info, number, true)) return false;
    whole = static_cast<int>(number);
    return true;
  }

  template <int count>
  bool operator()(glm::vec<count, double>& vector) const {
    const float gap = px(3);
    bool changed = false;
    for (int i = 0; i < count; ++i) {
      if (i > 0) ImGui::SameLine(0, gap);
      ImGui::PushID(i);
      changed |= ValueField{info, (width + gap) / count - gap}(vector[i]);
      ImGui::PopID();
    }
    return changed;
  }

  bool operator()(Color& color) const {
    const ImGuiColorEditFlags flags = ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop;
    if (ImGui::ColorButton("##color", {color.r, color.g, color.b, 1}, flags,
                           {width, ImGui::GetFrameHeight()})) {
      ImGui::OpenPopup("picker");
    }
    if (!ImGui::BeginPopup("picker")) return false;
    ImGui::SetNextItemWidth(px(220));
    const bool changed =
        ImGui::ColorPicker3("##picker", &color.r,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex);
    name_item("Colour picker");
    ImGui::EndPopup();
    return changed;
  }

  bool operator()(std::string& words) const {
    ImGui::SetNextItemWidth(width);
    if (info.choices.empty()) return ImGui::InputText("##words", &words);
    if (!ImGui::BeginCombo("##choice", "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
      draw_choice(words);
      return false;
    }
    const std::string before = words;
    for (const std::string& choice : info.choices) {
      if (list_row(as_label(choice), choice == before)) words = choice;
    }
    ImGui::EndCombo();
    draw_choice(words);
    return words != before;
  }

  void draw_choice(const std::string& choice) const {
    const glm::vec2 corner = to_glm(ImGui::GetItemRectMin());
    const float height = ImGui::GetFrameHeight();
    draw_fitted_text(corner + to_glm(ImGui::GetStyle().FramePadding), width - height - px(8),
                     as_label(choice));
    draw_icon(Icon::down, corner + glm::vec2(width - height / 2, height / 2), colors::muted);
  }
};

std::string parameter_help(const Param& param) {
  const bool is_number = !std::holds_alternative<bool>(param.fallback) &&
                         !std::holds_alternative<Color>(param.fallback) &&
                         !std::holds_alternative<std::string>(param.fallback);
  return fmt::format("{}\n\n{} (default: {})\n{}Right-click to reset.", param.info.help, param.info.name,
                     to_text(param.fallback), is_number ? "Drag, finely with Shift. Click to type. " : "");
}

/// Returns whether the value was reset.
bool parameter_menu(const Param& param, Value& value) {
  if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("menu");
  if (!ImGui::BeginPopup("menu")) return false;
  const bool reset = ImGui::MenuItem("Reset", nullptr, false, value != param.fallback);
  explain("Reset", fmt::format("Sets it to {}.", to_text(param.fallback)));
  if (reset) value = param.fallback;
  const UiState& state = ui_state();
  if (state.is_declared && state.is_declared(param)) {
    if (ImGui::MenuItem("Copy as --set"))
      ImGui::SetClipboardText(set_option_text(param.info.name, value).c_str());
    explain("Copy as --set", "Copies the name and the value, for the command line.");
    if (state.parameter_menu) state.parameter_menu(param);
  }
  ImGui::EndPopup();
  return reset;
}

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

}  // namespace

std::string as_label(std::string_view name) {
  if (name == "3d") return "3D";
  if (name == "rgb") return "RGB";
  if (name == "fps") return "Frame rate";
  std::string label(name);
  std::ranges::replace_if(label, [](char c) { return c == '_' || c == '.'; }, ' ');
  if (!label.empty() && label[0] >= 'a' && label[0] <= 'z')
    label[0] = static_cast<char>(label[0] - 'a' + 'A');
  return label;
}

std::string set_option_text(std::string_view name, const Value& value) {
  const std::string word = fmt::format("{}={}", name, to_text(value));
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) || std::strchr("=.,_+-/", c); };
  if (std::ranges::all_of(word, is_plain)) return "--set " + word;
  std::string quoted;
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return fmt::format("--set '{}'", quoted);
}

bool param_field(const Param& param) {
  const float width = std::max(ImGui::CalcItemWidth(), px(8));
  Value value = param.get();
  ImGui::PushID(param.info.name.c_str());
  ImGui::BeginGroup();
  bool changed = std::visit(ValueField{param.info, width}, value);
  ImGui::EndGroup();
  const bool hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled);
  explain(param.info.name, hovered ? parameter_help(param) : param.info.help);
  UiState& state = ui_state();
  if (state.is_keyed && state.is_keyed(param)) {
    const glm::vec2 corner = to_glm(ImGui::GetItemRectMin());
    draw_icon(Icon::key, corner + glm::vec2(px(-9), ImGui::GetFrameHeight() / 2), colors::accent);
  }
  changed |= parameter_menu(param, value);
  ImGui::PopID();
  if (state.probe.enabled()) publish_fact(param.info.name, to_text(value));
  if (changed) param.set(value);
  return changed;
}

bool param_widget(const Param& param, std::string_view label) {
  row_label(label.empty() ? as_label(last_part(param.info.name)) : std::string(label));
  return param_field(param);
}

bool param_list(const ParamList& list, std::string_view prefix) {
  // Groups keep the order in which they first occur, after what belongs to none.
  std::vector<std::string_view> order{""};
  std::map<std::string_view, std::vector<const Param*>> groups;
  for (const Param& param : list) {
    if (param.info.custom_widget || !param.info.name.starts_with(prefix)) continue;
    const std::string_view rest = std::string_view(param.info.name).substr(prefix.size());
    const size_t dot = rest.rfind('.');
    const std::string_view group = rest.substr(0, dot == std::string_view::npos ? 0 : dot);
    if (!group.empty() && !groups.contains(group)) order.push_back(group);
    groups[group].push_back(&param);
  }
  constexpr size_t groups_open_at_first = 8;
  bool changed = false;
  for (size_t i = 0; i < order.size(); ++i) {
    if (i > 0 && !section(as_label(order[i]), i <= groups_open_at_first)) continue;
    for (const Param* param : groups[order[i]]) changed |= param_widget(*param);
  }
  return changed;
}

}  // namespace vf
