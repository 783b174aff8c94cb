#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "palette/gradient.hpp"
#include "ui/theme.hpp"

namespace vf {

ImU32 packed_color(Color color);

/// The stops that matter most, up to this many. The two ends stay.
Gradient simplified(const Gradient& gradient, size_t stop_count);

/// Into the current window, between two corners on the screen.
void draw_gradient(const Gradient& gradient, glm::vec2 min, glm::vec2 max);

/// A strip with its stops: drag one, click between them to add one, right-click to remove one. Below are
/// the chosen stop's colour and position. A gradient with too many stops to grasp can be simplified first.
/// Returns whether the gradient changed.
bool gradient_editor(const std::string& name, Gradient& gradient);

/// A scrolling list with previews, of those whose names match the query. A height of 0 fills the panel.
/// Returns the one that was clicked, or null.
const Gradient* gradient_list(const std::string& name, std::span<const Gradient> gradients,
                              std::string_view current, std::string_view query = {}, float height = 0);

}  // namespace vf
