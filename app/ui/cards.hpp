#pragma once

#include <functional>
#include <string>

#include "ui/theme.hpp"

namespace vf {

/// Small windows over the picture, one above another: messages, jobs and notices.
class CardStack {
 public:
  /// The pivot is the point of each card, from 0 to 1 on each axis, that lies on the anchor. Cards go up from
  /// a pivot at their bottom, and down from one at their top.
  CardStack(std::string name, glm::vec2 anchor, glm::vec2 pivot, float width)
      : name_(std::move(name)), anchor_(anchor), pivot_(pivot), width_(width) {}

  /// The colour is that of a stripe down its left edge.
  void add(ImU32 color, const std::function<void()>& draw);

 private:
  std::string name_;
  glm::vec2 anchor_;
  glm::vec2 pivot_;
  float width_;
  int count_ = 0;
};

/// The first few lines of what may be a whole build log.
std::string shortened(std::string_view words);

/// Wrapped text with a close button beside it. Returns whether that was pressed.
bool closable_text(std::string_view words, const std::string& button_name, std::string_view button_help);

}  // namespace vf
