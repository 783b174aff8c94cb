#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <optional>
#include <span>
#include <string_view>

#include "palette/gradient.hpp"

namespace vf {

/// The built-in colour maps, named in lower case.
std::span<const Gradient> color_maps();

/// Empty if there is no such map. Letter case does not matter, and "_r" after a name reverses the map.
std::optional<Gradient> find_color_map(std::string_view name);

/// The name by which find_color_map gives these stops; empty if there is none.
std::string color_map_name(const Gradient& gradient);

Gradient reversed_color_map(Gradient gradient);

/// What a table says of one label of an atlas.
struct LabelEntry {
  std::string name;
  std::optional<Color> color;
  bool shown = true;
  bool operator==(const LabelEntry&) const = default;
};

using LabelTable = std::map<int, LabelEntry>;

/// For a label that no table colours. Neighbouring numbers get colours far apart.
Color distinct_color(int label);

/// A colour map, a transfer function or a label table.
struct ColorPreset {
  std::string name;
  Gradient colors;
  std::vector<glm::dvec2> opacity;   ///< (position, opacity of a millimetre); empty for colours alone.
  std::optional<glm::dvec2> window;  ///< The values at positions 0 and 1, if it is made for certain values.
  double top_percentile = 0.995;     ///< Otherwise the fraction of the foreground that lies below position 1.
  double gradient_opacity = 0;
  LabelTable labels;
};

/// Points at one position, which make a step, keep their order if all were in order.
void sort_by_position(ColorPreset& preset);

/// The built-in transfer functions. Those for CT are in Hounsfield units.
std::span<const ColorPreset> transfer_presets();

}  // namespace vf
