#include <algorithm>

#include "core/text.hpp"
#include "palette/color_files/formats.hpp"

namespace vf::color_files {
namespace {

/// Slicer leads each list with its count of numbers.
std::vector<double> counted_list(std::string_view text) {
  std::vector<double> numbers = numbers_in(text, blanks);
  if (numbers.empty()) return numbers;
  if (numbers.front() != static_cast<double>(numbers.size() - 1)) {
    throw Error("A list says it has {} numbers and has {}.", numbers.front(), numbers.size() - 1);
  }
  numbers.erase(numbers.begin());
  return numbers;
}

std::vector<glm::dvec2> opacity_points(std::string_view text) {
  const std::vector<double> numbers = counted_list(text);
  if (numbers.size() % 2 != 0) throw Error("Its opacities are not pairs of value and opacity.");
  std::vector<glm::dvec2> points;
  for (size_t i = 0; i < numbers.size(); i += 2)
    points.emplace_back(numbers[i], std::clamp(numbers[i + 1], 0.0, 1.0));
  return points;
}

}  // namespace

ColorPreset slicer_preset(std::string_view opacity, std::string_view by_gradient, std::string_view colors) {
  ColorPreset preset{.colors = gradient_from_points(counted_list(colors)),
                     .opacity = opacity_points(opacity)};
  preset.window = normalize_positions(preset);
  if (const auto points = opacity_points(by_gradient);
      !points.empty() && points.back().y > points.front().y) {
    preset.gradient_opacity = 1 - points.front().y / points.back().y;
  }
  return preset;
}

ColorPreset parse_slicer_property(std::string_view text) {
  const auto rows = split(text, "\r\n");
  if (rows.size() < 9) throw Error("A volume property has nine lines, not {}.", rows.size());
  return slicer_preset(rows[6], rows[7], rows[8]);
}

ColorPreset parse_mricrogl(std::string_view text) {
  std::map<std::string, std::string_view> values;
  for (const std::string_view line : table_lines(text)) {
    const size_t equals = line.find('=');
    if (equals != std::string_view::npos)
      values[lowercase(trim(line.substr(0, equals)))] = line.substr(equals + 1);
  }
  const auto numbers = [&](const std::string& key) {
    std::vector<double> found = numbers_in(values[key], "| \t");
    if (found.empty()) throw Error("It lacks {}.", key);
    return found;
  };
  ColorPreset preset;
  for (int node = 0, count = label_from(numbers("numnodes")[0]); node < count; ++node) {
    const double intensity = numbers(fmt::format("nodeintensity{}", node))[0];
    add_node(preset, intensity, numbers(fmt::format("nodergba{}", node)));
  }
  if (values.contains("min") && values.contains("max")) {
    const glm::dvec2 window(numbers("min")[0], numbers("max")[0]);
    if (window.x < window.y) preset.window = window;
  }
  return preset;
}

}  // namespace vf::color_files
