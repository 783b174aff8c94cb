#pragma once

#include "ui/volume/state.hpp"

namespace vf::volume_ui {

/// Reads the files off the UI thread, and lays them over the scene's layers.
void add_overlays(State& state, std::vector<fs::path> paths);
void browse_for_overlay(State& state);

bool is_color_file(const fs::path& path);
/// Adds what the file holds to the Palette panel, and uses it at once if that is one thing.
void import_colors(State& state, const fs::path& path);
void browse_for_colors(State& state);

/// Colours the selected layer, in the way that its kind allows.
void use_preset(State& state, const ColorPreset& preset);

}  // namespace vf::volume_ui
