#include "volume/significance.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "nifti/samples.hpp"

namespace vf::test {
namespace {

Layer tested_map(const std::vector<float>& values, FileDetails file = {}) {
  Layer layer = make_layer(
      volume_of({.size = {values.size(), 1, 1}, .type = VoxelType::float32, .file = std::move(file)}, values),
      {}, true);
  layer.kind = LayerKind::statistic;
  layer.negative.shown = true;
  return layer;
}

double threshold_for(Layer layer, Significance significance) {
  retest(layer, [&](Layer& changed) { changed.significance = significance; });
  EXPECT_EQ(layer.positive.threshold, layer.negative.threshold);
  return layer.positive.threshold;
}

// The expected values are those of scipy.stats.
TEST(Thresholds, MatchTheTablesOfZAndT) {
  const std::vector<float> values{0.5F, -0.2F, 0, NAN, 4, 1, 0};
  Layer z = tested_map(values);
  EXPECT_NEAR(threshold_for(z, {ThresholdBy::uncorrected, 0.05}), 1.959964, 1e-6);
  EXPECT_NEAR(threshold_for(z, {ThresholdBy::bonferroni, 0.05}), 2.497705, 1e-6) << "four voxels are tested";
  EXPECT_NEAR(threshold_for(z, {ThresholdBy::uncorrected, 0.05, 10}), 2.228139, 1e-5);
  z.negative.shown = false;
  EXPECT_NEAR(threshold_for(z, {ThresholdBy::uncorrected, 0.001}), 3.090232, 1e-6);
  EXPECT_NEAR(threshold_for(z, {ThresholdBy::uncorrected, 1e-9}), 5.997807, 1e-6);
  for (const FileDetails& file : {FileDetails{.intent_code = NIFTI_INTENT_TTEST, .intent_parameter = 10},
                                  FileDetails{.description = "SPM{T_[10.0]} - contrast 1: faces"}}) {
    EXPECT_NEAR(threshold_for(tested_map(values, file), {ThresholdBy::uncorrected, 0.05}), 2.228139, 1e-5);
  }
}

TEST(Thresholds, PassWhatBenjaminiAndHochbergPass) {
  EXPECT_TRUE(rc::check([] {
    std::vector<float> values{0.5F};
    for (const int step :
         *rc::gen::container<std::vector<int>>(rc::gen::resize(100, rc::gen::inRange(-400, 400))))
      values.push_back(static_cast<float>(step) / 100 + 0.003F);
    Layer layer = tested_map(values);
    layer.negative.shown = *rc::gen::arbitrary<bool>();
    const auto p_of = [&](double z) {
      return layer.negative.shown ? std::erfc(std::abs(z) / std::numbers::sqrt2)
                                  : std::erfc(z / std::numbers::sqrt2) / 2;
    };
    std::ranges::sort(values, {}, p_of);
    ptrdiff_t expected = 0;
    for (ptrdiff_t rank = 1; rank <= std::ssize(values); ++rank) {
      if (p_of(values[rank - 1]) <= 0.05 * rank / values.size()) expected = rank;
    }
    retest(layer, [](Layer& changed) { changed.significance.method = ThresholdBy::fdr; });
    RC_ASSERT(std::ranges::count_if(values, [&](float z) { return layer.passes_threshold(z); }) == expected);
  }));
}

TEST(Thresholds, AreRefusedWhereTheyWouldBeAGuess) {
  const auto error = [](const Layer& layer) {
    return error_of([&] { threshold_for(layer, {ThresholdBy::fdr}); });
  };
  EXPECT_THAT(error(tested_map({0, 3.2F, 5})), testing::HasSubstr("thresholded already"));
  EXPECT_THAT(error(tested_map({0.1F, 5}, {.intent_code = NIFTI_INTENT_TTEST})),
              testing::HasSubstr("degrees"));
  EXPECT_THAT(error(tested_map({0.1F, 5}, {.description = "SPM{F_[2.0,9.0]}"})),
              testing::HasSubstr("Only z and t"));
}

}  // namespace
}  // namespace vf::test
