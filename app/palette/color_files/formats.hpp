#pragma once

#include "core/error.hpp"
#include "palette/color_maps.hpp"

/// Each parser throws an Error with the cause, to which read_color_file adds the file's name.
namespace vf::color_files {

/// NiiVue's maps and label tables, and ParaView's presets.
std::vector<ColorPreset> parse_json(std::string_view text);

ColorPreset parse_mricrogl(std::string_view text);
ColorPreset parse_slicer_property(std::string_view text);
std::vector<ColorPreset> parse_slicer_presets(std::string_view text);

/// From three of Slicer's lists, each led by its count of numbers.
ColorPreset slicer_preset(std::string_view opacity, std::string_view by_gradient, std::string_view colors);

/// The names in the XML that describes one of FSL's atlases, or AAL.
ColorPreset parse_fsl_atlas(std::string_view text);

/// MRIcron's 256 reds, 256 greens and 256 blues; empty if the bytes are anything else.
std::optional<ColorPreset> parse_binary_lut(std::string_view bytes);

/// A label table with columns headed index and name, as BIDS, Slicer and spreadsheets write it; empty if no
/// early row is such a heading.
std::optional<ColorPreset> parse_headed_table(std::span<const std::string_view> rows);

/// Text with a colour or a label on each line.
ColorPreset parse_table(std::string_view text);

/// Throws if one file may not hold so many maps.
void check_map_count(size_t count);

/// Every line. Throws if there are too many, or one is too long.
std::vector<std::string_view> table_lines(std::string_view text);

/// Throws unless every piece between the separators is a number.
std::vector<double> numbers_in(std::string_view text, std::string_view separators);

/// Throws unless each channel is between 0 and `full`.
Color color_from(std::span<const double> channels, double full);

/// Throws unless the number is whole and fits.
int label_from(double number);

/// From runs of value, red, green and blue. The positions are the values as they are.
Gradient gradient_from_points(std::span<const double> points);

/// Maps the positions of colours and opacities onto 0 to 1, and returns the values that they spanned.
glm::dvec2 normalize_positions(ColorPreset& preset);

/// For the formats that list nodes from 0 to 255 with a colour and an opacity each.
void add_node(ColorPreset& preset, double intensity, std::span<const double> rgba);

}  // namespace vf::color_files
