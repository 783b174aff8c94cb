#pragma once

#include "flame/catalogue.hpp"

namespace vf {

/// The flame this far into a loop, with what the <motion> elements of its xforms add to their numbers.
/// Throws an Error if one cannot be read.
Flame with_motion(Flame flame, double turns, const VariationCatalogue& catalogue);

}  // namespace vf
