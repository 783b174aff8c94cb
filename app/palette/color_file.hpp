#pragma once

#include "core/files.hpp"
#include "palette/color_maps.hpp"

namespace vf {

inline constexpr size_t max_color_file_bytes = size_t{16} << 20;

/// The colour maps, transfer functions or label table in a file of MRIcron, MRIcroGL, NiiVue, FSL,
/// FreeSurfer, ITK-SNAP, 3D Slicer, ParaView or BIDS, or in a file of flame palettes. Each has a name, and
/// there is at least one.
std::vector<ColorPreset> read_color_file(const fs::path& path);

/// From "FILE", or from "FILE#NAME" where the file holds several.
ColorPreset read_color_preset(std::string_view source);

/// The table in a Caret XML extension of a NIfTI header; empty if the text is anything else.
LabelTable parse_caret_labels(std::string_view xml);

}  // namespace vf
