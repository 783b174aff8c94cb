#include "ui/volume/editor.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "ui/volume/cluster_table.hpp"
#include "ui/volume/loading.hpp"
#include "ui/volume/readout.hpp"
#include "ui/volume/series.hpp"
#include "volume/significance.hpp"

namespace vf {
namespace volume_ui {
namespace {

class VolumeEditor final : public Editor {
 public:
  explicit VolumeEditor(Workspace& workspace) : state_{workspace} {}

  bool applies() const override {
    const auto* scene = std::get_if<VolumeScene>(&state_.workspace.scene);
    return scene && !scene->layers.empty();
  }

  std::vector<Panel> panels() override {
    return {
        {"Layers", "The volumes in the scene, and what lies under the crosshair.",
         [this] { layers_panel(state_); }, Side::left, 310},
        {"Header", "What the selected layer's file says of itself.", [this] { header_panel(state_); },
         Side::left, 310},
        {"Palette", "The selected layer's colours and opacity.", [this] { palette_panel(state_); }},
        {"Clusters", "A statistical map's clusters, with the place and region of each peak.",
         [this] { cluster_table(state_); }},
    };
  }

  Actions actions() override { return editor_actions(state_); }
  void picture(const PictureArea& area) override { handle_mouse(state_, area); }
  std::vector<Gesture> gestures() const override {
    return {{"Click", "Places the crosshair."},
            {"Drag", "Moves the crosshair on a slice, and orbits in 3D."},
            {"Right-drag", "Sets the window and level on a slice, and pans in 3D."},
            {"Ctrl+drag", "Sets the window (across) and level (down)."},
            {"Shift+drag", "Pans, as the middle button does."},
            {"Wheel", "Steps through slices, by ten with Shift. Zooms in 3D, or with Ctrl."},
            {"Double click", "Shows this pane alone, or all four again."}};
  }
  std::string status() const override { return crosshair_line(state_); }

  void update() override {
    if (std::exchange(scenes_opened_, state_.workspace.scenes_opened) != scenes_opened_) forget_scene();
    if (!applies()) return;
    track_clusters(state_);
    advance_playback(state_);
    watch_loading();
  }

  bool prepare(Scene& shown, View& /*view*/) override {
    for (Layer& layer : std::get<VolumeScene>(shown).layers) set_frame(layer, state_.shown_frame(layer));
    return true;
  }

  bool drop(const std::vector<fs::path>& paths) override {
    if (std::ranges::all_of(paths, is_color_file)) {
      for (const fs::path& path : paths) import_colors(state_, path);
      return true;
    }
    const bool only_phantom = state_.scene().layers.size() == 1 && state_.layer().path.empty();
    if (only_phantom || !std::ranges::all_of(paths, is_volume_path)) return false;
    state_.workspace.messages.ask(
        "Add to this scene?",
        paths.front().filename().string() + " can lie over what is open, or take its place.",
        {{"Add as overlay", [this, paths] { add_overlays(state_, paths); }, "Lays it over the open volumes."},
         {"Open instead", [this, paths] { state_.workspace.open_files(paths); },
          "Closes the scene, and opens it alone."},
         {"Cancel"}});
    return true;
  }

 private:
  void forget_scene() {
    state_.selected = applies() ? static_cast<int>(state_.scene().layers.size()) - 1 : 0;
    state_.playback.on = false;
    state_.clusters = {};
    state_.drag = {};
    state_.label_query.clear();
    reported_errors_.clear();
  }

  /// The rest of a series arrives, or fails to, with no event to wake the window.
  void watch_loading() {
    for (const Layer& layer : state_.scene().layers) {
      if (layer.volume->frames_loaded() == layer.volume->header().frames) continue;
      const std::string error = layer.volume->load_error();
      if (error.empty()) {
        state_.workspace.wake_in(0.2);
      } else if (reported_errors_.insert(error).second) {
        state_.workspace.messages.fail(error);
      }
    }
  }

  State state_;
  int scenes_opened_ = -1;
  std::set<std::string> reported_errors_;
};

}  // namespace
}  // namespace volume_ui

std::unique_ptr<Editor> make_volume_editor(Workspace& workspace) {
  return std::make_unique<volume_ui::VolumeEditor>(workspace);
}

}  // namespace vf
