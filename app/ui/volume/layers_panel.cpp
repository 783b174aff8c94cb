#include <fmt/format.h>

#include "ui/param_widgets.hpp"
#include "ui/volume/readout.hpp"
#include "ui/volume/series.hpp"
#include "ui/widgets.hpp"
#include "volume/directions.hpp"
#include "volume/significance.hpp"

namespace vf::volume_ui {
namespace {

void view_controls(State& state) {
  const ParamList list = parameters(state.scene());
  const auto widget = [&](std::string_view name, std::string_view label = {}) {
    param_widget(find_param(list, name), label);
  };
  Layout& layout = state.scene().view.layout;
  const float width = shared_width(4);
  const auto choice = [&](const char* label, Layout value, bool on, const char* help) {
    if (toggle_button(label, help, on, width)) layout = value;
  };
  const bool one_slice = layout == Layout::axial || layout == Layout::coronal || layout == Layout::sagittal;
  const Layout next_slice = layout == Layout::axial     ? Layout::coronal
                            : layout == Layout::coronal ? Layout::sagittal
                                                        : Layout::axial;
  choice("3D", Layout::volume, layout == Layout::volume, "The 3D view alone (1).");
  ImGui::SameLine();
  choice("Slices", Layout::grid, layout == Layout::grid || layout == Layout::row,
         "Three slices beside the 3D view (2).");
  ImGui::SameLine();
  choice("Single", next_slice, one_slice,
         "One slice. Click again for axial (4), coronal (5) and sagittal (6) in turn.");
  ImGui::SameLine();
  choice("Mosaic", Layout::mosaic, layout == Layout::mosaic, "Many slices side by side (7).");
  if (layout == Layout::mosaic) {
    widget("mosaic.axis");
    widget("mosaic.positions", "At (mm)");
    if (state.scene().mosaic.positions.empty()) {
      widget("mosaic.count", "Slices");
      widget("mosaic.span");
    }
  }
  if (layout != Layout::mosaic && !one_slice) widget("render.mode", "3D mode");
  if (layout != Layout::volume) widget("view.convention");
}

void cut_controls(State& state) {
  const ParamList list = parameters(state.scene());
  param_widget(find_param(list, "clip.cutout"), "Cut-out");
  param_widget(find_param(list, "clip.plane0.depth"), "Clip depth");
  state.workspace.action_button("Clip from this side", {}, -1);
}

void layer_row(State& state, int index) {
  std::vector<Layer>& layers = state.scene().layers;
  Layer& layer = layers[index];
  const std::string title = layer_title(layer);
  const bool selected = index == state.layer_index();
  const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
  const glm::vec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
  if (selected) {
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner), to_imgui(corner + size),
                                              with_alpha(colors::accent, 0.16F), px(4));
  }
  ImGui::PushID(index);
  if (icon_button("Show " + title, layer.visible ? Icon::eye : Icon::hidden,
                  "Shows or hides this layer (V).")) {
    layer.visible = !layer.visible;
  }
  ImGui::SameLine(0, 0);
  const bool has_tools = selected && layers.size() > 1;
  const float width = std::max(size.x - size.y * (has_tools ? 4 : 1), 1.0F);
  if (ImGui::InvisibleButton("row", {width, size.y})) state.selected = index;
  explain(title, layer.path.empty() ? "A generated volume." : layer.path.string());
  draw_fitted_text(corner + glm::vec2(size.y + px(2), ImGui::GetStyle().FramePadding.y), width - px(4), title,
                   ImGui::IsItemHovered() ? colors::accent
                   : layer.visible        ? colors::text
                                          : colors::muted);
  const auto tool = [&](const char* action, Icon icon) {
    const auto found = std::ranges::find(state.workspace.actions, action, &Action::name);
    if (found == state.workspace.actions.end()) return;
    ImGui::SameLine(0, 0);
    if (icon_button(action, icon, found->help) && found->is_enabled()) state.workspace.defer(found->run);
  };
  if (has_tools) {
    tool("Move layer up", Icon::up);
    tool("Move layer down", Icon::down);
    tool("Remove layer", Icon::close);
  }
  ImGui::PopID();
}

