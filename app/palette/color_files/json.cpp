#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/json_depth.hpp"
#include "core/text.hpp"
#include "palette/color_files/formats.hpp"
#include "palette/color_spaces.hpp"

namespace vf::color_files {
namespace {

using Numbers = std::vector<double>;

ColorPreset niivue_preset(const nlohmann::json& map) {
  std::vector<Numbers> channels;
  for (const char* key : {"R", "G", "B"}) channels.push_back(map.at(key).get<Numbers>());
  if (map.contains("A")) channels.push_back(map["A"].get<Numbers>());
  const auto intensities = map.value("I", Numbers());
  const auto names = map.value("labels", std::vector<std::string>());
  const size_t count = channels[0].size();
  const auto fits = [&](const auto& list) { return list.size() == count; };
  if (count == 0 || !std::ranges::all_of(channels, fits) || !(intensities.empty() || fits(intensities)) ||
      !(names.empty() || fits(names))) {
    throw Error("Its lists R, G, B, A, I and labels are empty or differ in length.");
  }
  ColorPreset preset;
  for (size_t i = 0; i < count; ++i) {
    Numbers rgba(channels.size());
    std::ranges::transform(channels, rgba.begin(), [&](const Numbers& channel) { return channel[i]; });
    if (names.empty()) {
      add_node(preset, intensities.empty() ? 255.0 * i / std::max<size_t>(count - 1, 1) : intensities[i],
               rgba);
    } else {
      preset.labels[label_from(intensities.empty() ? i : intensities[i])] = {names[i], color_from(rgba, 255)};
    }
  }
  const glm::dvec2 window(map.value("min", 0.0), map.value("max", 0.0));
  if (window.x < window.y) preset.window = window;
  return preset;
}

ColorSpace paraview_space(const std::string& name) {
  if (name == "rgb") return ColorSpace::rgb;
  if (name == "hsv") return ColorSpace::hsv;
  if (name == "diverging") return ColorSpace::diverging;
  if (name.starts_with("lab") || name == "cielab") return ColorSpace::lab;
  throw Error("Its colour space, \"{}\", is not supported.", name);
}

/// Categories serve as a label table, and as a map of equal bands.
void add_indexed_colors(ColorPreset& preset, const Numbers& channels) {
  const size_t count = channels.size() / 3;
  if (count == 0 || channels.size() % 3 != 0)
    throw Error("Its IndexedColors are not runs of red, green and blue.");
  for (size_t i = 0; i < count; ++i) {
    const Color color = color_from(std::span(channels).subspan(3 * i), 1);
    preset.labels[static_cast<int>(i) + 1].color = color;
    for (const size_t edge : {i, i + 1})
      preset.colors.stops.push_back({static_cast<double>(edge) / count, color});
  }
}

ColorPreset paraview_preset(const nlohmann::json& map) {
  ColorPreset preset{map.value("Name", "")};
  if (!map.contains("RGBPoints")) {
    if (!map.contains("IndexedColors")) throw Error("It is neither a NiiVue nor a ParaView colour map.");
    add_indexed_colors(preset, map["IndexedColors"].get<Numbers>());
    return preset;
  }
  preset.colors = gradient_from_points(map["RGBPoints"].get<Numbers>());
  const auto points = map.value("Points", Numbers());  // Value, opacity, midpoint and sharpness.
  for (size_t i = 0; i + 3 < points.size(); i += 4)
    preset.opacity.emplace_back(points[i], std::clamp(points[i + 1], 0.0, 1.0));
  normalize_positions(preset);
  preset.colors = blended_in(paraview_space(lowercase(map.value("ColorSpace", "rgb"))), preset.colors);
  return preset;
}

}  // namespace

std::vector<ColorPreset> parse_json(std::string_view text) {
  try {
    check_json_depth(text);
    check_map_count(std::ranges::count(text, '{'));  // A map is one object. Parsing them all would be slow.
    const auto root = nlohmann::json::parse(text);
    if (root.is_object()) return {root.contains("R") ? niivue_preset(root) : paraview_preset(root)};
    std::vector<ColorPreset> presets;
    for (const auto& map : root) presets.push_back(paraview_preset(map));
    return presets;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw Error("It is not a colour map in JSON: {}.", cause.substr(cause.find(' ') + 1));
  }
}

}  // namespace vf::color_files
