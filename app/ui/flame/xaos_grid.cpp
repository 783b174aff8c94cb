#include <algorithm>
#include <glm/common.hpp>

#include "flame/parameters.hpp"
#include "ui/flame/desk.hpp"
#include "ui/param_widgets.hpp"

namespace vf {

void draw_xaos_grid(FlameDesk& desk) {
  std::vector<Xform>& xforms = desk.flame().xforms;
  const int count = static_cast<int>(xforms.size());
  if (count == 0) return;
  wrapped_text("Each number scales the chance that the xform on the left is followed by the one above.",
               colors::muted);
  const glm::vec2 heading(px(26), ImGui::GetFrameHeight());
  const float room = (ImGui::GetContentRegionAvail().x - heading.x - px(2)) / static_cast<float>(count);
  const glm::vec2 cell(std::floor(std::clamp(room, px(36), px(64))), heading.y + px(2));
  const glm::vec2 all = heading + cell * static_cast<float>(count);
  ImGui::SetNextWindowContentSize(to_imgui(all));
  ImGui::BeginChild("xaos", {0, std::min(all.y, px(300)) + ImGui::GetStyle().ScrollbarSize}, false,
                    ImGuiWindowFlags_HorizontalScrollbar);

  // Only the cells in sight are drawn, and the headings stay in sight beside them.
  const glm::vec2 scroll(ImGui::GetScrollX(), ImGui::GetScrollY());
  const glm::ivec2 first = glm::ceil(scroll / cell - 0.01F);
  const glm::ivec2 end = glm::min(glm::ivec2((scroll + to_glm(ImGui::GetWindowSize())) / cell) + 1, count);
  const glm::vec2 corner = to_glm(ImGui::GetWindowPos());
  const auto head = [&](int index, glm::vec2 middle) {
    const std::string mark = xform_mark({index});
    draw_fitted_text(corner + middle - glm::vec2(text_width(mark), ImGui::GetFontSize()) / 2.0F, cell.x, mark,
                     xform_color({index}));
  };
  const auto place = [&](int column, int row) { return heading + cell * glm::vec2(column, row); };
  for (int to = first.x; to < end.x; ++to) head(to, {place(to, 0).x - scroll.x + cell.x / 2, heading.y / 2});
  for (int from = first.y; from < end.y; ++from) {
    head(from, {heading.x / 2, place(0, from).y - scroll.y + heading.y / 2});
    for (int to = first.x; to < end.x; ++to) {
      ImGui::SetCursorPos(to_imgui(place(to, from)));
      ImGui::SetNextItemWidth(cell.x - px(2));
      param_field(xaos_parameter(xforms[from], from, to));
    }
  }
  ImGui::EndChild();
  const float width = shared_width(2);
  desk.workspace.action_button("Add linked xform", {}, width);
  ImGui::SameLine();
  if (button("Clear xaos", "Lets any xform follow any other.", width)) {
    for (Xform& xform : xforms) xform.xaos.clear();
  }
}

}  // namespace vf
