#pragma once

#include "flame/genome.hpp"

namespace vf {

/// Adds the xforms that flam3's <symmetry> element stands for: rotations of this order, and a mirror too
/// if it is negative. Throws an Error if the flame would have too many.
void add_symmetry(Flame& flame, int kind);

}  // namespace vf
