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

glm::ivec2 image_group(const Device& device) {
  return device.is_cpu ? glm::ivec2(64, 4)
                       : glm::ivec2(32, std::clamp<size_t>(device.max_work_group / 32, 1, 8));
}

}  // namespace

template <class... Args>
void Developer::run_over(const std::string& kernel, glm::ivec2 size, const Args&... args) {
  program_.run(kernel, size, image_group(context_.device()), size, args...);
}

void Developer::build() {
  if (program_.update({.name = "flame tone",
                       .files = {"flame/density.cl", "flame/tone.cl"},
                       .options = "-cl-mad-enable -cl-denorms-are-zero"})) {
    forget();
  }
}

const cl::Buffer& Developer::estimate_density(const FlameHistogram& histogram, const FilterInputs& inputs) {
  const Sampling& sampling = inputs.sampling;
  const CellGrid& grid = histogram.grid;
  const int samples = grid.supersample;
  const int depth = pyramid_depth(sampling.estimator_radius, samples);
  levels_.resize(depth + 1);
  for (int i = 0; i <= depth; ++i) {
    const size_t cells = grid.cells() >> (2 * i);
    context_.reserve(levels_[i].light, 16 * cells);
    context_.reserve(levels_[i].variance, 4 * cells);
    context_.reserve(levels_[i].spread, 16 * cells);
  }
  const Level& finest = levels_[0];
  const cl::Buffer& hits = finest.spread;  // Free until the last pass.
  run_over("log_density", grid.size, histogram.words, histogram.carries, histogram.planes,
           static_cast<float>(1 / histogram.weight), static_cast<float>(inputs.exposure),
           static_cast<float>(inputs.glow), finest.light, hits);
  if (sampling.estimator_radius <= 0) return finest.light;

  const int reach = samples / 2;
  const double narrowest = std::min(sampling.estimator_minimum, sampling.estimator_radius);
  run_over("choose_widths", grid.size, hits, reach,
           static_cast<float>(std::pow(samples / (2.0 * reach + 1), 2)),
           static_cast<float>(estimator_width(sampling.estimator_radius, samples)),
           static_cast<float>(estimator_width(narrowest, samples)),
           static_cast<float>(std::max(sampling.estimator_curve, 0.0)), finest.variance);
  for (int i = 1; i <= depth; ++i) {
    run_over("move_down", grid.size >> i, levels_[i - 1].light, levels_[i - 1].variance, levels_[i].light,
             levels_[i].variance);
  }
  for (int i = depth; i >= 0; --i) {
    const Level& level = levels_[i];
    const int is_coarsest = i == depth;
    run_over("weigh_taps", grid.size >> i, level.light, level.variance, is_coarsest);
    run_over("spread_up", grid.size >> i, level.light, level.variance,
             is_coarsest ? level.light : levels_[i + 1].spread, is_coarsest, level.spread);
  }
  return finest.spread;
}

void Developer::filter(const cl::Buffer& light, const CellGrid& grid, const FilterInputs& inputs) {
  const int samples = grid.supersample;
  const std::vector<float> taps = filter_taps(inputs.sampling, samples);
  const int count = static_cast<int>(taps.size());
  context_.refill(taps_, taps);
  const glm::ivec2 size = inputs.region.size;
  const glm::ivec2 first = inputs.region.origin * samples - (count - samples) / 2 - grid.origin;
  const int width = (size.x - 1) * samples + count;
  context_.reserve(columns_, size_t{16} * width * size.y);
  context_.reserve(filtered_, size_t{16} * size.x * size.y);
  run_over("filter_axis", {width, size.y}, light, cl_long{first.y} * grid.size.x + first.x,
           glm::ivec2(1, samples * grid.size.x), grid.size.x, taps_, count, columns_);
  run_over("filter_axis", size, columns_, cl_long{0}, glm::ivec2(samples, width), 1, taps_, count, filtered_);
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
    filter(estimate_density(histogram, inputs), histogram.grid, inputs);
    filtered_from_ = inputs;
  }
  program_.run("tone_map", target.size, image_group(context_.device()), target, filtered_,
               tone_numbers(flame.tone, view.transparent), curves_);
}

}  // namespace vf
