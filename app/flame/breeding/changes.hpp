#pragma once

#include <span>

#include "flame/breeding/dice.hpp"
#include "flame/catalogue.hpp"

namespace vf {

enum class Mutation { shape, variations, colors, structure };

/// The strength runs from 0, for a slight change, to 1. Only Mutation::structure needs a new program.
Flame mutated(Flame flame, Mutation kind, double strength, const VariationCatalogue& catalogue,
              std::span<const Gradient> palettes, Luck& luck);

/// The mother, with the shape of one of the father's xforms grafted in, and half of the time his palette.
Flame crossed(const Flame& mother, const Flame& father, Luck& luck);

/// Picks a palette, and spreads the xforms over it in a random order.
void recolor(Flame& flame, std::span<const Gradient> palettes, Dice& dice);

}  // namespace vf
