#include "ui/volume/histogram_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/widgets.hpp"
#include "volume/statistics.hpp"

namespace vf::volume_ui {
namespace {

constexpr ImU32 bar_color = IM_COL32(58, 76, 110, 255);

/// Larger frames take too long to count between two frames of the window; the first stands in for them.
constexpr size_t most_voxels_counted_live = size_t{2} << 20;

}  // namespace

HistogramPlot::HistogramPlot(const char* name, const Layer& layer, Range wanted, std::string_view help)
    : held_id_(ImGui::GetID("held handle")), range_(wanted) {
  ImGui::InvisibleButton(name, {std::max(ImGui::GetContentRegionAvail().x, px(60)), px(176)});
  explain(name, help);
  min_ = to_glm(ImGui::GetItemRectMin()) + px(6);
  max_ = to_glm(ImGui::GetItemRectMax()) - glm::vec2(px(6), px(30));
  publish_area(std::string(name) + " plot", min_, max_);

  ImGuiStorage& storage = *ImGui::GetStateStorage();
  float* low = storage.GetFloatRef(ImGui::GetID("plot low"));
  if (ImGui::IsItemActive()) range_.min = *low;
  *low = static_cast<float>(range_.min);
  float* span = storage.GetFloatRef(ImGui::GetID("plot span"));
  range_.max = range_.min + (ImGui::IsItemActive() ? *span : wanted.max - wanted.min);
  *span = static_cast<float>(range_.max - range_.min);
  if (!ImGui::IsItemActive()) hold(-1);

  ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(min_ - px(6)), to_imgui(max_ + glm::vec2(px(6), 0)),
                                            colors::backdrop, px(4));
  draw_bars(layer);
}

float HistogramPlot::x_of(double value) const {
  const double along = range_.max > range_.min ? (value - range_.min) / (range_.max - range_.min) : 0;
  return std::lerp(min_.x, max_.x, static_cast<float>(std::clamp(along, 0.0, 1.0)));
}

double HistogramPlot::value_at(float x) const {
  const double pixel = (range_.max - range_.min) / (max_.x - min_.x);
  if (!(pixel > 0)) return range_.min;
  const double scale = std::pow(10, -std::floor(std::log10(pixel)));
  return std::round((range_.min + (x - min_.x) * pixel) * scale) / scale;
}

int HistogramPlot::held() const { return ImGui::GetStateStorage()->GetInt(held_id_, -1); }

void HistogramPlot::hold(int handle) const { ImGui::GetStateStorage()->SetInt(held_id_, handle); }

bool HistogramPlot::mouse_on_strip() const { return ImGui::GetIO().MousePos.y > max_.y + px(4); }

std::optional<size_t> HistogramPlot::handles(std::span<const double> values) const {
  const auto distance = [&](double value) { return std::abs(x_of(value) - ImGui::GetIO().MousePos.x); };
  if (ImGui::IsItemActivated() && held() < 0 && !values.empty()) {
    hold(static_cast<int>(std::ranges::min_element(values, {}, distance) - values.begin()));
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const UseFont font(Font::small);
  for (int i = 0; i < std::ssize(values); ++i) {
    const glm::vec2 tip(std::round(x_of(values[i])), max_.y + px(3));
    const ImU32 color = held() == i ? colors::accent : colors::text;
    list.AddLine({tip.x, min_.y}, {tip.x, max_.y}, with_alpha(color, 0.3F));
    list.AddTriangleFilled(to_imgui(tip), {tip.x + px(6), tip.y + px(10)}, {tip.x - px(6), tip.y + px(10)},
                           color);
    const std::string number = fmt::format("{:.5g}", values[i]);
    const float left = std::min(std::max(tip.x - text_width(number) / 2, min_.x - px(6)),
                                max_.x + px(6) - text_width(number));
    draw_fitted_text({left, tip.y + px(12)}, px(200), number, colors::muted);
  }
  return held() >= 0 && held() < std::ssize(values) ? std::optional<size_t>(held()) : std::nullopt;
}

void HistogramPlot::draw_bars(const Layer& layer) const {
  const Volume& volume = *layer.volume;
  const bool live =
      volume.header().frame_voxels() <= most_voxels_counted_live && layer.frame < volume.frames_loaded();
  const auto statistics = volume.statistics(live ? layer.frame : 0);
  // Bins narrower than the step between stored values would make a comb.
  const double step = voxel_bytes(volume.header().type) <= 2 ? std::abs(volume.header().slope)
                      : statistics->whole_numbers            ? 1
                                                             : 0;
  double width = (range_.max - range_.min) / ((max_.x - min_.x) / px(2));
  if (!(width > 0) || !std::isfinite(width)) return;
  double start = range_.min;
  if (step > 0) {
    width = std::ceil(width / step) * step;
    start = statistics->range.min + (std::floor((start - statistics->range.min) / step) - 0.5) * step;
  }
  const int bins = static_cast<int>(std::clamp(std::ceil((range_.max - start) / width), 1.0, 4096.0));
  const std::vector<double> counts = statistics->histogram({start, start + bins * width}, bins);
  // The background's bin would flatten all the others.
  std::vector<double> sorted = counts;
  std::ranges::sort(sorted, std::greater());
  const double tallest = std::max(sorted[std::min<size_t>(1, bins - 1)] * 1.15, 1.0);
  for (int bin = 0; bin < bins; ++bin) {
    const auto height = static_cast<float>(std::sqrt(std::min(counts[bin] / tallest, 1.0)));
    ImGui::GetWindowDrawList()->AddRectFilled({x_of(start + bin * width), std::lerp(max_.y, min_.y, height)},
                                              {x_of(start + (bin + 1) * width), max_.y}, bar_color);
  }
}

}  // namespace vf::volume_ui
