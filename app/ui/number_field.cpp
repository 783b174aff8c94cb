#include "ui/number_field.hpp"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <optional>

#include "ui/ui_state.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

bool is_logarithmic(const ParamInfo& info) { return info.logarithmic && info.range.min > 0; }

/// A range too wide for a slider is dragged in proportion to the value.
bool is_open_ended(const ParamInfo& info) { return info.range.max - info.range.min > 1e12; }

double slider_fraction(const ParamInfo& info, double value) {
  const auto [min, max] = info.range;
  if (!(max > min)) return 0;
  value = std::clamp(value, min, max);
  return is_logarithmic(info) ? std::log(value / min) / std::log(max / min) : (value - min) / (max - min);
}

/// Drops digits that are finer than a drag can choose.
double round_to_step(double value, double step) {
  if (!(step > 0)) return value;
  const double per_unit = std::pow(10.0, -std::floor(std::log10(step)));
  return std::round(value * per_unit) / per_unit;
}

/// With its unit if there is room, and otherwise in as many digits as fit.
std::string fitted_number(const ParamInfo& info, double value, float room) {
  // What rounding leaves of a zero, as in a turned affine, would fill the field with digits.
  if (std::abs(value) < 1e-14 && !info.logarithmic) value = 0;
  std::string shown = number_text(value, 4);
  const std::string unit = info.unit.empty() || info.unit == "°" ? info.unit : " " + info.unit;
  if (text_width(shown + unit) <= room) return shown + unit;
  for (int digits = 3; digits > 0 && text_width(shown) > room; --digits) shown = number_text(value, digits);
  return shown;
}

void draw_slider(const ParamInfo& info, double value) {
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const float width = max.x - min.x;
  const float rounding = ImGui::GetStyle().FrameRounding;
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, ImGui::GetColorU32(lit ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg),
                     rounding);
  if (!is_open_ended(info)) {
    const auto x_of = [&](double v) { return min.x + width * static_cast<float>(slider_fraction(info, v)); };
    const float from = x_of(0);
    const float to = x_of(value);
    list.PushClipRect({std::min(from, to), min.y}, {std::max(from, to), max.y}, true);
    list.AddRectFilled(min, max, ImGui::GetColorU32(lit ? colors::filled_lit : colors::filled), rounding);
    list.PopClipRect();
    const float mark = std::clamp(to, min.x + px(2), std::max(max.x - px(2), min.x + px(2)));
    if (lit) list.AddRectFilled({mark - px(1), min.y + px(1)}, {mark + px(1), max.y - px(1)}, colors::accent);
  }
  const std::string shown = fitted_number(info, value, width - px(8));
  std::optional<UseFont> smaller;
  if (text_width(shown) > width - px(8)) smaller.emplace(Font::small);
  const glm::vec2 spare = to_glm(max) - to_glm(min) - glm::vec2(text_width(shown), ImGui::GetFontSize());
  if (!draw_fitted_text(to_glm(min) + glm::vec2(std::max(spare.x / 2, px(1)), spare.y / 2), width - px(2),
                        shown))
    publish_fact("cut off", info.name);
}

bool type_number(const ParamInfo& info, double& value, bool whole, float width) {
  UiState& state = ui_state();
  const int frames = ImGui::GetFrameCount() - state.typing_since;
  state.typing_seen = ImGui::GetFrameCount();
  if (frames == 1) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  ImGui::InputText("##typed", &state.typed, ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive() || (frames < 4 && !ImGui::IsItemDeactivated())) return false;

  state.typing = 0;
  const double before = value;
  if (state.typed == fmt::format("{}", value)) return false;
  state.messages->attempt([&] {
    const Value typed = parse_value({.info = info, .fallback = whole ? Value(0) : Value(0.0)}, state.typed);
    value = whole ? std::get<int>(typed) : std::get<double>(typed);
  });
  return value != before;
}

}  // namespace

std::string number_text(double value, int digits) {
  const double size = std::abs(value);
  if (size < 1e9 && std::round(size) >= std::pow(10, digits - 1)) return fmt::format("{:.0f}", value);
  return fmt::format("{:.{}g}", value + 0.0, digits);  // Adding zero takes the sign off a negative zero.
}

double dragged_value(const ParamInfo& info, double start, double travel) {
  if (travel == 0) return start;
  const auto [min, max] = info.range;
  double value = 0;
  if (is_logarithmic(info)) {
    value = (start > 0 ? start : min) * std::pow(max / min, travel);
    value = round_to_step(value, value / 1000);
  } else {
    const double span = is_open_ended(info) ? 2 * std::max(std::abs(start), 1.0) : max - min;
    value = round_to_step(start + travel * span, span / 2000);
  }
  const Range limits = info.limits.value_or(info.range);
  return std::clamp(value, start < min ? std::min(limits.min, start) : min,
                    start > max ? std::max(limits.max, start) : max);
}

bool number_field(const ParamInfo& info, double& value, bool whole) {
  UiState& state = ui_state();
  const float width = std::max(ImGui::CalcItemWidth(), px(8));
  const ImGuiID id = ImGui::GetID("##number");
  if (state.typing == id) return type_number(info, value, whole, width);

  ImGui::InvisibleButton("##number", {width, ImGui::GetFrameHeight()});
  const ImGuiIO& io = ImGui::GetIO();
  const double before = value;
  if (ImGui::IsItemActivated()) state.drag = {.start = value};
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
    state.drag.travel += io.MouseDelta.x / std::max(width, px(160)) * (io.KeyShift ? 0.1 : 1.0);
    state.drag.began |= ImGui::IsMouseDragging(0, px(3));
    if (state.drag.began && io.MouseDelta.x != 0) {
      value = dragged_value(info, state.drag.start, state.drag.travel);
      if (whole) value = std::clamp<double>(std::round(value), INT_MIN, INT_MAX);
    }
  }
  if (ImGui::IsItemDeactivated() && !state.drag.began && ImGui::IsItemHovered()) {
    state.typing = id;
    state.typed = fmt::format("{}", value);
    state.typing_since = state.typing_seen = ImGui::GetFrameCount();
  }
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemVisible()) draw_slider(info, value);
  return value != before;
}

}  // namespace vf
