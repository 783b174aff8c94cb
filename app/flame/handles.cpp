#include "flame/handles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "flame/framing.hpp"

namespace vf {
namespace {

/// Dividing last gives 0.3, where multiplying would give 0.30000000000000004.
double snapped(double value, double step) { return std::round(value / step) / (1 / step); }

bool inside_triangle(const Affine& shown, glm::dvec2 pixel) {
  if (inverse(shown) == Affine()) return false;
  const glm::dvec2 at = inverse(shown)(pixel);
  return at.x >= 0 && at.y >= 0 && at.x + at.y <= 1;
}

}  // namespace

glm::dvec2 handle_point(const Affine& map, Handle handle) {
  static constexpr std::array<glm::dvec2, all_handles.size()> places{
      {{0, 0}, {1, 0}, {0, 1}, {0.5, 0.5}, {0.8, 0.8}}};
  return map(places.at(static_cast<size_t>(handle)));
}

std::optional<Handle> handle_at(const Affine& shown, glm::dvec2 pixel, double reach) {
  const auto distance = [&](Handle handle) { return glm::distance(handle_point(shown, handle), pixel); };
  const Handle nearest = std::ranges::min(all_handles, {}, distance);
  if (distance(nearest) <= reach) return nearest;
  return inside_triangle(shown, pixel) ? std::optional(Handle::origin) : std::nullopt;
}

Affine turned(const Affine& map, double radians, double factor) {
  const Affine turn = rotation(radians);
  return {turn(map.x) * factor, turn(map.y) * factor, map.origin};
}

Affine dragged(Affine map, Handle handle, glm::dvec2 from, glm::dvec2 to, bool snap) {
  const glm::dvec2 before = from - map.origin;
  const glm::dvec2 after = to - map.origin;
  if (handle == Handle::turn) {
    const double start = std::atan2(map.x.y, map.x.x);
    const double turn = angle_between(before, after);
    return turned(map, snap ? snapped(start + turn, glm::radians(snap_degrees)) - start : turn);
  }
  if (handle == Handle::scale) {
    const double length = glm::length(map.x);
    if (glm::length(before) == 0) return map;
    const double factor = std::max(glm::length(after) / glm::length(before), 1e-3);
    return turned(
        map, 0,
        snap && length > 0 ? std::max(snapped(length * factor, snap_length), snap_length) / length : factor);
  }
  glm::dvec2& moved = handle == Handle::x ? map.x : handle == Handle::y ? map.y : map.origin;
  moved += to - from;
  if (snap) moved = {snapped(moved.x, snap_length), snapped(moved.y, snap_length)};
  return map;
}

}  // namespace vf
