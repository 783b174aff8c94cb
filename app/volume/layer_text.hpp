#pragma once

#include "volume/layer.hpp"

/// The parts of a layer that are lists, as the text of a parameter. None of the text written names a file
/// or repeats what a header says, so it can travel in an exported picture.
namespace vf::layer_text {

/// A built-in map's name, or else "POSITION COLOUR; ...".
std::string write_colors(const Gradient& colors);
/// As written, or a colour, "FILE" or "FILE#NAME".
Gradient read_colors(std::string_view text);

/// "POSITION OPACITY; ..."
std::string write_opacity(const std::vector<glm::dvec2>& points);
std::vector<glm::dvec2> read_opacity(std::string_view text);

/// A built-in transfer function's name, "FILE" or "FILE#NAME".
ColorPreset read_preset(std::string_view text);

/// "NUMBER COLOUR NAME; ..." for the labels that differ from the atlas's own table.
std::string write_label_table(const Layer& layer);
/// As written, or "FILE" or "FILE#NAME". It replaces earlier changes.
void read_label_table(Layer& layer, std::string_view text);

/// "3,7-12"
std::string write_hidden_labels(const Layer& layer);
/// Numbers, ranges and names with * for any text. Those listed become `shown` and the rest do not.
void read_label_selection(Layer& layer, std::string_view text, bool shown);

}  // namespace vf::layer_text
