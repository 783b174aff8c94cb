#include <rapidcheck.h>

#include <algorithm>
#include <cfloat>
#include <numeric>

#include "nifti/samples.hpp"
#include "volume/statistics.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

void set_in_layer(Layer& layer, std::string_view name, std::string_view text) {
  ParamList list;
  add_layer_parameters(list, "", layer);
  const Param& param = find_param(list, name);
  param.set(parse_value(param, text));
}

/// What a scene file makes of the layer: every parameter's text, in order, on the layer as it was opened.
Layer through_text(Layer layer, Layer opened, std::string* all_text = nullptr) {
  ParamList list;
  add_layer_parameters(list, "", layer);
  for (const Param& param : list) {
    set_in_layer(opened, param.info.name, to_text(param.get()));
    if (all_text) *all_text += to_text(param.get());
  }
  return opened;
}

TEST(AutomaticLayer, KnowsEachKindOfFileInTheCorpus) {
  SKIP_WITHOUT_CORPUS();
  const std::map<std::string, LayerKind> not_scalar{{"zstat1", LayerKind::statistic},
                                                    {"tstat1", LayerKind::statistic},
                                                    {"image_10426", LayerKind::statistic},
                                                    {"narps-4965_9U7M-hypo1_unthresh", LayerKind::statistic},
                                                    {"PD25-subcortical-1mm", LayerKind::labels},
                                                    {"inia19-NeuroMaps", LayerKind::labels},
                                                    {"example_seg_fast", LayerKind::labels},
                                                    {"dti_V1", LayerKind::directions},
                                                    {"example_rgb", LayerKind::rgb},
                                                    {"rgb_3D", LayerKind::rgb},
                                                    {"rgba_4D", LayerKind::rgb}};
  for (const auto& entry : fs::recursive_directory_iterator(corpus() / "nifti")) {
    const std::string file = entry.path().filename().string();
    const std::string name = file.substr(0, file.find('.'));
    if (!is_volume_path(entry) || name == "row_major" || name == "not-nifti") continue;
    const Layer layer = open_layer(entry);
    EXPECT_EQ(layer.kind, not_scalar.contains(name) ? not_scalar.at(name) : LayerKind::scalar) << name;
    EXPECT_EQ(layer.window == glm::dvec2(-160, 240), name == "shear" || name == "example_ct_sm") << name;
    EXPECT_LT(layer.window.x, layer.window.y) << name;
  }
  EXPECT_EQ(label_name(open_layer(corpus() / "nifti/totalsegmentator/example_seg_fast.nii.gz"), 5), "liver");
}

TEST(AutomaticLayer, KnowsAtlasesFromScans) {
  for (const auto& entry : fs::directory_iterator(templates)) {
    const std::string name = entry.path().filename().string();
    if (!is_volume_path(entry)) continue;
    const bool scan = name.starts_with("ch2") || name.starts_with("inia19-t1");
    EXPECT_EQ(open_layer(entry, true).kind, scan ? LayerKind::scalar : LayerKind::labels) << name;
  }
}

TEST(AutomaticLayer, DoesNotDependOnStorageOrder) {
  SKIP_WITHOUT_CORPUS();
  const Layer first = open_layer(corpus() / "nifti/niftispace/RAS.nii.gz");
  for (const auto& entry : fs::directory_iterator(corpus() / "nifti/niftispace")) {
    const Layer layer = open_layer(entry);
    EXPECT_TRUE(layer.window == first.window && layer.transfer == first.transfer) << entry;
  }
}

TEST(AutomaticLayer, KeepsAllOfAMapThatIsThresholdedAlready) {
  const Layer layer = make_layer(float_volume({5, 1, 1}, {0, 2.57F, NAN, 7.9F, 0}), {}, true);
  EXPECT_EQ(layer.kind, LayerKind::statistic);
  EXPECT_EQ(layer.positive.threshold, 2.5);
  EXPECT_EQ(layer.positive.maximum, 7.9);
  EXPECT_FALSE(layer.negative.shown);
}

TEST(AutomaticLayer, KnowsAMapOnItsOwnByEitherKindOfMask) {
  for (const float outside : {0.0F, NAN})
    EXPECT_EQ(make_layer(float_volume({4, 1, 1}, {outside, -2.5F, 0.3F, 5}), {}, false).kind,
              LayerKind::statistic);
}

