#include "ui/volume/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/param_widgets.hpp"
#include "ui/widgets.hpp"
#include "volume/significance.hpp"

namespace vf::volume_ui {
namespace {

std::vector<double> time_course(const Volume& volume, glm::dvec3 world) {
  const auto voxel = volume.header().voxel_at(world);
  std::vector<double> values(voxel ? volume.frames_loaded() : 0);
  for (size_t frame = 0; frame < values.size(); ++frame)
    values[frame] = voxel_value(volume, *voxel, static_cast<int>(frame));
  return values;
}

/// Frames that share a column of pixels become one stroke from their least to their greatest value.
void draw_course(std::span<const double> values, int frames, glm::vec2 corner, glm::vec2 size) {
  Range range{HUGE_VAL, -HUGE_VAL};
  for (const double value : values) {
    if (std::isfinite(value)) range = {std::min(range.min, value), std::max(range.max, value)};
  }
  if (range.min > range.max) {
    draw_fitted_text(corner, size.x, "No values at the crosshair.", colors::muted);
    return;
  }
  const auto place = [&](size_t frame, double value) {
    const double height = range.max > range.min ? (value - range.min) / (range.max - range.min) : 0.5;
    return to_imgui(corner + size * glm::vec2(static_cast<double>(frame) / (frames - 1), 1 - height));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const size_t stride = std::max<size_t>(1, frames / static_cast<size_t>(std::max(size.x, 1.0F)));
  for (size_t first = 0; first < values.size(); first += stride) {
    const auto group = values.subspan(first, std::min(stride, values.size() - first));
    const auto [least, most] = std::ranges::minmax(group);
    if (!std::isfinite(least + most)) {
      list.PathStroke(colors::good, 0, px(1.5F));
      continue;
    }
    list.PathLineTo(place(first, least));
    if (most > least) list.PathLineTo(place(first, most));
  }
  list.PathStroke(colors::good, 0, px(1.5F));
  const UseFont font(Font::small);
  draw_fitted_text(corner - glm::vec2(0, ImGui::GetFontSize() + px(2)), size.x,
                   fmt::format("{:.5g}", range.max), colors::muted);
  draw_fitted_text(corner + glm::vec2(0, size.y + px(2)), size.x, fmt::format("{:.5g}", range.min),
                   colors::muted);
}

void time_course_plot(State& state, const Layer& layer, std::span<const double> values) {
  const int frames = layer.volume->header().frames;
  ImGui::InvisibleButton("time course", {std::max(ImGui::GetContentRegionAvail().x, px(40)), px(120)});
  explain("Time course", "The value at the crosshair in every frame. Click or drag to choose a frame.");
  const glm::vec2 margin(px(8), px(20));
  const glm::vec2 corner = to_glm(ImGui::GetItemRectMin()) + margin;
  const glm::vec2 size = to_glm(ImGui::GetItemRectSize()) - 2.0F * margin;
  if (ImGui::IsItemActive()) {
    const float along = std::clamp((ImGui::GetIO().MousePos.x - corner.x) / size.x, 0.0F, 1.0F);
    show_frame(state, std::min<int>(std::lround(along * (frames - 1)), layer.volume->frames_loaded() - 1));
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colors::backdrop, px(4));
  const float x = corner.x + size.x * state.shown_frame(layer) / (frames - 1);
  list.AddLine({x, corner.y}, {x, corner.y + size.y}, colors::accent, px(1));
  draw_course(values, frames, corner, size);
  if (const double step = layer.volume->header().file.frame_seconds; step > 0) {
    const UseFont font(Font::small);
    const std::string time = fmt::format("{:.6g} s", step * state.shown_frame(layer));
    draw_fitted_text(corner + size + glm::vec2(-text_width(time), px(2)), size.x, time, colors::accent);
  }
}

}  // namespace

void show_frame(State& state, int frame) {
  const Volume& volume = *state.series()->volume;
  const int ready = volume.frames_loaded();
  state.playback.frame = (frame % ready + ready) % ready;
  if (state.playback.on) return;
  for (Layer& layer : state.scene().layers) {
    if (layer.volume->header().frames == volume.header().frames) set_frame(layer, state.playback.frame);
  }
}

void toggle_playing(State& state) {
  const int frame = state.shown_frame(*state.series());
  state.playback.on = !state.playback.on;
  show_frame(state, frame);
}

void advance_playback(State& state) {
  Playback& playback = state.playback;
  playback.on = playback.on && state.series();
  if (!playback.on) return;
  const RenderReport& report = state.workspace.report;
  const double wait = 1 / playback.frames_per_second - playback.since_step.seconds();
  // A slow device shows every frame late, and skips none. Its next picture wakes the window.
  if (wait > 0) {
    state.workspace.wake_in(wait);
  } else if (report.pictures != playback.pictures_at_step || report.settled) {
    show_frame(state, playback.frame + 1);
    playback.since_step = {};
    playback.pictures_at_step = report.pictures;
    state.workspace.wake_in(0);
  }
}

void series_controls(State& state, Layer& layer) {
  const Volume& volume = *layer.volume;
  const bool playing = state.playback.on;
  if (icon_button("Play", playing ? Icon::pause : Icon::play, "Plays or stops the series (T).", playing))
    toggle_playing(state);
  ImGui::SameLine(0, 0);
  if (icon_button("Back a frame", Icon::left, "Shows the previous frame (Left)."))
    show_frame(state, state.shown_frame(layer) - 1);
  ImGui::SameLine(0, 0);
  if (icon_button("On a frame", Icon::right, "Shows the next frame (Right)."))
    show_frame(state, state.shown_frame(layer) + 1);
  ImGui::SameLine();
  Param frame = LayerParams(state, layer)["frame"];
  frame.info.unit = fmt::format("(frames 0 to {})", volume.header().frames - 1);
  frame.get = [&] { return Value(state.shown_frame(layer)); };
  frame.set = [&](const Value& value) {
    show_frame(state, std::min(std::get<int>(value), volume.frames_loaded() - 1));
  };
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  param_field(frame);

  const std::vector<double> values = time_course(volume, state.scene().crosshair);
  time_course_plot(state, layer, values);
  if (volume.frames_loaded() < volume.header().frames) {
    text(fmt::format("{} of {} frames have been read.", volume.frames_loaded(), volume.header().frames),
         colors::muted);
  }
  param_widget(bind_value(
      state.playback.frames_per_second, Playback().frames_per_second,
      {.name = "speed", .help = "Frames a second while the series plays.", .unit = "fps", .range = {1, 60}}));
  if (button("Copy time course", "Copies the values at the crosshair, one frame a line.", -1)) {
    ImGui::SetClipboardText(fmt::format("{}\n", fmt::join(values, "\n")).c_str());
  }
}

}  // namespace vf::volume_ui
