#pragma once

#include <optional>

#include "flame/genome.hpp"

namespace vf {

/// An affine is shown as the triangle that it makes of (0, 0), (1, 0) and (0, 1). The tips x and y move
/// freely, which skews it.
enum class Handle { origin, x, y, scale, turn };

inline constexpr std::array all_handles{Handle::origin, Handle::x, Handle::y, Handle::scale, Handle::turn};
inline constexpr double snap_length = 0.1;
inline constexpr double snap_degrees = 15;

glm::dvec2 handle_point(const Affine& map, Handle handle);

/// The nearest within reach, or the origin's if the point is inside the triangle. `shown` maps to pixels.
std::optional<Handle> handle_at(const Affine& shown, glm::dvec2 pixel, double reach);

/// What the map becomes when the handle, grasped at `from` in the plane, is taken to `to`.
Affine dragged(Affine map, Handle handle, glm::dvec2 from, glm::dvec2 to, bool snap);

/// Turns and scales the triangle about its own origin.
Affine turned(const Affine& map, double radians, double factor = 1);

}  // namespace vf
