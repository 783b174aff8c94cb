#include "palette/gradient.hpp"

#include <algorithm>

namespace vf {
namespace {

double even_position(size_t index, size_t count) {
  return static_cast<double>(index) / static_cast<double>(std::max<size_t>(count, 2) - 1);
}

}  // namespace

Color Gradient::at(double position) const {
  if (stops.empty()) return Color(1);
  const auto after = std::ranges::upper_bound(stops, position, {}, &Stop::position);
  if (after == stops.begin()) return after->color;
  const Stop& before = *std::prev(after);
  if (after == stops.end()) return before.color;
  const auto t = static_cast<float>((position - before.position) / (after->position - before.position));
  return before.color + (after->color - before.color) * t;
}

std::vector<Color> Gradient::sample(int count) const {
  std::vector<Color> colors(count);
  for (size_t i = 0; i < colors.size(); ++i) colors[i] = at(even_position(i, colors.size()));
  return colors;
}

Gradient even_gradient(std::string name, const std::vector<Color>& colors) {
  Gradient gradient{std::move(name)};
  for (size_t i = 0; i < colors.size(); ++i)
    gradient.stops.push_back({even_position(i, colors.size()), colors[i]});
  return gradient;
}

}  // namespace vf
