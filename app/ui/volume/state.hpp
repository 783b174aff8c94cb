#pragma once

#include "ui/editor.hpp"
#include "ui/theme.hpp"
#include "volume/clusters.hpp"
#include "volume/panes.hpp"

namespace vf::volume_ui {

/// The clusters of one statistic layer, found off the UI thread.
struct ClusterCache {
  Layer layer;  ///< What they were found for.
  std::vector<Cluster> clusters;
  int job = 0;
};

/// Playing a series changes only what is shown, so that it makes no undo steps.
struct Playback {
  bool on = false;
  int frame = 0;
  double frames_per_second = 10;
  Stopwatch since_step;
  int pictures_at_step = 0;
};

enum class DragKind { none, orbit, pan, crosshair, window };

struct Drag {
  DragKind kind = DragKind::none;
  Pane pane;
  double travel = 0;  ///< Pixels.
  bool second_click = false;
};

/// What the volume editor knows beyond the scene.
struct State {
  Workspace& workspace;
  int selected = 0;
  Playback playback;
  ClusterCache clusters;
  Drag drag;
  glm::ivec2 picture_size{1};
  double wheel_rest = 0;            ///< The part of a notch that has not yet moved a slice.
  std::optional<Stopwatch> marked;  ///< Since the crosshair was placed where the picture does not draw it.
  std::string label_query;
  std::string palette_query;
  bool editing_negative = false;
  std::vector<ColorPreset> imported;

  VolumeScene& scene() const { return std::get<VolumeScene>(workspace.scene); }
  Layer& layer() const { return scene().layers.at(std::min<size_t>(selected, scene().layers.size() - 1)); }
  int layer_index() const { return static_cast<int>(&layer() - scene().layers.data()); }

  /// The selected layer if it passes the test, else the first that does, else null.
  Layer* layer_where(const std::function<bool(const Layer&)>& test) const;
  Layer* layer_of_kind(LayerKind kind) const;
  Layer* series() const;
  /// The frame that is on show, which differs from the layer's own while it plays.
  int shown_frame(const Layer& layer) const;

  /// Moves the crosshair and brings it into view, or marks the place for a moment if no slice shows it.
  void go_to(glm::dvec3 world);
};

/// The parameters of one layer, by the last part of their names.
class LayerParams {
 public:
  LayerParams(const State& state, Layer& layer);
  const Param& operator[](std::string_view name) const;
  bool widget(std::string_view name, std::string_view label = {}) const;

 private:
  std::string prefix_;
  ParamList list_;
};

std::string layer_title(const Layer& layer);

/// Runs the edit. The negative tail's numbers follow the positive one's for as long as they are equal.
void edit_positive_tail(Layer& layer, const std::function<void()>& edit);

// Each of these is in a file of its own.
Actions editor_actions(State& state);
void handle_mouse(State& state, const PictureArea& area);
void layers_panel(State& state);
void header_panel(State& state);
void palette_panel(State& state);
void label_list(State& state, Layer& layer);

}  // namespace vf::volume_ui
