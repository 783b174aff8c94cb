#include "flame/render/developer.hpp"

#include <algorithm>
#include <cmath>

#include "flame/framing.hpp"
#include "flame/render/filters.hpp"

namespace vf {
namespace {

/// Matches Tone in kernels/flame/tone.cl.
struct ToneNumbers {
  float gain, inverse_gamma, threshold, toe_slope, vibrancy, highlight_power;
  Color background, color_gain;
  float coverage;
  int fades_twice, transparent, has_curves;
};

constexpr int curve_steps = 1024;

ToneNumbers tone_numbers(const Tone& tone, bool transparent) {
  const double inverse_gamma = 1 / std::max(tone.gamma, 1e-3);
  const double threshold = std::max(tone.gamma_threshold, 0.0);
  return {.gain = static_cast<float>(tone.contrast * tone.brightness * 268 / 256),
          .inverse_gamma = static_cast<float>(inverse_gamma),
          .threshold = static_cast<float>(threshold),
          .toe_slope = static_cast<float>(threshold > 0 ? std::pow(threshold, inverse_gamma - 1) : 0),
          .vibrancy = static_cast<float>(tone.vibrancy),
          .highlight_power = static_cast<float>(tone.highlight_power),
          .background = tone.background,
          .color_gain = Color(tone.balance / tone.white_level),
          .coverage = static_cast<float>(1 - std::atan(3 * (tone.see_through - 1)) / 1.25),
          .fades_twice = tone.fades_twice,
          .transparent = transparent,
          .has_curves = std::ranges::any_of(tone.curves, [](const ToneCurve& c) { return !c.empty(); })};
}

/// From a cell's hits to flam3's density: the share of all iterations in a unit of the plane's area.
double exposure_of(const FlameHistogram& histogram, const Flame& flame, glm::ivec2 picture) {
  const double cells_per_unit = pixels_per_unit(flame, picture) * histogram.grid.supersample;
  const double iterations = std::max(histogram.iterations - histogram.bad_points, 1.0);
  return cells_per_unit * cells_per_unit / (std::max(flame.tone.contrast, 1e-9) * iterations);
}

/// What is added to a cell's logarithm, before it is divided by one more than the cell's hits. With
/// supersampling JWildfire takes that many times the samples and the contrast, and adds up a pixel's cells.
double glow_of(const FlameHistogram& histogram, const Flame& flame, glm::ivec2 picture) {
  const Tone& tone = flame.tone;
  const double gain = tone_numbers(tone, false).gain;
  if (tone.low_density_brightness == 0 || gain <= 0) return 0;
  const double quality = std::max(histogram.iterations / picture.x / picture.y, 1.0);
  return tone.low_density_brightness * std::pow(histogram.grid.supersample, 3) /
         (tone.contrast * quality * gain);
}

}  // namespace

template <class... Args>
void Developer::run_over(const std::string& kernel, glm::ivec2 size, const Args&... args) {
  program_.run(kernel, size, image_group(context_.device()), size, args...);
}

void Developer::build() {
  if (program_.update({.name = "flame tone",
                       .files = {"flame/density.cl", "flame/filter.cl", "flame/tone.cl"},
                       .options = "-cl-mad-enable -cl-denorms-are-zero"})) {
    forget();
  }
}

void Developer::reserve_levels(const CellGrid& grid, int finest_rows, int depth) {
  levels_.resize(depth + 1);
  for (int i = 0; i <= depth; ++i) {
    const size_t cells = i == 0 ? static_cast<size_t>(grid.size.x) * finest_rows : grid.cells() >> (2 * i);
    context_.reserve(levels_[i].light, sizeof(cl_float4) * cells);
    context_.reserve(levels_[i].variance, sizeof(float) * cells);
    context_.reserve(levels_[i].spread, sizeof(cl_float4) * cells);
  }
}

void Developer::choose_widths(glm::ivec2 size, const Sampling& sampling, int supersample) {
  const int reach = supersample / 2;
  const double narrowest = std::min(sampling.estimator_minimum, sampling.estimator_radius);
  run_over("choose_widths", size, levels_[0].spread, reach,
           static_cast<float>(std::pow(supersample / (2.0 * reach + 1), 2)),
           static_cast<float>(estimator_width(sampling.estimator_radius, supersample)),
           static_cast<float>(estimator_width(narrowest, supersample)),
           static_cast<float>(std::max(sampling.estimator_curve, 0.0)), levels_[0].variance);
}

void Developer::spread_level(int level, glm::ivec2 size) {
  const Level& own = levels_[level];
  const int is_coarsest = level + 1 == std::ssize(levels_);
  const int adds_coarse = level > 0 && !is_coarsest;
  run_over("weigh_taps", size, own.light, own.variance, is_coarsest);
  run_over("spread_up", size, own.light, own.variance, adds_coarse ? levels_[level + 1].spread : own.light,
           adds_coarse, own.spread);
}

void Developer::filter_band(const FlameHistogram& histogram, const FilterInputs& inputs, Rows band,
                            Rows held) {
  const CellGrid& grid = histogram.grid;
  const glm::ivec2 size(grid.size.x, held.count());
  const Level& finest = levels_[0];
  // Until the light is spread, that buffer holds the hits.
  run_over("log_density", size, histogram.words, histogram.carries, histogram.planes, held.first * size.x,
           static_cast<int>(grid.cells()), static_cast<float>(1 / histogram.weight),
           static_cast<float>(inputs.exposure), static_cast<float>(inputs.glow), finest.light, finest.spread);
  if (inputs.sampling.estimator_radius <= 0) return filter_.set(band, finest.light, held.first);

  choose_widths(size, inputs.sampling, grid.supersample);
  if (levels_.size() > 1) {
    run_over("move_down", {size.x / 2, band.count() / 2}, finest.light, finest.variance, held.count(),
             band.first - held.first, band.first / 2, levels_[1].light, levels_[1].variance);
  }
  spread_level(0, size);
  filter_.set(band, finest.spread, held.first);
}

void Developer::filter(const FlameHistogram& histogram, const FilterInputs& inputs) {
  const CellGrid& grid = histogram.grid;
  const int depth = pyramid_depth(inputs.sampling.estimator_radius, grid.supersample);
  // Around a band lie the rows whose hits are counted and that spread into it, and below it the filter's.
  const int above = grid.supersample / 2 + 2;
  const int below = above + static_cast<int>(filter_taps(inputs.sampling, grid.supersample).size());
  const int rows = band_rows(context_.device(), grid, above + below);
  reserve_levels(grid, std::min(rows + above + below, grid.size.y), depth);
  filter_.begin(inputs.sampling, grid, inputs.region, rows);

  std::vector<Rows> bands;
  for (int first = 0; first < grid.size.y; first += rows)
    bands.push_back({first, std::min(first + rows, grid.size.y)});
  for (const Rows band : bands) {
    filter_band(histogram, inputs, band,
                {std::max(band.first - above, 0), std::min(band.end + below, grid.size.y)});
  }
  if (depth == 0) return;

  for (int i = 2; i <= depth; ++i) {
    run_over("move_down", grid.size >> i, levels_[i - 1].light, levels_[i - 1].variance,
             grid.size.y >> (i - 1), 0, 0, levels_[i].light, levels_[i].variance);
  }
  for (int i = depth; i >= 1; --i) spread_level(i, grid.size >> i);
  for (const Rows band : bands) filter_.add_halved(band, levels_[1].spread);
}

void Developer::load_curves(const Tone& tone) {
  if (loaded_curves_ == tone.curves) return;
  std::vector<float> table;
  for (int channel = 1; channel <= 3; ++channel) {
    for (int step = 0; step <= curve_steps; ++step) {
      table.push_back(
          curve_value(tone.curves[channel], curve_value(tone.curves[0], 1.0 * step / curve_steps)));
    }
  }
  context_.refill(curves_, table);
  loaded_curves_ = tone.curves;
}

void Developer::develop(const FlameHistogram& histogram, const Flame& flame, const View& view,
                        const Target& target) {
  const FilterInputs inputs{drawn_sampling(flame), exposure_of(histogram, flame, view.size),
                            glow_of(histogram, flame, view.size), view.region()};
  load_curves(flame.tone);
  if (filtered_from_ != inputs) {
    forget();  // In case memory runs out halfway.
    filter(histogram, inputs);
    filtered_from_ = inputs;
  }
  program_.run("tone_map", target.size, image_group(context_.device()), target, filter_.pixels(),
               tone_numbers(flame.tone, view.transparent), curves_);
}

}  // namespace vf
