#include <fmt/format.h>

#include <algorithm>

#include "ui/gradient_widgets.hpp"
#include "ui/param_widgets.hpp"
#include "ui/volume/histogram_editors.hpp"
#include "ui/volume/loading.hpp"
#include "ui/widgets.hpp"

namespace vf::volume_ui {
namespace {

/// A label table's preview: bands of its first colours.
Gradient label_bands(const ColorPreset& table) {
  constexpr size_t bands = 24;
  Gradient gradient{table.name};
  const double count = static_cast<double>(std::min(table.labels.size(), bands));
  for (const auto& [value, entry] : table.labels) {
    const double band = static_cast<double>(gradient.stops.size()) / 2;
    if (band >= count) break;
    for (const double edge : {band, band + 1})
      gradient.stops.push_back({edge / count, entry.color.value_or(distinct_color(value))});
  }
  return gradient;
}

/// What was imported, then what is built in, of the kinds that suit the layer.
void preset_browser(State& state, const Gradient& current) {
  const LayerKind kind = state.layer().kind;
  std::vector<const ColorPreset*> presets;
  std::vector<Gradient> previews;
  const auto offer = [&](const ColorPreset& preset) {
    if (kind == LayerKind::labels ? preset.labels.empty() : preset.colors.stops.empty()) return;
    presets.push_back(&preset);
    previews.push_back(kind == LayerKind::labels ? label_bands(preset)
                                                 : Gradient{preset.name, preset.colors.stops});
  };
  std::ranges::for_each(state.imported, offer);
  if (kind != LayerKind::labels) previews.insert(previews.end(), color_maps().begin(), color_maps().end());
  if (previews.empty()) return;
  search_field("Search colour maps", state.palette_query);
  const auto in_use = std::ranges::find(previews, current.stops, &Gradient::stops);
  const Gradient* clicked = gradient_list("Colour maps", previews,
                                          in_use == previews.end() ? "" : in_use->name, state.palette_query);
  if (!clicked) return;
  const size_t index = clicked - previews.data();
  use_preset(state, index < presets.size() ? *presets[index] : ColorPreset{.colors = *clicked});
}

/// "CT soft tissue" for ct-soft-tissue.
std::string preset_title(const ColorPreset& preset) {
  std::string title = preset.name;
  std::ranges::replace(title, '-', ' ');
  return title.starts_with("ct ") ? title.replace(0, 2, "CT") : title;
}

void preset_choice(Layer& layer) {
  const auto presets = transfer_presets();
  const auto in_use = std::ranges::find_if(presets, [&](const ColorPreset& preset) {
    return preset.colors.stops == layer.transfer.colors.stops && preset.opacity == layer.transfer.opacity;
  });
  const bool automatic = layer.automatic && layer.automatic->transfer == layer.transfer;
  ParamInfo info{
      .name = "preset",
      .help = "Sets the window, the colours and the opacity at once. CT presets are in Hounsfield units.",
      .choices = {"automatic"}};
  for (const ColorPreset& preset : presets) info.choices.push_back(preset_title(preset));
  std::string name = in_use != presets.end() ? preset_title(*in_use) : automatic ? "automatic" : "custom";
  if (!param_widget(bind_value(name, "automatic", std::move(info)))) return;
  if (const auto chosen = std::ranges::find(presets, name, preset_title); chosen != presets.end()) {
    const LayerKind kind = layer.kind;
    apply_preset(layer, *chosen);
    layer.kind = kind;
  } else if (layer.automatic) {
    layer.transfer = layer.automatic->transfer;
    layer.window = layer.automatic->window;
  }
}

void colors_section(State& state, Gradient& colors) {
  if (section("Colour stops", false) && gradient_editor("Colours", colors)) colors.name.clear();
  if (!section("Colour maps")) return;
  const float width = shared_width(2);
  if (button("Reverse", "Swaps the ends of the colour map.", width)) colors = reversed_color_map(colors);
  ImGui::SameLine();
  state.workspace.action_button("Import colours…", "Import…", width);
  preset_browser(state, colors);
}

void label_palette(State& state, Layer& layer) {
  const float width = shared_width(2);
  state.workspace.action_button("Import colours…", "Import a table…", width);
  ImGui::SameLine();
  if (button("Restore", "Goes back to the names and colours that came with the atlas.", width)) {
    LayerParams(state, layer)["label_table"].set(std::string());
  }
  const bool has_tables =
      std::ranges::any_of(state.imported, [](const ColorPreset& preset) { return !preset.labels.empty(); });
  if (has_tables && section("Imported tables", false)) preset_browser(state, {});
  label_list(state, layer);
}

Gradient& tail_choice(State& state, Layer& layer) {
  const float width = shared_width(2);
  if (toggle_button("Positive", "Choose the colours of positive values.", !state.editing_negative, width))
    state.editing_negative = false;
  ImGui::SameLine();
  if (toggle_button("Negative", "Choose the colours of negative values.", state.editing_negative, width))
    state.editing_negative = true;
  return (state.editing_negative ? layer.negative : layer.positive).colors;
}

}  // namespace

void palette_panel(State& state) {
  Layer& layer = state.layer();
  if (state.scene().layers.size() > 1) wrapped_text(layer_title(layer), colors::muted);
  if (layer.kind == LayerKind::labels) {
    label_palette(state, layer);
  } else if (layer.kind == LayerKind::directions) {
    wrapped_text(
        "Red runs left to right, green front to back, and blue up and down. Over a map of FA, that layer's "
        "window sets the brightness.",
        colors::muted);
  } else if (layer.kind == LayerKind::statistic) {
    threshold_editor(layer);
    colors_section(state, tail_choice(state, layer));
  } else {
    preset_choice(layer);
    transfer_editor(layer);
    const LayerParams params(state, layer);
    params.widget("window");
    params.widget("gradient_opacity");
    if (layer.kind == LayerKind::scalar) colors_section(state, layer.transfer.colors);
  }
}

}  // namespace vf::volume_ui
