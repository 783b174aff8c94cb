#pragma once

#include "core/param.hpp"
#include "palette/gradient.hpp"

namespace vf {

/// Exact: in hexadecimal only where that loses nothing.
std::string color_text(Color color);

/// As in "0 #000000; 1 #ff8800".
std::string stops_text(const std::vector<Stop>& stops);

/// In the order given. Throws an Error for a position outside the range, or for what is no stop.
std::vector<Stop> parse_stops(std::string_view text, Range positions);

}  // namespace vf
