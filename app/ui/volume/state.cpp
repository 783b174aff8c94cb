#include "ui/volume/state.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/scene.hpp"
#include "ui/param_widgets.hpp"
#include "volume/camera.hpp"

namespace vf::volume_ui {

Layer* State::layer_where(const std::function<bool(const Layer&)>& test) const {
  if (test(layer())) return &layer();
  const auto found = std::ranges::find_if(scene().layers, test);
  return found == scene().layers.end() ? nullptr : &*found;
}

Layer* State::layer_of_kind(LayerKind kind) const {
  return layer_where([=](const Layer& layer) { return layer.kind == kind; });
}

Layer* State::series() const {
  return layer_where([](const Layer& layer) { return layer.is_series(); });
}

int State::shown_frame(const Layer& layer) const {
  const Layer* playing = playback.on ? series() : nullptr;
  const int frames = layer.volume->header().frames;
  return playing && frames == playing->volume->header().frames ? playback.frame % frames : layer.frame;
}

void State::go_to(glm::dvec3 world) {
  scene().crosshair = world;
  if (drag.kind != DragKind::crosshair) reveal_crosshair(scene(), picture_size);
  const Layout layout = scene().view.layout;
  if (layout == Layout::volume || layout == Layout::mosaic || !scene().view.crosshair) marked.emplace();
}

LayerParams::LayerParams(const State& state, Layer& layer)
    : prefix_(fmt::format("layer{}.", &layer - state.scene().layers.data())) {
  add_layer_parameters(list_, prefix_, layer);
}

const Param& LayerParams::operator[](std::string_view name) const {
  return find_param(list_, prefix_ + std::string(name));
}

bool LayerParams::widget(std::string_view name, std::string_view label) const {
  return param_widget((*this)[name], label);
}

std::string layer_title(const Layer& layer) { return layer.path.empty() ? "Phantom" : file_stem(layer.path); }

void edit_positive_tail(Layer& layer, const std::function<void()>& edit) {
  const bool same_threshold = layer.positive.threshold == layer.negative.threshold;
  const bool same_maximum = layer.positive.maximum == layer.negative.maximum;
  edit();
  if (same_threshold) layer.negative.threshold = layer.positive.threshold;
  if (same_maximum) layer.negative.maximum = layer.positive.maximum;
}

}  // namespace vf::volume_ui