TEST(AutomaticLayer, TakesAtlasesUpToTheLimitAndOpensLargerOnesAsValues) {
  const auto atlas = [](int count, int first) {
    std::vector<int32_t> values(count);
    std::iota(values.begin(), values.end(), first);
    VolumeHeader header{.size = {count, 1, 1}, .type = VoxelType::int32};
    header.file.intent_code = NIFTI_INTENT_LABEL;
    return make_layer(volume_of(header, values), {}, true);
  };
  EXPECT_EQ(atlas(65536, 1).labels.size(), 65536);
  EXPECT_EQ(atlas(65537, 1'000'000).kind, LayerKind::scalar);
  EXPECT_TRUE(atlas(2, 614'454'276).labels.contains(614'454'277)) << "the Allen atlas has such numbers";
}

TEST(AutomaticLayer, KnowsAnAtlasThatWasScaledIntoShortIntegers) {
  // As nibabel stores the floats 0, 37 and 116.
  const VolumeHeader header{
      .size = {6, 1, 1}, .type = VoxelType::int16, .slope = 116.0 / 65535, .intercept = 58.000885};
  const Layer layer =
      make_layer(volume_of<int16_t>(header, {-11865, -11865, -11865, -32768, 32767, 32767}), {}, true);
  EXPECT_EQ(layer.kind, LayerKind::labels);
  EXPECT_THAT(layer.labels, testing::ElementsAre(testing::Key(37), testing::Key(116)));
  EXPECT_EQ(make_layer(float_volume({3, 1, 1}, {0, 1.25F, 1.25F}), {}, true).kind, LayerKind::scalar);
}

TEST(AutomaticLayer, TellsTheProbabilitiesOfThreeClassesFromDirections) {
  const auto kind_of = [](const std::vector<float>& frames) {
    return make_layer(volume_of({.size = {1, 1, 1}, .frames = 3, .type = VoxelType::float32}, frames), {},
                      false)
        .kind;
  };
  EXPECT_EQ(kind_of({0.998F, 0.001F, 0.001F}), LayerKind::scalar);
  EXPECT_EQ(kind_of({0.998F, -0.06F, 0.02F}), LayerKind::directions);
}

TEST(AutomaticLayer, HasAWindowForAnyValues) {
  std::vector<float> sparse(1000);
  sparse[0] = -0.5F;
  EXPECT_EQ(make_layer(float_volume({1000, 1, 1}, sparse), {}, false).window, glm::dvec2(-0.5, 0));
  const Layer huge =
      make_layer(volume_of<double>({.size = {2, 1, 1}, .type = VoxelType::float64}, {0, DBL_MAX}), {}, false);
  EXPECT_EQ(huge.positive.maximum, DBL_MAX);
}

TEST(AutomaticLayer, OpensDespiteANeighbourThatIsNoLabelTable) {
  const TempFolder folder;
  fs::copy_file(templates / "JHU-WhiteMatter-labels-2mm.nii.gz", folder / "atlas.nii.gz");
  folder.write("atlas.tsv", "onset\tduration\n1.5\t2\n");
  EXPECT_EQ(open_layer(folder / "atlas.nii.gz").labels.size(), 48);
}

TEST(Phantom, IsAnOrientedScalarVolume) {
  const Layer layer = phantom_layer();
  EXPECT_EQ(layer.kind, LayerKind::scalar);
  EXPECT_EQ(axis_codes(layer.volume->header().voxel_to_world), "RAS");
  EXPECT_GT(voxel_value(*layer.volume, *layer.volume->header().voxel_at({30, 0, 20})), 200);
  EXPECT_EQ(voxel_value(*layer.volume, {0, 0, 0}), 0);
}

TEST(LayerParameters, ReachAnAtlasAndNeverRepeatItsOwnTextOrAPath) {
  const Layer opened = open_layer(templates / "aal.nii.gz", true);
  ASSERT_EQ(opened.labels.size(), 116);
  EXPECT_EQ(opened.labels.at(37).name, "Hippocampus_L");
  Layer layer = opened;
  const auto shown = [&] {
    return std::ranges::count_if(layer.labels, [](const auto& entry) { return entry.second.shown; });
  };
  set_in_layer(layer, "hidden_labels", "3, 7-12");
  EXPECT_EQ(shown(), 109);
  set_in_layer(layer, "only_labels", "hippocampus*,1");
  EXPECT_EQ(shown(), 3);
  EXPECT_THAT(error_of([&] { set_in_layer(layer, "only_labels", "Insla_L"); }), HasSubstr("Insula_L"));
  EXPECT_EQ(shown(), 3);

  const TempFolder folder;
  set_in_layer(layer, "label_table", folder.write("patient.txt", "2 Motor strip 255 0 51 0\n").string());
  EXPECT_EQ(layer.labels.at(2), (Label{"Motor strip", {1, 0, 0.2F}, false}));
  layer.labels.at(37).color = {0.1F, 0.2F, 0.3F};
  std::string text;
  EXPECT_TRUE(through_text(layer, opened, &text) == layer);
  EXPECT_THAT(text, testing::Not(testing::AnyOf(HasSubstr("patient"), HasSubstr("Hippocampus"))));
}

