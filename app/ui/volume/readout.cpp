#include "ui/volume/readout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "ui/param_widgets.hpp"
#include "ui/widgets.hpp"
#include "volume/regions.hpp"

namespace vf::volume_ui {
namespace {

std::string value_text(const State& state, const Layer& layer) {
  const Volume& volume = *layer.volume;
  const auto voxel = volume.header().voxel_at(state.scene().crosshair);
  if (!voxel) return "outside";
  const bool vector = layer.kind == LayerKind::directions;
  const int frame = vector ? 2 : state.shown_frame(layer);
  if (frame >= volume.frames_loaded()) return "loading";
  if (vector) {
    return fmt::format("{:.2f}, {:.2f}, {:.2f}", voxel_value(volume, *voxel, 0),
                       voxel_value(volume, *voxel, 1), voxel_value(volume, *voxel, 2));
  }
  const std::vector<double> parts = voxel_components(volume, *voxel, frame);
  if (is_color(volume.header().type)) return fmt::format("{}", fmt::join(parts, ", "));
  if (parts.size() == 2)
    return fmt::format("{:.5g} ({:.4g}{:+.4g}i)", std::hypot(parts[0], parts[1]), parts[0], parts[1]);
  if (std::isnan(parts[0])) return "NaN";
  const int label = layer.kind == LayerKind::labels ? label_of(parts[0]) : 0;
  if (const auto found = layer.labels.find(label);
      found != layer.labels.end() && !found->second.name.empty()) {
    return fmt::format("{} ({})", found->second.name, label);
  }
  return parts[0] == label_of(parts[0]) ? std::to_string(label_of(parts[0]))
                                        : fmt::format("{:.6g}", parts[0]);
}

Param voxel_param(State& state) {
  const VolumeHeader& header = state.layer().volume->header();
  const double last = std::max({header.size.x, header.size.y, header.size.z, 2}) - 1;
  return {{.name = "voxel",
           .help = "The crosshair in the selected layer's voxel indices, from 0.",
           .range = {0, last},
           .limits = Range{-1e9, 1e9}},
          glm::dvec3(header.size / 2),
          [&] {
            const glm::dvec3 voxel =
                glm::inverse(header.voxel_to_world) * glm::dvec4(state.scene().crosshair, 1);
            return Value(glm::floor(voxel + 0.5));
          },
          [&](const Value& value) { state.go_to(header.world_of(glm::round(std::get<glm::dvec3>(value)))); }};
}

/// Three numbers need more of the line than a parameter's row gives them. Returns whether they changed.
bool place_row(std::string_view label, const Param& param) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(label, colors::label);
  ImGui::SameLine(start + px(52));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  return param_field(param);
}

}  // namespace

std::string crosshair_line(const State& state) {
  std::string line = place_text(state.scene().crosshair, state.scene().layers[0].volume->header(), 1) + " mm";
  if (const auto voxel = state.layer().volume->header().voxel_at(state.scene().crosshair)) {
    line += fmt::format("   voxel {}, {}, {}", voxel->x, voxel->y, voxel->z);
  }
  for (const Layer& layer : state.scene().layers) line += "   |   " + value_text(state, layer);
  if (state.scene().ruler.shown) line += "   |   ruler " + ruler_text(state.scene());
  return line;
}

void crosshair_readout(State& state) {
  Param millimetres = find_param(parameters(state.scene()), "crosshair");
  millimetres.info.unit.clear();  // The label says it.
  if (place_row("mm", millimetres)) state.go_to(state.scene().crosshair);
  place_row("Voxel", voxel_param(state));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  int index = 0;
  for (const Layer& layer : state.scene().layers) {
    const std::string value = value_text(state, layer);
    row_label(layer_title(layer));
    wrapped_text(value);
    publish_fact(fmt::format("value{}", index++), value);
  }
  const bool measuring = state.scene().ruler.shown;
  if (measuring) {
    row_label("Distance");
    text(ruler_text(state.scene()), colors::accent);
    publish_fact("distance", ruler_text(state.scene()));
  }
  ImGui::PopStyleVar();
  state.workspace.action_button("Measure from here", measuring ? "Stop measuring" : "", -1);
}

}  // namespace vf::volume_ui
