#pragma once

#include <span>
#include <string_view>

#include "flame/breeding/dice.hpp"
#include "flame/genome.hpp"

namespace vf {

/// A family of flames that artists know to be good, with its numbers left to chance.
struct Recipe {
  std::string_view name;
  void (*make)(Flame& flame, Luck& luck);  ///< Adds the xforms.
  double closeness = 1;                    ///< How much nearer than a view of the whole it looks best.
};

std::span<const Recipe> recipes();

/// One of the variations that suit almost any xform, with numbers that suit it.
Variation random_variation(Luck& luck);

/// A final xform that bends the whole picture.
Xform random_lens(Luck& luck);

/// With no xforms, and the tone and sampling that new flames start with.
Flame blank_flame();

}  // namespace vf