TEST(LayerParameters, SelectALabelWhoseNameHoldsAComma) {
  Layer layer = make_layer(float_volume({3, 1, 1}, {1, 2, 3}), {}, true);
  set_in_layer(layer, "label_table", "1 #ff0000 Cingulate, anterior; 2 #00ff00 Insula");
  set_in_layer(layer, "only_labels", "cingulate, anterior; 3");
  EXPECT_TRUE(layer.labels.at(1).shown && !layer.labels.at(2).shown && layer.labels.at(3).shown);
}

TEST(LayerParameters, ApplyAPValueAfreshToAnotherSubject) {
  const auto subject = [](const std::vector<float>& values) {
    return make_layer(float_volume({values.size(), 1, 1}, values), {}, true);
  };
  Layer first = subject({-0.5F, 4});
  set_in_layer(first, "threshold_by", "bonferroni");
  EXPECT_NEAR(first.positive.threshold, 2.241403, 1e-6);
  EXPECT_NEAR(through_text(first, subject({-0.5F, 4, 1, 2})).positive.threshold, 2.497705, 1e-6);
  set_in_layer(first, "negative.shown", "false");
  EXPECT_NEAR(first.positive.threshold, 1.959964, 1e-6) << "the test is now one-sided";
  set_in_layer(first, "positive.threshold", "3");
  EXPECT_EQ(through_text(first, subject({-0.5F, 4, 1, 2})).positive.threshold, 3);
}

TEST(LayerParameters, CarryAnyTransferFunctionExactly) {
  const Layer opened = make_layer(float_volume({3, 1, 1}, {0, 0.5F, 9}), {}, false);
  EXPECT_TRUE(rc::check([&] {
    const auto fraction = [] { return *rc::gen::inRange(0, 1000) / 999.0; };
    Layer layer = opened;
    layer.transfer = {.opacity = {}, .gradient_opacity = fraction()};
    for (int i = 0, count = *rc::gen::inRange(1, 6); i < count; ++i) {
      layer.transfer.colors.stops.push_back({(i + fraction()) / count, Color(fraction(), fraction(), 1)});
      layer.transfer.opacity.emplace_back((i + fraction()) / count, fraction());
    }
    layer.negative.colors = *find_color_map("magma_r");
    layer.window = {-fraction(), 1e-9 + fraction()};
    RC_ASSERT(through_text(layer, opened) == layer);
  }));
}

TEST(LayerParameters, TakePresetsAndExplainMistakes) {
  Layer layer = make_layer(float_volume({3, 1, 1}, {0, 0.5F, 9}), {}, false);
  set_in_layer(layer, "preset", "CT-Lung");
  EXPECT_EQ(layer.window, glm::dvec2(-1350, 150));
  set_in_layer(layer, "opacity_curve", "1 0.8; 0.2 0");
  EXPECT_DOUBLE_EQ(opacity_at(layer.transfer, 0.6), 0.4);
  const auto error = [&](const char* name, const char* text) {
    return error_of([&] { set_in_layer(layer, name, text); });
  };
  EXPECT_THAT(error("colormap", "virdis"), HasSubstr("viridis"));
  EXPECT_THAT(error("colormap", "missing.lut"), HasSubstr("missing.lut: It cannot be read"));
  EXPECT_THAT(error("window", "5,5"), HasSubstr("low to high"));
  EXPECT_THAT(error("kind", "labels"), HasSubstr("0.5, which is not a label"));
  EXPECT_THAT(error("kind", "rgb"), HasSubstr("not colours"));
  EXPECT_THAT(error("frame", "1"), HasSubstr("between 0 and 0"));
  EXPECT_EQ(layer.kind, LayerKind::scalar);
}

}  // namespace
}  // namespace vf::test
