#pragma once

#include "palette/gradient.hpp"

namespace vf {

/// Where a colour map's colours are mixed. `diverging` is Kenneth Moreland's scheme (2009), in polar
/// CIELAB through a neutral middle.
enum class ColorSpace { rgb, hsv, lab, diverging };

/// Adds stops until straight lines in RGB follow the mixing in that space.
Gradient blended_in(ColorSpace space, const Gradient& gradient);

}  // namespace vf
