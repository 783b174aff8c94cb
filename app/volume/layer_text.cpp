#include "volume/layer_text.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <climits>
#include <glm/common.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "palette/color_file.hpp"
#include "palette/stops_text.hpp"

namespace vf::layer_text {
namespace {

template <class T>
T typed_value(const char* what, std::string_view text, Range range = {0, 1}) {
  return std::get<T>(parse_value({.info = {.name = what, .range = range}, .fallback = T{}}, text));
}

/// Whether the text is a list that starts with a number and a blank, and no file has that name.
bool is_list(std::string_view text) {
  std::error_code error;
  return !fs::exists(text, error) && parse_number(take_word(text)) && !trim(text).empty();
}

/// A word with no folder or extension is a mistyped name, not a missing file.
template <class Named>
ColorPreset preset_from_file(std::string_view text, const char* what, std::span<const Named> built_in) {
  std::error_code error;
  if (text.find_first_of("./") != std::string_view::npos || fs::exists(text, error))
    return read_color_preset(text);
  std::vector<std::string> names(built_in.size());
  std::ranges::transform(built_in, names.begin(), &Named::name);
  throw Error("There is no {} \"{}\". Give a file or one of {}.", what, text, fmt::join(names, ", "));
}

std::optional<Range> number_range(std::string_view text) {
  if (const auto number = parse_number(text)) return Range{*number, *number};
  const size_t dash = text.find('-', 1);
  if (dash == std::string_view::npos) return {};
  const auto first = parse_number(text.substr(0, dash));
  const auto last = parse_number(text.substr(dash + 1));
  if (!first || !last) return {};
  return Range{*first, *last};
}

/// Returns whether any label has such a name.
bool show_named(std::map<int, Label>& labels, std::string_view wanted, bool shown) {
  const std::string pattern = lowercase(trim(wanted));
  bool any = false;
  for (auto& [value, label] : labels) {
    const std::string name = lowercase(label.name);
    if (pattern.empty() || (name != pattern && fnmatch(pattern.c_str(), name.c_str(), 0) != 0)) continue;
    label.shown = shown;
    any = true;
  }
  return any;
}

[[noreturn]] void refuse_name(const Layer& layer, std::string_view name) {
  std::vector<std::string> names;
  for (const auto& [value, label] : layer.labels) {
    if (!label.name.empty()) names.push_back(label.name);
  }
  if (names.empty())
    throw Error("The layer has no named labels, so none is \"{}\". Give it a label_table first.", name);
  throw Error("No label is named \"{}\". Did you mean \"{}\"?", name, nearest(name, names));
}

}  // namespace

std::string write_colors(const Gradient& colors) {
  if (std::string name = color_map_name(colors); !name.empty()) return name;
  return colors.stops.empty() ? "#ffffff" : stops_text(colors.stops);
}

Gradient read_colors(std::string_view text) {
  if (auto map = find_color_map(text)) return *map;
  if (const auto color = parse_hex_color(text)) return even_gradient("", {*color, *color});
  ColorPreset preset;
  Gradient& colors = preset.colors;
  if (!is_list(text)) {
    colors.stops = preset_from_file(text, "colour map", color_maps()).colors.stops;
    if (colors.stops.empty()) throw FileError(text, "It is a label table, not a colour map.");
    return colors;
  }
  colors.stops = parse_stops(text, {0, 1});
  sort_by_position(preset);
  return colors;
}

std::string write_opacity(const std::vector<glm::dvec2>& points) {
  std::vector<std::string> texts(points.size());
  std::ranges::transform(points, texts.begin(), [](glm::dvec2 p) { return fmt::format("{} {}", p.x, p.y); });
  return fmt::to_string(fmt::join(texts, "; "));
}

std::vector<glm::dvec2> read_opacity(std::string_view text) {
  ColorPreset preset;
  std::vector<glm::dvec2>& points = preset.opacity;
  for (const std::string_view point : split(trim(text), ";")) {
    points.push_back(typed_value<glm::dvec2>("A point of the opacity curve", point));
  }
  if (points.empty()) throw Error("An opacity curve needs a point, as in \"0.2 0; 1 0.8\".");
  sort_by_position(preset);
  return points;
}

ColorPreset read_preset(std::string_view text) {
  const auto presets = transfer_presets();
  const auto found = std::ranges::find(presets, lowercase(trim(text)), &ColorPreset::name);
  return found != presets.end() ? *found : preset_from_file(text, "preset", presets);
}

std::string write_label_table(const Layer& layer) {
  std::vector<std::string> entries;
  for (const auto& [value, label] : layer.labels) {
    const bool known = layer.automatic && layer.automatic->labels.contains(value);
    const Label own = known ? layer.automatic->labels.at(value) : Label();
    if (label.name == own.name && label.color == own.color) continue;
    std::string name = label.name == own.name ? "" : " " + label.name;
    std::ranges::replace(name, ';', ',');
    entries.push_back(fmt::format("{} {}{}", value, color_text(label.color), name));
  }
  return fmt::to_string(fmt::join(entries, "; "));
}

void read_label_table(Layer& layer, std::string_view text) {
  LabelTable table;
  if (is_list(text)) {
    for (std::string_view entry : split(trim(text), ";")) {
      const int value = typed_value<int>("A label's number", take_word(entry), any_number);
      const auto color = typed_value<Color>("A label's colour", take_word(entry));
      table[value] = {std::string(trim(entry)), color};
    }
  } else if (!text.empty()) {
    table = read_color_preset(text).labels;
    if (table.empty()) throw FileError(text, "It is a colour map, not a label table.");
    set_layer_kind(layer, LayerKind::labels);
  }
  if (layer.labels.empty() && !table.empty()) {
    const LayerKind kind = layer.kind;
    set_layer_kind(layer, LayerKind::labels);
    layer.kind = kind;
  }
  for (auto& [value, label] : layer.labels) {
    if (!layer.automatic || !layer.automatic->labels.contains(value)) continue;
    const Label& own = layer.automatic->labels.at(value);
    label = {own.name, own.color, label.shown};
  }
  apply_label_table(layer, table);
}

std::string write_hidden_labels(const Layer& layer) {
  std::vector<std::string> runs;
  const auto is_shown = [](const auto& entry) { return entry.second.shown; };
  for (auto first = layer.labels.begin(); first != layer.labels.end();) {
    const auto end = std::find_if(first, layer.labels.end(), is_shown);
    if (end != first) {
      const int last = std::prev(end)->first;
      runs.push_back(last == first->first ? std::to_string(last) : fmt::format("{}-{}", first->first, last));
    }
    first = std::find_if_not(end, layer.labels.end(), is_shown);
  }
  return fmt::to_string(fmt::join(runs, ","));
}

void read_label_selection(Layer& layer, std::string_view text, bool shown) {
  std::map<int, Label> labels = layer.labels;
  for (auto& [value, label] : labels) label.shown = !shown;
  for (const std::string_view group : split(text, ";")) {
    // A name may hold commas, as in "Cingulate Gyrus, anterior division".
    const bool one_name =
        group.find(',') != std::string_view::npos && group.find('*') == std::string_view::npos;
    if (one_name && show_named(labels, group, shown)) continue;
    for (const std::string_view item : split(group, ",")) {
      if (const auto range = number_range(trim(item))) {
        auto at = labels.lower_bound(static_cast<int>(std::clamp<double>(range->min, INT_MIN, INT_MAX)));
        for (; at != labels.end() && at->first <= range->max; ++at) at->second.shown = shown;
      } else if (!trim(item).empty() && !show_named(labels, item, shown)) {
        refuse_name(layer, trim(item));
      }
    }
  }
  layer.labels = std::move(labels);
}

}  // namespace vf::layer_text
