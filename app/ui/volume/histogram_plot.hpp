#pragma once

#include "ui/volume/state.hpp"

namespace vf::volume_ui {

/// One item that fills the line: a layer's histogram, with a strip for handles under it.
class HistogramPlot {
 public:
  /// The range that it shows stays as it is during a drag, whatever is asked for.
  HistogramPlot(const char* name, const Layer& layer, Range wanted, std::string_view help);

  glm::vec2 min() const { return min_; }
  glm::vec2 max() const { return max_; }
  float x_of(double value) const;
  /// Rounded to the digits that one pixel can tell apart.
  double value_at(float x) const;

  /// The index of the handle that is being dragged, chosen when the button went down; -1 if there is none.
  int held() const;
  void hold(int handle) const;
  bool mouse_on_strip() const;

  /// Draws a handle at each value, and returns the one that is being dragged. Handles are counted from 0.
  std::optional<size_t> handles(std::span<const double> values) const;

 private:
  void draw_bars(const Layer& layer) const;

  ImGuiID held_id_;
  Range range_;
  glm::vec2 min_{0};
  glm::vec2 max_{0};
};

}  // namespace vf::volume_ui
