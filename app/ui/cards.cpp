#include "ui/cards.hpp"

#include <algorithm>

#include "ui/widgets.hpp"

namespace vf {

void CardStack::add(ImU32 color, const std::function<void()>& draw) {
  ImGui::SetNextWindowPos(to_imgui(anchor_), ImGuiCond_Always, to_imgui(pivot_));
  ImGui::SetNextWindowSize({width_, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), px(7)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, with_alpha(colors::raised, 0.96F));
  ImGui::Begin((name_ + std::to_string(count_++)).c_str(), nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  draw();
  const glm::vec2 corner = to_glm(ImGui::GetWindowPos());
  const float height = ImGui::GetWindowHeight();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(to_imgui(corner), to_imgui(corner + glm::vec2(px(3), height)));
  list.AddRectFilled(to_imgui(corner), to_imgui(corner + glm::vec2(width_, height)), color, px(6));
  list.PopClipRect();
  ImGui::End();
  anchor_.y += (height + px(6)) * (pivot_.y > 0.5F ? -1.0F : 1.0F);
}

std::string shortened(std::string_view words) {
  constexpr size_t longest = 500;
  if (words.size() <= longest) return std::string(words);
  return std::string(words.substr(0, std::min(words.find_last_of(" \n", longest), longest))) + "…";
}

bool closable_text(std::string_view words, const std::string& button_name, std::string_view button_help) {
  const float button_x =
      ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() + px(4);
  ImGui::AlignTextToFramePadding();
  ImGui::PushTextWrapPos(button_x - px(4));
  text(shortened(words));
  ImGui::PopTextWrapPos();
  ImGui::SameLine(button_x);
  return icon_button(button_name, Icon::close, button_help);
}

}  // namespace vf
