#include "ui/volume/loading.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "palette/color_file.hpp"
#include "volume/first_view.hpp"

namespace vf::volume_ui {
namespace {

FileFilter color_filter() {
  return {"Colour maps and label tables",
          {".lut", ".clut", ".cmap", ".json", ".vp", ".xml", ".txt", ".tsv", ".csv", ".ctbl", ".label",
           ".ugr", ".gradient", ".map"}};
}

}  // namespace

void add_overlays(State& state, std::vector<fs::path> paths) {
  const std::string title = "Opening " + paths.at(0).filename().string();
  state.workspace.jobs.start(
      title,
      [&state, paths = std::move(paths),
       opened = state.workspace.scenes_opened](const ProgressFn& progress) -> Jobs::Finish {
        std::vector<Layer> layers;
        layers.reserve(paths.size());
        for (const fs::path& path : paths)
          layers.push_back(make_layer(open_volume(path, progress), fs::absolute(path), true));
        return [&state, opened, layers = std::move(layers)] {
          if (state.workspace.scenes_opened != opened) return;
          std::vector<Layer>& all = state.scene().layers;
          all.insert(all.end(), layers.begin(), layers.end());
          make_room_for_maps(state.scene(), all.size() - layers.size());
          if (layers.back().kind == LayerKind::statistic) state.workspace.show_panel("Clusters");
          state.selected = static_cast<int>(state.scene().layers.size()) - 1;
          state.workspace.show_panel("Layers");
        };
      });
}

void browse_for_overlay(State& state) {
  state.workspace.browser.open("Add an overlay", {{"Volumes", {".nii", ".nii.gz", ".hdr", ".hdr.gz"}}},
                               [&state](const fs::path& path) { add_overlays(state, {path}); });
}

bool is_color_file(const fs::path& path) {
  return std::ranges::any_of(color_filter().suffixes,
                             [&](const std::string& end) { return has_suffix(path, end); });
}

void import_colors(State& state, const fs::path& path) {
  const std::vector<ColorPreset> presets = read_color_file(path);
  std::erase_if(state.imported, [&](const ColorPreset& old) {
    return std::ranges::find(presets, old.name, &ColorPreset::name) != presets.end();
  });
  state.imported.insert(state.imported.begin(), presets.begin(), presets.end());
  state.palette_query.clear();
  state.workspace.show_panel("Palette");
  if (presets.size() == 1) {
    use_preset(state, presets.front());
  } else {
    state.workspace.messages.tell(fmt::format("{} maps were added to the Palette panel.", presets.size()));
  }
}

void browse_for_colors(State& state) {
  state.workspace.browser.open("Import colours", {color_filter()},
                               [&state](const fs::path& path) { import_colors(state, path); });
}

void use_preset(State& state, const ColorPreset& preset) {
  Layer& layer = state.layer();
  if (preset.colors.stops.empty()) {
    Layer* atlas = state.layer_of_kind(LayerKind::labels);
    set_layer_kind(atlas ? *atlas : layer, LayerKind::labels);
    apply_label_table(atlas ? *atlas : layer, preset.labels);
  } else if (layer.kind == LayerKind::labels && !preset.labels.empty()) {
    apply_label_table(layer, preset.labels);
  } else if (layer.kind == LayerKind::statistic) {
    (state.editing_negative ? layer.negative : layer.positive).colors = preset.colors;
  } else {
    apply_preset(layer, preset);
  }
}

}  // namespace vf::volume_ui
