#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "ui/volume/cluster_table.hpp"
#include "ui/volume/loading.hpp"
#include "ui/volume/series.hpp"
#include "volume/camera.hpp"

namespace vf::volume_ui {
namespace {

/// Keeps the layers of these indices, in this order. Their keys of animation go with them.
void rearrange_layers(State& state, const std::vector<int>& order) {
  auto& keys = state.workspace.document.project.animation.keys;
  const auto old_keys = keys;
  std::erase_if(keys, [](const auto& track) { return track.first.starts_with("layer"); });
  std::vector<Layer> layers;
  for (const int old : order) {
    const std::string prefix = fmt::format("layer{}.", old);
    for (const auto& [name, track] : old_keys) {
      if (name.starts_with(prefix))
        keys[fmt::format("layer{}.{}", layers.size(), name.substr(prefix.size()))] = track;
    }
    layers.push_back(state.scene().layers.at(old));
  }
  state.scene().layers = std::move(layers);
}

std::vector<int> layer_order(const State& state) {
  std::vector<int> order(state.scene().layers.size());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

void move_layer(State& state, int by) {
  std::vector<int> order = layer_order(state);
  const int from = state.layer_index();
  std::swap(order.at(from), order.at(from + by));
  rearrange_layers(state, order);
  state.selected = from + by;
}

void remove_layer(State& state) {
  std::vector<int> order = layer_order(state);
  std::erase(order, state.layer_index());
  rearrange_layers(state, order);
}

void toggle_ruler(VolumeScene& scene) {
  scene.ruler = scene.ruler.shown ? Ruler() : Ruler{.shown = true, .start = scene.crosshair};
}

void add_layer_actions(Actions& actions, State& state) {
  const auto count = [&state] { return static_cast<int>(state.scene().layers.size()); };
  actions.push_back({"Add overlay…", "Volume", "Ctrl+Shift+O",
                     "Lays a statistical map, an atlas or another scan over this one.",
                     [&state] { browse_for_overlay(state); }});
  actions.push_back({"Import colours…", "Volume", "",
                     "Reads a colour map, a transfer function or a label table.",
                     [&state] { browse_for_colors(state); }});
  actions.push_back({.name = "Show layer",
                     .menu = "Volume",
                     .keys = "V",
                     .help = "Shows or hides the selected layer.",
                     .run = [&state] { state.layer().visible = !state.layer().visible; },
                     .checked = [&state] { return state.layer().visible; },
                     .separator = true});
  actions.push_back({"Move layer up", "Volume", "", "Moves the layer up the list. The first is the underlay.",
                     [&state] { move_layer(state, -1); }, [&state] { return state.layer_index() > 0; }});
  actions.push_back(
      {"Move layer down", "Volume", "", "Moves the layer down the list, where it covers those above.",
       [&state] { move_layer(state, 1); }, [&state, count] { return state.layer_index() + 1 < count(); }});
  actions.push_back({"Remove layer", "Volume", "", "Takes the selected layer out of the scene.",
                     [&state] { remove_layer(state); }, [=] { return count() > 1; }});
}

void add_crosshair_actions(Actions& actions, State& state) {
  actions.push_back({.name = "Go to next peak",
                     .menu = "Volume",
                     .keys = "G",
                     .help = "Moves the crosshair to the strongest cluster's peak, then to the next.",
                     .run = [&state] { go_to_next_peak(state); },
                     .enabled = [&state] { return !state.clusters.clusters.empty(); },
                     .separator = true});
  actions.push_back({"Go to origin", "Volume", "0", "Moves the crosshair to 0, 0, 0 mm.",
                     [&state] { state.go_to(glm::dvec3(0)); }});
  actions.push_back(
      {.name = "Measure from here",
       .menu = "Volume",
       .keys = "M",
       .help = "Starts a ruler at the crosshair. Move the crosshair to the other end. Again takes it away.",
       .run = [&state] { toggle_ruler(state.scene()); },
       .checked = [&state] { return state.scene().ruler.shown; }});
  const auto step = [&state](int voxels) {
    // Through the slice on show; axial where there are several.
    const std::vector<Pane> panes = layout_panes(state.scene(), {1000, 1000});
    const Pane axial{.slice = SliceAxis::axial};
    const auto found = std::ranges::find(panes, axial.slice, &Pane::slice);
    step_slice(state.scene(), found != panes.end() ? *found : panes.at(0).slice ? panes[0] : axial, voxels);
  };
  actions.push_back({.name = "Next slice",
                     .menu = "Volume",
                     .keys = "Up PageUp",
                     .help = "Moves the crosshair on by one slice.",
                     .run = [=] { step(1); },
                     .repeats = true});
  actions.push_back({.name = "Previous slice",
                     .menu = "Volume",
                     .keys = "Down PageDown",
                     .help = "Moves the crosshair back by one slice.",
                     .run = [=] { step(-1); },
                     .repeats = true});
}

void add_series_actions(Actions& actions, State& state) {
  const auto has_series = [&state] { return state.series() != nullptr; };
  const auto step = [&state](int by) { show_frame(state, state.shown_frame(*state.series()) + by); };
  actions.push_back({.name = "Play series",
                     .menu = "Volume",
                     .keys = "T",
                     .help = "Plays or stops a 4D series.",
                     .run = [&state] { toggle_playing(state); },
                     .enabled = has_series,
                     .checked = [&state] { return state.playback.on; },
                     .separator = true});
  actions.push_back({.name = "Next frame",
                     .menu = "Volume",
                     .keys = "Right",
                     .help = "Shows a series' next frame.",
                     .run = [=] { step(1); },
                     .enabled = has_series,
                     .repeats = true});
  actions.push_back({.name = "Previous frame",
                     .menu = "Volume",
                     .keys = "Left",
                     .help = "Shows a series' previous frame.",
                     .run = [=] { step(-1); },
                     .enabled = has_series,
                     .repeats = true});
}

/// For an action that sets one field of the scene to one value, and is ticked while the field has it.
template <class Part, class T>
Action choice_action(State& state, Action action, Part VolumeScene::* part, T Part::* field, T value) {
  action.run = [=, &state] { state.scene().*part.*field = value; };
  action.checked = [=, &state] { return state.scene().*part.*field == value; };
  return action;
}

/// As that, but a field that has the value already goes back to the other.
template <class Part, class T>
Action toggle_action(State& state, Action action, Part VolumeScene::* part, T Part::* field, T on, T off) {
  action = choice_action(state, std::move(action), part, field, on);
  action.run = [=, &state] { state.scene().*part.*field = state.scene().*part.*field == on ? off : on; };
  return action;
}

void add_choice_actions(Actions& actions, State& state) {
  constexpr std::array<std::pair<const char*, Layout>, 7> layouts{{{"3D view", Layout::volume},
                                                                   {"Slices in a grid", Layout::grid},
                                                                   {"Slices in a row", Layout::row},
                                                                   {"Axial slice", Layout::axial},
                                                                   {"Coronal slice", Layout::coronal},
                                                                   {"Sagittal slice", Layout::sagittal},
                                                                   {"Mosaic of slices", Layout::mosaic}}};
  int key = 1;
  for (const auto& [name, layout] : layouts) {
    actions.push_back(
        choice_action(state, {name, "View/Layout", std::to_string(key++), "Divides the picture in this way."},
                      &VolumeScene::view, &Presentation::layout, layout));
  }
  constexpr std::array modes{"Shaded",     "Maximum projection", "Minimum projection", "Mean projection",
                             "Isosurface", "Glass brain",        "Cinematic"};
  for (size_t i = 0; i < modes.size(); ++i) {
    actions.push_back(choice_action(state,
                                    {modes.at(i), "View/3D mode", "", "Draws the 3D view in this way."},
                                    &VolumeScene::render, &Rendering::mode, static_cast<RenderMode>(i)));
  }
  constexpr std::array sides{"Left", "Right", "Anterior", "Posterior", "Superior", "Inferior"};
  for (size_t i = 0; i < sides.size(); ++i) {
    actions.push_back({sides.at(i), "View/Look from", std::string(1, *sides.at(i)),
                       "Turns this side of the subject towards you.",
                       [&state, i] { look_from(state.scene().camera, static_cast<StandardView>(i)); }});
  }
}

void add_view_actions(Actions& actions, State& state) {
  actions.push_back({"Reset view", "View", "Home", "Undoes all turning, panning and zooming.", [&state] {
                       VolumeScene& scene = state.scene();
                       scene.camera = {.field_of_view = scene.camera.field_of_view,
                                       .orthographic = scene.camera.orthographic};
                       scene.slices = {.oblique = scene.slices.oblique};
                     }});
  actions.push_back(
      toggle_action(state, {"Orthographic", "View", "O", "Switches between parallel rays and perspective."},
                    &VolumeScene::camera, &OrbitCamera::orthographic, true, false));
  actions.push_back(toggle_action(
      state, {"Cut-out", "View", "C", "Cuts away the corner that faces you, as far as the crosshair."},
      &VolumeScene::clip, &Clipping::cutout, Cutout::facing, Cutout::none));
  actions.push_back(
      {"Clip from this side", "View", "K",
       "Turns the first clip plane to face you. Again, from the same side, takes it away.", [&state] {
         const OrbitCamera& camera = state.scene().camera;
         ClipPlane& plane = state.scene().clip.planes[0];
         const ClipPlane facing{plane.depth > 0 ? plane.depth : 0.5, camera.azimuth, camera.elevation};
         plane = plane == facing ? ClipPlane() : facing;
       }});
  actions.push_back(toggle_action(
      state, {"Radiological convention", "View", "", "Shows the subject's left on the right of slices."},
      &VolumeScene::view, &Presentation::convention, Convention::radiological, Convention::neurological));
  actions.push_back(toggle_action(state, {"Show crosshair", "View", "X", "Shows or hides the crosshair."},
                                  &VolumeScene::view, &Presentation::crosshair, true, false));
  actions.push_back(toggle_action(
      state, {"Unfiltered voxels", "View", "F", "Switches between nearest and linear sampling."},
      &VolumeScene::render, &Rendering::sampling, VoxelFilter::nearest, VoxelFilter::linear));
}

/// The keys of BROCCOLI's RenderVolume.
void add_nudge_actions(Actions& actions, State& state) {
  struct Nudge {
    const char* name;
    const char* keys;
    const char* parameter;
    double factor;
    double step;
  };
  constexpr std::array<Nudge, 8> nudges{{{"More density", "+ =", "render.density", 1.2, 0},
                                         {"Less density", "-", "render.density", 1 / 1.2, 0},
                                         {"Brighter", "]", "render.brightness", 1, 0.1},
                                         {"Darker", "[", "render.brightness", 1, -0.1},
                                         {"Raise transfer offset", ";", "render.transfer_offset", 1, 0.01},
                                         {"Lower transfer offset", "'", "render.transfer_offset", 1, -0.01},
                                         {"Raise transfer scale", ".", "render.transfer_scale", 1, 0.01},
                                         {"Lower transfer scale", ",", "render.transfer_scale", 1, -0.01}}};
  for (const Nudge& nudge : nudges) {
    const auto run = [&state, nudge] {
      const ParamList list = parameters(state.scene());
      const Param& param = find_param(list, nudge.parameter);
      const Range limits = param.info.limits.value_or(param.info.range);
      const double value =
          std::round((std::get<double>(param.get()) * nudge.factor + nudge.step) * 1e6) / 1e6;
      param.set(std::clamp(value, limits.min, limits.max));
    };
    actions.push_back({.name = nudge.name,
                       .menu = "View/Adjust",
                       .keys = nudge.keys,
                       .help = fmt::format("Changes {} by a small step.", nudge.parameter),
                       .run = run,
                       .repeats = true});
  }
}

}  // namespace

Actions editor_actions(State& state) {
  Actions actions;
  for (const auto add : {add_layer_actions, add_crosshair_actions, add_series_actions, add_choice_actions,
                         add_nudge_actions, add_view_actions}) {
    add(actions, state);
  }
  return actions;
}

}  // namespace vf::volume_ui
