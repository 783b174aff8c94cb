#pragma once

#include <string_view>

#include "core/files.hpp"
#include "palette/gradient.hpp"

namespace vf {

/// Colours from hexadecimal digits between any blanks. Each has `bytes` bytes, of which red is at `red`.
/// Throws an Error if anything else is in the text.
std::vector<Color> hex_colors(std::string_view text, int red, int bytes);

/// One of flam3's own palettes, as `palette="N"` names it. Throws an Error if there is no such palette.
Gradient flam3_palette(int number);

}  // namespace vf