void layer_list(State& state) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(2)});
  for (int i = 0; i < std::ssize(state.scene().layers); ++i) layer_row(state, i);
  ImGui::PopStyleVar();
  publish_fact("layers", std::to_string(state.scene().layers.size()));
  state.workspace.action_button("Add overlay…", {}, -1);
  const VolumeHeader& header = state.layer().volume->header();
  if (header.affine_source == AffineSource::none) {
    wrapped_text("The file gives no orientation: left and right are unknown.", colors::warning);
  } else if (const std::string disagreement = form_disagreement(header); !disagreement.empty()) {
    wrapped_text(disagreement, colors::warning);
  }
}

/// A checkbox for the tail, then its threshold and maximum, in one row.
void tail_row(const LayerParams& params, const std::string& tail, std::string_view label) {
  const float line = ImGui::GetContentRegionAvail().x;
  const float start = ImGui::GetCursorPosX();
  param_field(params[tail + ".shown"]);
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  text(label, colors::label);
  ImGui::SameLine(start + std::floor(line * 0.4F));
  const float width = (ImGui::GetContentRegionAvail().x - px(3)) / 2;
  ImGui::SetNextItemWidth(width);
  param_field(params[tail + ".threshold"]);
  ImGui::SameLine(0, px(3));
  ImGui::SetNextItemWidth(width);
  param_field(params[tail + ".maximum"]);
}

void tail_rows(const LayerParams& params, Layer& layer) {
  edit_positive_tail(layer, [&] { tail_row(params, "positive", "Positive"); });
  tail_row(params, "negative", "Negative");
}

void significance_rows(const LayerParams& params, const Layer& layer) {
  const ThresholdBy method = layer.significance.method;
  params.widget("threshold_by");
  if (method != ThresholdBy::value) params.widget("p", method == ThresholdBy::fdr ? "q" : "p");
  if (method != ThresholdBy::value || lacks_degrees_of_freedom(layer.volume->header().file))
    params.widget("degrees_of_freedom", "Deg. of freedom");
  if (layer.significance.method != ThresholdBy::value) wrapped_text(significance_text(layer), colors::muted);
}

/// Offers only the kinds that the volume can be.
void kind_row(Param kind, const VolumeHeader& header) {
  if (!is_color(header.type)) std::erase(kind.info.choices, "rgb");
  if (!can_be_directions(header)) std::erase(kind.info.choices, "directions");
  param_widget(kind, "Show as");
}

void layer_settings(State& state, Layer& layer) {
  const LayerParams params(state, layer);
  kind_row(params["kind"], layer.volume->header());
  params.widget("opacity");
  if (layer.kind == LayerKind::statistic) {
    significance_rows(params, layer);
    tail_rows(params, layer);
    params.widget("min_cluster", "Min. cluster");
  } else if (layer.kind == LayerKind::labels) {
    params.widget("outline");
    param_widget(find_param(parameters(state.scene()), "view.names"));
  } else if (layer.kind == LayerKind::directions) {
    if (state.layer_index() > 0) params.widget("modulate");
  } else {
    params.widget("window");
  }
  if (layer.has_own_colors()) return;
  params.widget("color_bar", layer.kind == LayerKind::labels ? "Legend" : "Colour bar");
  if (layer.color_bar) params.widget("title");
}

}  // namespace

void layers_panel(State& state) {
  view_controls(state);
  if (section("Volumes")) {
    layer_list(state);
    layer_settings(state, state.layer());
  }
  if (section("Crosshair")) crosshair_readout(state);
  if (Layer* series = state.series(); series && section("Series")) series_controls(state, *series);
  if (state.layer().kind == LayerKind::labels && section("Regions")) label_list(state, state.layer());
  if (section("Cuts in 3D")) cut_controls(state);
}

}  // namespace vf::volume_ui
