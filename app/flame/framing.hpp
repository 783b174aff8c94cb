#pragma once

#include "flame/genome.hpp"

namespace vf {

/// Pixels a unit when the flame's own frame is fitted inside a picture of this size.
double pixels_per_unit(const Flame& flame, glm::ivec2 picture);

/// From the flame's plane to pixels, with (0, 0) at the picture's top left corner.
Affine plane_to_pixels(const Flame& flame, glm::ivec2 picture);

/// Turns x towards y.
Affine rotation(double radians);

/// In radians, from -pi to pi, as rotation() takes it.
double angle_between(glm::dvec2 from, glm::dvec2 to);

/// A map that flattens the plane has no inverse; the identity stands in for it.
Affine inverse(const Affine& map);

/// The map that applies inner, then outer.
Affine operator*(const Affine& outer, const Affine& inner);

}  // namespace vf
