#include "volume/layer.hpp"

#include <nifti1.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "volume/directions.hpp"
#include "volume/layer_labels.hpp"
#include "volume/statistics.hpp"

namespace vf {
namespace {

constexpr Range positive_values{DBL_MIN, DBL_MAX};
constexpr Range negative_values{-DBL_MAX, -DBL_MIN};

/// To a few significant digits, as a person would type it.
double rounded(double value, int digits) {
  return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

double peak_magnitude(const Statistics& statistics) {
  return std::max(statistics.range.max, -statistics.range.min);
}

double least_magnitude(const Statistics& statistics) {
  double least = peak_magnitude(statistics);
  for (const auto& level : statistics.levels) {
    if (level.value != 0) least = std::min(least, std::abs(level.value));
  }
  return least;
}

/// Air near -1000 and soft tissue near 0, and no tail below the air as a signed map would have.
bool looks_like_ct(const Statistics& statistics) {
  const size_t air = statistics.count({-1100, -800});
  return air > statistics.finite_count / 50 && air > statistics.count({-700, -400}) &&
         statistics.count({-150, 150}) > statistics.finite_count / 100;
}

bool looks_like_statistic(const Volume& volume, bool overlay) {
  const FileDetails& file = volume.header().file;
  const Statistics& statistics = *volume.statistics();
  // Small p-values are the interesting ones, which thresholds on magnitude would hide.
  if (file.intent_code == NIFTI_INTENT_PVAL) return false;
  if (file.intent_code >= NIFTI_FIRST_STATCODE && file.intent_code <= NIFTI_LAST_STATCODE) return true;
  if (file.description.starts_with("SPM{")) return true;
  const double peak = peak_magnitude(statistics);
  if (file.intent_code != 0 || statistics.whole_numbers || peak > 60) return false;
  const size_t above = statistics.count(positive_values);
  const size_t below = statistics.count(negative_values);
  const bool two_sided = std::min(above, below) > (above + below) / 20;
  const bool thresholded = least_magnitude(statistics) > 1.5;
  if (overlay) return two_sided || thresholded;
  if (peak <= 3 || volume.header().frames > 1) return false;
  // A map is masked, with zeros or with NaN.
  const size_t voxels = volume.header().frame_voxels();
  return (two_sided && above + below < voxels) || (thresholded && above + below < voxels / 10);
}

bool looks_like_labels(const Volume& volume, const fs::path& path, bool overlay) {
  const VolumeHeader& header = volume.header();
  const Statistics& statistics = *volume.statistics();
  if (!statistics.whole_numbers && statistics.range.max < 0.99) return false;
  if (header.file.intent_code == NIFTI_INTENT_LABEL || header.file.intent_code == NIFTI_INTENT_NEURONAME)
    return true;
  if (header.frames > 1 || header.file.intent_code != 0 || statistics.range.min < -0.5) return false;
  if (!is_piecewise_constant(volume)) return false;
  // On its own, a volume of a few flat values is more likely a mask or a test object.
  return overlay || statistics.levels.size() > 12 || !own_label_table(volume, path).empty();
}

LayerKind automatic_kind(const Volume& volume, const fs::path& path, bool overlay) {
  if (is_color(volume.header().type)) return LayerKind::rgb;
  if (holds_unit_vectors(volume)) return LayerKind::directions;
  if (looks_like_statistic(volume, overlay)) return LayerKind::statistic;
  return looks_like_labels(volume, path, overlay) ? LayerKind::labels : LayerKind::scalar;
}

/// Otsu's threshold between background and object, as a position in the window.
double background_edge(const Statistics& statistics, glm::dvec2 window) {
  constexpr int bins = 100;
  const std::vector<double> counts = statistics.histogram({window.x, window.y}, bins);
  glm::dvec2 all(0);  // The count, and the sum of positions.
  for (int bin = 0; bin < bins; ++bin) all += counts[bin] * glm::dvec2(1, bin);
  glm::dvec2 below(0);
  double best = 0;
  int edge = bins / 4;
  for (int bin = 0; bin < bins; ++bin) {
    below += counts[bin] * glm::dvec2(1, bin);
    const glm::dvec2 above = all - below;
    if (below.x == 0 || above.x == 0) continue;
    const double spread = below.x * above.x * std::pow(above.y / above.x - below.y / below.x, 2);
    if (spread > best) std::tie(best, edge) = std::pair(spread, bin + 1);
  }
  return static_cast<double>(edge) / bins;
}

void choose_transfer(Layer& layer, const Statistics& statistics, bool overlay) {
  if (looks_like_ct(statistics)) {
    apply_preset(layer, *std::ranges::find(transfer_presets(), "ct-gray", &ColorPreset::name));
    return;
  }
  layer.window = is_color(layer.volume->header().type) ? glm::dvec2(0, 255) : automatic_window(statistics);
  layer.transfer.colors = *find_color_map(overlay ? "inferno" : "gray");
  const double start = std::clamp(0.55 * background_edge(statistics, layer.window), 0.05, 0.5);
  layer.transfer.opacity = {{rounded(start, 2), 0}, {rounded(start + 0.3, 2), 0.6}, {1, 0.9}};
}

void choose_tails(Layer& layer, const Statistics& statistics) {
  const double peak = peak_magnitude(statistics) > 0 ? peak_magnitude(statistics) : 1;
  const double least = least_magnitude(statistics);
  // 3.1 and 2.3 are the z values of p = 0.001 and p = 0.01.
  double threshold = peak > 60 || peak <= 3 ? rounded(peak / 2, 2) : peak > 4.5 ? 3.1 : 2.3;
  if (least > 1.5 && peak <= 60) threshold = std::floor(least * 10) / 10;  // It is thresholded already.
  const double maximum = std::max(rounded(peak, 2), rounded(threshold * 1.2, 2));
  layer.positive = {true, threshold, maximum, *find_color_map("red-yellow")};
  layer.negative = {statistics.range.min < 0, threshold, maximum, *find_color_map("blue-lightblue")};
}

}  // namespace

double opacity_at(const Transfer& transfer, double position) {
  const std::vector<glm::dvec2>& points = transfer.opacity;
  if (points.empty()) return 0;
  const auto after = std::ranges::upper_bound(points, position, {}, [](glm::dvec2 point) { return point.x; });
  if (after == points.begin()) return after->y;
  const glm::dvec2 before = *std::prev(after);
  if (after == points.end()) return before.y;
  return std::lerp(before.y, after->y, (position - before.x) / (after->x - before.x));
}

glm::dvec2 automatic_window(const Statistics& statistics, double top_percentile) {
  const Range all = statistics.range;
  if (all.min == all.max) return all.min == 0 ? glm::dvec2(0, 1) : all.min - glm::dvec2(std::abs(all.min), 0);
  double low = statistics.percentile(0.005, all);
  if (low >= statistics.levels.back().value) return {all.min, all.max};
  double high = statistics.percentile(top_percentile, {std::nextafter(low, DBL_MAX), all.max});
  if (low < 0 && -low < 0.05 * high) low = 0;  // Ringing from resampling.
  if (high - low < 0.01 * std::abs(high)) return {all.min, all.max};
  if (!statistics.whole_numbers) return {rounded(low, 4), rounded(high, 4)};
  return {low, high};
}

void apply_preset(Layer& layer, const ColorPreset& preset) {
  if (preset.colors.stops.empty()) throw Error("{} is a label table, not a colour map.", preset.name);
  layer.kind = LayerKind::scalar;
  layer.transfer.colors = {color_map_name(preset.colors), preset.colors.stops};
  if (preset.opacity.empty()) return;
  layer.transfer.opacity = preset.opacity;
  layer.transfer.gradient_opacity = preset.gradient_opacity;
  layer.window =
      preset.window ? *preset.window : automatic_window(*layer.volume->statistics(), preset.top_percentile);
}

void set_layer_kind(Layer& layer, LayerKind kind) {
  if (kind == LayerKind::rgb && !is_color(layer.volume->header().type)) {
    throw Error("The volume holds {} values, not colours.", voxel_type_name(layer.volume->header().type));
  }
  if (kind == LayerKind::directions && !can_be_directions(layer.volume->header()))
    throw Error("Directions need a volume with three frames of real numbers.");
  if (kind == LayerKind::labels && layer.labels.empty()) {
    std::map<int, Label> labels = find_labels(*layer.volume);
    const LabelTable table = own_label_table(*layer.volume, layer.path);
    layer.labels = std::move(labels);
    apply_label_table(layer, table);
    if (layer.automatic) {
      Layer automatic = *layer.automatic;
      automatic.labels = layer.labels;
      layer.automatic = std::make_shared<const Layer>(std::move(automatic));
    }
  }
  layer.kind = kind;
}

Layer make_layer(std::shared_ptr<const Volume> volume, const fs::path& path, bool overlay) {
  Layer layer{.path = path, .volume = std::move(volume)};
  const auto statistics = layer.volume->statistics();
  choose_transfer(layer, *statistics, overlay);
  choose_tails(layer, *statistics);
  try {
    set_layer_kind(layer, automatic_kind(*layer.volume, path, overlay));
  } catch (const NotLabels&) {
    layer.kind = LayerKind::scalar;
  }
  layer.color_bar = layer.kind == LayerKind::statistic;
  if (overlay && layer.kind != LayerKind::statistic && layer.kind != LayerKind::directions)
    layer.opacity = 0.6;
  layer.automatic = std::make_shared<const Layer>(layer);
  return layer;
}

}  // namespace vf
