#include <rapidcheck.h>

#include <numeric>

#include "nifti/samples.hpp"
#include "volume/clusters.hpp"
#include "volume/layer_labels.hpp"
#include "volume/regions.hpp"
#include "volume/statistics.hpp"

namespace vf::test {
namespace {

TEST(Statistics, CountEveryStoredValueExactly) {
  EXPECT_TRUE(rc::check([] {
    const auto values = *rc::gen::nonEmpty<std::vector<int16_t>>();
    const VolumeHeader header{
        .size = {values.size(), 1, 1}, .type = VoxelType::int16, .slope = -2, .intercept = 3};
    std::map<double, size_t> expected;
    for (const int16_t value : values) ++expected[3 - 2.0 * value];
    const auto statistics = volume_of(header, values)->statistics();
    std::map<double, size_t> counted;
    for (const auto& level : statistics->levels) counted[level.value] = level.count;
    RC_ASSERT(counted == expected);
    RC_ASSERT(statistics->range.min == expected.begin()->first);
    RC_ASSERT(statistics->range.max == expected.rbegin()->first);
  }));
}

TEST(Statistics, LeaveOutWhatIsNotFiniteAndSurviveAnOutlier) {
  std::vector<float> values(1000);
  std::iota(values.begin(), values.end(), 0.5F);
  values.insert(values.end(), {NAN, NAN, INFINITY, 1e30F});
  const auto statistics = float_volume({1004, 1, 1}, values)->statistics();
  EXPECT_EQ(statistics->nan_count, 2);
  EXPECT_EQ(statistics->finite_count, 1001);
  EXPECT_EQ(statistics->range, (Range{0.5, 1e30F}));
  EXPECT_FALSE(statistics->whole_numbers);
  EXPECT_THAT(statistics->histogram({0, 1000}, 4), testing::Each(250));
  EXPECT_NEAR(automatic_window(*statistics).x, 5, 1);
  EXPECT_NEAR(automatic_window(*statistics).y, 995, 2);
}

TEST(Statistics, OfALargeFrameAddUpAcrossThreads) {
  std::vector<uint8_t> values(size_t{9} << 20);
  values.front() = values[values.size() / 2] = values.back() = 9;
  const auto statistics = volume_of({.size = {1024, 1024, 9}}, values)->statistics();
  EXPECT_EQ(statistics->count({9, 9}), 3);
  EXPECT_EQ(statistics->count({0, 0}), values.size() - 3);
}

TEST(Clusters, JoinByCornersKeepSignsApartAndIgnoreNan) {
  // clang-format off
  Layer layer = make_layer(float_volume({5, 2, 2}, {4,   0, 0, 0,  9,
                                                    NAN, 0, 0, 0,  0,

                                                    0,   0, 0, -5, 0,
                                                    0,   6, 0, -7, 2}), {}, true);
  // clang-format on
  layer.kind = LayerKind::statistic;
  layer.positive = layer.negative = {.threshold = 4};
  const auto summary = [&] {
    std::vector<std::pair<double, size_t>> found;
    for (const Cluster& cluster : find_clusters(layer))
      found.emplace_back(cluster.peak_value, cluster.voxels);
    return found;
  };
  using testing::Pair;
  EXPECT_THAT(summary(), testing::ElementsAre(Pair(9, 1), Pair(-7, 2), Pair(6, 2)));
  EXPECT_EQ(find_clusters(layer)[1].peak, glm::ivec3(3, 1, 1));
  EXPECT_TRUE(cluster_mask(layer).empty());
  layer.min_cluster = 2;
  std::vector<uint8_t> mask(20, 1);
  mask[4] = 0;
  EXPECT_EQ(cluster_mask(layer), mask);
  layer.negative.shown = false;
  EXPECT_THAT(summary(), testing::ElementsAre(Pair(6, 2)));
}

TEST(Clusters, JoinAsTheConnectivityAsks) {
  // In a row: two voxels that share a face, a third on an edge, and a fourth on a corner.
  std::vector<float> values(16);
  values[0] = values[1] = values[6] = values[11] = 5;
  Layer layer = make_layer(float_volume({4, 2, 2}, values), {}, true);
  layer.positive.threshold = 4;
  for (const auto& [connectivity, largest] :
       {std::pair(Connectivity::faces, 2), {Connectivity::edges, 3}, {Connectivity::corners, 4}}) {
    layer.connectivity = connectivity;
    EXPECT_EQ(find_clusters(layer).at(0).voxels, largest);
  }
}

TEST(Clusters, PeakInTheMiddleOfAPlateau) {
  Layer layer = make_layer(float_volume({6, 1, 1}, {8, 8, 8, 5, 0, 0}), {}, true);
  layer.positive.threshold = 4;
  EXPECT_EQ(find_clusters(layer).at(0).peak, glm::ivec3(1, 0, 0));
}

TEST(Places, HaveTheDecimalsThatTheVoxelsNeed) {
  VolumeHeader grid;
  EXPECT_EQ(place_text({-0.2, 38.6, -7}, grid, 0), "0, 39, -7");
  grid.voxel_to_world[1] *= 0.025;
  EXPECT_EQ(place_text({-0.2, 0.43, -7}, grid, 1), "-0.20, 0.43, -7.00");
}

TEST(Labels, HaveTheirCentreInsideThemselves) {
  Layer layer = make_layer(float_volume({7, 1, 1}, {14175, 14175, 0, 3, 14176, 14175, 14175}), {}, true);
  set_layer_kind(layer, LayerKind::labels);
  EXPECT_THAT(layer.labels, testing::ElementsAre(testing::Key(3), testing::Key(14175), testing::Key(14176)));
  EXPECT_EQ(label_centre(layer, 14175), glm::ivec3(1, 0, 0));
  EXPECT_EQ(label_centre(layer, 4), std::nullopt);
}

}  // namespace
}  // namespace vf::test
