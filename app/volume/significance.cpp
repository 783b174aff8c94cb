#include "volume/significance.hpp"

#include <nifti1.h>
extern "C" {
#include <nifticdf.h>
}

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/error.hpp"
#include "core/text.hpp"
#include "volume/statistics.hpp"

namespace vf {
namespace {

/// SPM describes a t map as "SPM{T_[23.0]} - contrast 1: ...".
constexpr std::string_view spm_t_mark = "SPM{T_[";

/// 0 if the file gives none.
double own_degrees_of_freedom(const FileDetails& file) {
  if (file.intent_code == NIFTI_INTENT_TTEST && file.intent_parameter > 0) return file.intent_parameter;
  if (!file.description.starts_with(spm_t_mark)) return 0;
  const std::string_view rest = std::string_view(file.description).substr(spm_t_mark.size());
  return std::max(parse_number(rest.substr(0, rest.find(']'))).value_or(0), 0.0);
}

/// 0 stands for z.
double degrees_of_freedom(const Layer& layer) {
  const double given = layer.significance.degrees_of_freedom;
  return given > 0 ? given : own_degrees_of_freedom(layer.volume->header().file);
}

void check_distribution(const Layer& layer) {
  const FileDetails& file = layer.volume->header().file;
  const bool other_intent = file.intent_code >= NIFTI_FIRST_STATCODE &&
                            file.intent_code <= NIFTI_LAST_STATCODE &&
                            file.intent_code != NIFTI_INTENT_TTEST && file.intent_code != NIFTI_INTENT_ZSCORE;
  if (other_intent || file.description.starts_with("SPM{F")) {
    throw Error("Only z and t maps can be thresholded by p, and this one is marked as \"{}\".",
                other_intent ? file.intent : "F-statistic");
  }
  if (lacks_degrees_of_freedom(file) && layer.significance.degrees_of_freedom == 0)
    throw Error("This t map does not give its degrees of freedom. Set degrees_of_freedom first.");
}

bool is_two_sided(const Layer& layer) { return layer.positive.shown && layer.negative.shown; }

/// Zeros and NaN lie outside the mask.
size_t tested_voxels(const Statistics& statistics) {
  return statistics.finite_count - statistics.count({0, 0});
}

/// The magnitude that has this p-value.
double critical_value(const Layer& layer, double p) {
  static std::mutex library;  // It keeps its working in static variables.
  const std::scoped_lock lock(library);
  const double freedom = degrees_of_freedom(layer);
  const int code = freedom > 0 ? NIFTI_INTENT_TTEST : NIFTI_INTENT_ZSCORE;
  // Both distributions are symmetric, and the lower tail keeps the digits of a small p.
  return std::max(-nifti_cdf2stat(is_two_sided(layer) ? p / 2 : p, code, freedom, 0, 0), 0.0);
}

/// Of the shown tails' values from `least` up, largest first.
std::vector<double> magnitudes_from(const Layer& layer, double least) {
  std::vector<double> magnitudes;
  for_each_run(
      *layer.volume, layer.frame, 0, layer.volume->header().frame_voxels(),
      [&](std::span<const double> values) {
        for (const double value : values) {
          if (value != 0 && std::isfinite(value) && layer.tail_of(value).shown && std::abs(value) >= least)
            magnitudes.push_back(std::abs(value));
        }
      });
  std::ranges::sort(magnitudes, std::greater());
  return magnitudes;
}

/// Benjamini and Hochberg (1995): the largest k for which k voxels have a p-value of at most q k / tests. No
/// rank between a failed k and the number that pass at k can succeed, so the search jumps there.
double fdr_threshold(const Layer& layer, double q, double tests) {
  const std::vector<double> magnitudes = magnitudes_from(layer, critical_value(layer, q));
  for (size_t rank = std::max<size_t>(magnitudes.size(), 1);;) {
    const double threshold = critical_value(layer, q * static_cast<double>(rank) / tests);
    const size_t passing =
        std::ranges::upper_bound(magnitudes, threshold, std::greater()) - magnitudes.begin();
    if (passing >= rank || rank == 1) return threshold;
    rank = std::max<size_t>(passing, 1);
  }
}

double significant_magnitude(const Layer& layer) {
  const ThresholdBy method = layer.significance.method;
  const double p = layer.significance.p;
  if (method == ThresholdBy::uncorrected) return critical_value(layer, p);
  const auto statistics = layer.volume->statistics(layer.frame);
  const size_t tested = tested_voxels(*statistics);
  if (tested > 0 && statistics->count({-1, 1}) == statistics->count({0, 0}))
    throw Error("This map is thresholded already, so the number of voxels that were tested is unknown.");
  const auto tests = static_cast<double>(std::max<size_t>(tested, 1));
  return method == ThresholdBy::fdr ? fdr_threshold(layer, p, tests) : critical_value(layer, p / tests);
}

}  // namespace

void retest(Layer& layer, const std::function<void(Layer&)>& change) {
  Layer changed = layer;
  change(changed);
  if (changed.significance.method != ThresholdBy::value) {
    check_distribution(changed);
    changed.positive.threshold = changed.negative.threshold = significant_magnitude(changed);
  }
  layer = std::move(changed);
}

void set_frame(Layer& layer, int frame) {
  if (frame != layer.frame) retest(layer, [=](Layer& changed) { changed.frame = frame; });
}

bool lacks_degrees_of_freedom(const FileDetails& file) {
  const bool is_t = file.intent_code == NIFTI_INTENT_TTEST || file.description.starts_with("SPM{T");
  return is_t && own_degrees_of_freedom(file) == 0;
}

std::string significance_text(const Layer& layer) {
  const double freedom = degrees_of_freedom(layer);
  std::string text = is_two_sided(layer) ? "Two-sided " : "One-sided ";
  text += freedom > 0 ? fmt::format("t({:.4g})", freedom) : "z";
  if (layer.significance.method == ThresholdBy::uncorrected) return text + ".";
  return fmt::format("{}, over {} voxels.", text, tested_voxels(*layer.volume->statistics(layer.frame)));
}

}  // namespace vf
