#pragma once

#include <string>
#include <vector>

#include "core/color.hpp"

namespace vf {

struct Stop {
  double position = 0;  ///< From 0 to 1.
  Color color{0};
  bool operator==(const Stop&) const = default;
};

/// Colours along a line, for flames and volumes alike.
struct Gradient {
  std::string name;
  std::vector<Stop> stops;  ///< In rising order of position.

  /// Linear between stops and constant beyond the outer ones; white if there is no stop.
  Color at(double position) const;
  /// Evenly spaced colours, the first at 0 and the last at 1.
  std::vector<Color> sample(int count) const;
  bool operator==(const Gradient&) const = default;
};

/// One stop a colour, evenly spaced from 0 to 1.
Gradient even_gradient(std::string name, const std::vector<Color>& colors);

}  // namespace vf
