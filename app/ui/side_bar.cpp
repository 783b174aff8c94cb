#include "ui/side_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/text.hpp"
#include "ui/imgui_host.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

constexpr float narrowest_side_bar = 180;
constexpr float tab_height = 34;
constexpr float edge_width = 5;
constexpr float similar_widths = 40;

/// Panels that ask for about the same width share the largest, since a picture that changes size starts
/// again.
float shared_panel_width(const std::vector<Panel>& panels, const Panel& panel) {
  float width = panel.width;
  for (const Panel& other : panels) {
    if (other.width <= panel.width + similar_widths) width = std::max(width, other.width);
  }
  return width;
}

}  // namespace

SideBar::SideBar(Side side, Settings& settings)
    : side_(side), prefix_(side == Side::left ? "left." : "right."), settings_(settings) {}

void SideBar::offer(const std::vector<Panel>& panels, const Scene& scene) {
  constexpr std::array<const char*, std::variant_size_v<Scene>> tab_keys{"tab", "tab.volume", "tab.kernel"};
  tab_key_ = tab_keys.at(scene.index());
  panels_.clear();
  std::ranges::copy_if(panels, std::back_inserter(panels_),
                       [&](const Panel& panel) { return panel.side == side_; });
}

const Panel* SideBar::current() const {
  if (setting("state") == "closed") return nullptr;
  auto found = std::ranges::find(panels_, setting(tab_key_), &Panel::name);
  if (found == panels_.end()) found = std::ranges::find(panels_, true, &Panel::opens_side_bar);
  return found == panels_.end() ? nullptr : &*found;
}

void SideBar::show(const std::string& name) {
  if (std::ranges::find(panels_, name, &Panel::name) == panels_.end()) return;
  setting(tab_key_) = name;
  setting("state") = "open";
}

void SideBar::set_open(bool open) {
  setting("state") = open ? "open" : "closed";
  if (open && !current() && !panels_.empty()) show(panels_.front().name);
}

void SideBar::draw_tabs(const Panel& chosen, float width) {
  const auto names_width = [this] {
    float sum = 0;
    for (const Panel& panel : panels_) sum += text_width(panel.name);
    return sum;
  };
  const float room = width - px(4);
  std::optional<UseFont> smaller;
  if (names_width() + px(10) * static_cast<float>(panels_.size()) > room) smaller.emplace(Font::small);
  const float words = names_width();
  const float padding = std::clamp((room - words) / static_cast<float>(panels_.size()), px(8), px(22));
  const float squeeze = std::min(room / (words + padding * static_cast<float>(panels_.size())), 1.0F);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const glm::vec2 corner = to_glm(ImGui::GetWindowPos());
  const float bottom = corner.y + px(tab_height);
  list.AddLine({corner.x, bottom - 1}, {corner.x + width, bottom - 1}, colors::line);
  glm::vec2 at = corner + glm::vec2(px(2), 0);
  for (const Panel& panel : panels_) {
    const float tab = (text_width(panel.name) + padding) * squeeze;
    ImGui::SetCursorScreenPos(to_imgui(at));
    if (ImGui::InvisibleButton(panel.name.c_str(), {tab, px(tab_height)})) show(panel.name);
    const bool on = &panel == &chosen;
    const float inset = padding * squeeze / 2;
    const ImU32 color = on || ImGui::IsItemHovered() ? colors::text : colors::muted;
    if (!draw_fitted_text(at + glm::vec2(inset, (px(tab_height) - ImGui::GetFontSize()) / 2), tab - inset,
                          panel.name, color))
      publish_fact("cut off", panel.name);
    publish_fact("tabs", panel.name);
    if (on) list.AddRectFilled({at.x + inset, bottom - px(2)}, {at.x + tab - inset, bottom}, colors::accent);
    explain(panel.name + " tab", panel.help);
    at.x += tab;
  }
}

void SideBar::draw_edge(ScreenBox box, std::string& width_setting) {
  const bool left = side_ == Side::left;
  ImGui::SetCursorScreenPos({left ? box.max.x - px(edge_width) : box.min.x, box.min.y});
  ImGui::InvisibleButton("edge", {px(edge_width), box.size().y});
  explain(prefix_ + "edge", "Drag to change the width. Right-click to reset it.");
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1)) {
    const float mouse = ImGui::GetIO().MousePos.x;
    width_setting = fmt::format("{:.0f}", (left ? mouse - box.min.x : box.max.x - mouse) / px(1));
  }
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) width_setting.clear();
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  const float x = left ? box.max.x - 1 : box.min.x;
  ImGui::GetWindowDrawList()->AddLine({x, box.min.y}, {x, box.max.y}, lit ? colors::accent : colors::line);
}

void SideBar::draw(ScreenBox& free) {
  const Panel* panel = current();
  if (!panel || free.size().y <= px(tab_height)) return;
  publish_fact(prefix_ + "tab", panel->name);

  const float usual = shared_panel_width(panels_, *panel);
  std::string& width_setting = setting(fmt::format("width.{}", usual));
  const auto wanted = static_cast<float>(parse_number(width_setting).value_or(usual));
  const float widest =
      std::min(free.size().x * 0.7F, ImGui::GetIO().DisplaySize.x * (side_ == Side::left ? 0.6F : 0.45F));
  const float width = std::round(std::min(px(std::max(wanted, narrowest_side_bar)), widest));
  ScreenBox box = free;
  if (side_ == Side::left) {
    box.max.x = free.min.x += width;
  } else {
    box.min.x = free.max.x -= width;
  }

  begin_region(prefix_.c_str(), box, colors::panel);
  draw_edge(box, width_setting);
  draw_tabs(*panel, width);
  const float inset = side_ == Side::left ? 0 : px(edge_width);
  ImGui::SetCursorScreenPos(to_imgui(box.min + glm::vec2(inset, px(tab_height))));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
  const ImVec2 size(width - px(edge_width), 0);
#if IMGUI_VERSION_NUM >= 19000
  ImGui::BeginChild(panel->name.c_str(), size, ImGuiChildFlags_AlwaysUseWindowPadding);
#else
  ImGui::BeginChild(panel->name.c_str(), size, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
  ImGui::PopStyleVar();
  draw_guarded(panel->draw);
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace vf
