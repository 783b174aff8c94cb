#include <glm/common.hpp>

#include "ui/widgets.hpp"

namespace vf {
namespace {

/// Draws in a square from -7 to 7 around the icon's centre.
struct IconPen {
  ImDrawList& list;
  glm::vec2 center;
  ImU32 color;

  ImVec2 at(glm::vec2 point) const { return to_imgui(center + point * px(1)); }

  void trace(std::initializer_list<glm::vec2> points) const {
    for (const glm::vec2 point : points) list.PathLineTo(at(point));
  }
  void stroke(ImDrawFlags flags = 0) const { list.PathStroke(color, flags, px(1.5F)); }
  void line(std::initializer_list<glm::vec2> points) const {
    trace(points);
    stroke();
  }
  void outline(std::initializer_list<glm::vec2> points) const {
    trace(points);
    stroke(ImDrawFlags_Closed);
  }
  void fill(std::initializer_list<glm::vec2> points) const {
    trace(points);
    list.PathFillConvex(color);
  }
  void box(glm::vec2 min, glm::vec2 max) const { list.AddRectFilled(at(min), at(max), color, px(1)); }
  void eye() const {
    outline({{-7, 0}, {-4, -3.2F}, {0, -4.4F}, {4, -3.2F}, {7, 0}, {4, 3.2F}, {0, 4.4F}, {-4, 3.2F}});
  }
  void window() const { outline({{-6.5F, -5.5F}, {6.5F, -5.5F}, {6.5F, 5.5F}, {-6.5F, 5.5F}}); }
};

}  // namespace

void draw_icon(Icon icon, glm::vec2 center, ImU32 color) {
  const IconPen pen{*ImGui::GetWindowDrawList(), glm::floor(center), ImGui::GetColorU32(color)};
  switch (icon) {
    case Icon::close:
      pen.line({{-4, -4}, {4, 4}});
      return pen.line({{-4, 4}, {4, -4}});
    case Icon::plus:
      pen.line({{0, -5}, {0, 5}});
      [[fallthrough]];
    case Icon::minus:
      return pen.line({{-5, 0}, {5, 0}});
    case Icon::up:
      return pen.line({{-4, 2}, {0, -2}, {4, 2}});
    case Icon::down:
      return pen.line({{-4, -2}, {0, 2}, {4, -2}});
    case Icon::left:
      return pen.line({{2, -4}, {-2, 0}, {2, 4}});
    case Icon::right:
      return pen.line({{-2, -4}, {2, 0}, {-2, 4}});
    case Icon::play:
      return pen.fill({{-4, -6}, {6, 0}, {-4, 6}});
    case Icon::pause:
      pen.box({-4, -5}, {-1, 5});
      return pen.box({1, -5}, {4, 5});
    case Icon::reset:
      pen.list.PathArcTo(pen.at({0, 0}), px(5), -2.4F, 2.6F);
      pen.stroke();
      return pen.fill({{-6, -6.5F}, {-1, -1.5F}, {-6, -1.5F}});
    case Icon::eye:
      pen.eye();
      return pen.list.AddCircleFilled(pen.at({0, 0}), px(2), pen.color);
    case Icon::hidden:
      pen.eye();
      return pen.line({{-6, 6}, {6, -6}});
    case Icon::key:
      return pen.fill({{0, -5}, {5, 0}, {0, 5}, {-5, 0}});
    case Icon::folder:
      pen.box({-7, -6}, {-1, -2});
      return pen.box({-7, -4}, {7, 5});
    case Icon::file:
      return pen.outline({{-4.5F, -6}, {1, -6}, {4.5F, -2.5F}, {4.5F, 6}, {-4.5F, 6}});
    case Icon::left_bar:
      pen.window();
      return pen.box({-6, -5}, {-1, 5});
    case Icon::right_bar:
      pen.window();
      return pen.box({1, -5}, {6, 5});
  }
}

}  // namespace vf
