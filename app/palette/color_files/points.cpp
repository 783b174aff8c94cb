#include <algorithm>
#include <climits>
#include <cmath>

#include "core/text.hpp"
#include "palette/color_files/formats.hpp"

namespace vf::color_files {

void check_map_count(size_t count) {
  constexpr size_t max_maps = 4096;
  if (count > max_maps) throw Error("It holds more maps than the limit of {}.", max_maps);
}

std::vector<std::string_view> table_lines(std::string_view text) {
  constexpr ptrdiff_t max_lines = 200'000;
  constexpr size_t max_line_bytes = 65'536;
  if (std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')) > max_lines)
    throw Error("It has more lines than the limit of {}.", max_lines);
  std::vector<std::string_view> all = lines(text);
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].size() > max_line_bytes)
      throw Error("Line {} is longer than the limit of {} bytes.", i + 1, max_line_bytes);
  }
  return all;
}

std::vector<double> numbers_in(std::string_view text, std::string_view separators) {
  std::vector<double> numbers;
  for (const std::string_view piece : split(text, separators)) {
    const auto number = parse_number(piece);
    if (!number) throw Error("\"{}\" is not a number, with a point for decimals.", piece.substr(0, 40));
    numbers.push_back(*number);
  }
  return numbers;
}

Color color_from(std::span<const double> channels, double full) {
  if (channels.size() < 3) throw Error("A colour needs red, green and blue.");
  Color color(0);
  for (int i = 0; i < 3; ++i) {
    const double fraction = channels[i] / full;
    // Published maps overshoot a little.
    if (!(std::abs(fraction - 0.5) < 0.52))
      throw Error("A colour of {} is outside 0 to {}.", channels[i], full);
    color[i] = static_cast<float>(std::clamp(channels[i], 0.0, full)) / static_cast<float>(full);
  }
  return color;
}

int label_from(double number) {
  if (number != std::floor(number) || std::abs(number) > INT_MAX)
    throw Error("{} is not a label's number.", number);
  return static_cast<int>(number);
}

Gradient gradient_from_points(std::span<const double> points) {
  if (points.empty() || points.size() % 4 != 0)
    throw Error("Its colours are not runs of value, red, green and blue.");
  Gradient gradient;
  for (size_t i = 0; i < points.size(); i += 4)
    gradient.stops.push_back({points[i], color_from(points.subspan(i + 1), 1)});
  return gradient;
}

glm::dvec2 normalize_positions(ColorPreset& preset) {
  sort_by_position(preset);
  glm::dvec2 ends(preset.colors.stops.front().position, preset.colors.stops.back().position);
  if (!preset.opacity.empty()) {
    ends = {std::min(ends.x, preset.opacity.front().x), std::max(ends.y, preset.opacity.back().x)};
  }
  if (ends.y == ends.x) ends.y += 1;
  const double span = ends.y - ends.x;
  if (!(span > 0 && span < 1e30)) throw Error("Its values, {} to {}, are out of range.", ends.x, ends.y);
  for (Stop& stop : preset.colors.stops) stop.position = (stop.position - ends.x) / span;
  for (glm::dvec2& point : preset.opacity) point.x = (point.x - ends.x) / span;
  return ends;
}

void add_node(ColorPreset& preset, double intensity, std::span<const double> rgba) {
  const double position = intensity / 255;
  const double last = preset.colors.stops.empty() ? 0 : preset.colors.stops.back().position;
  if (position < last || position > 1) throw Error("Its intensities do not rise from 0 to 255.");
  preset.colors.stops.push_back({position, color_from(rgba, 255)});
  if (rgba.size() > 3) preset.opacity.emplace_back(position, std::clamp(rgba[3] / 255, 0.0, 1.0));
}

}  // namespace vf::color_files
