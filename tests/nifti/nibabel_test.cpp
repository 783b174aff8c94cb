#include <fmt/format.h>

#include "cli/info.hpp"
#include "nifti/samples.hpp"

namespace vf::test {
namespace {

void expect_same_json(const JsonReport& ours, const JsonReport& theirs, double absolute) {
  if (theirs.is_array()) {
    ASSERT_EQ(ours.size(), theirs.size());
    for (size_t i = 0; i < theirs.size(); ++i) expect_same_json(ours[i], theirs[i], absolute);
  } else if (theirs.is_number()) {
    EXPECT_NEAR(ours.get<double>(), theirs.get<double>(), absolute + 1e-7 * std::abs(theirs.get<double>()));
  } else {
    EXPECT_EQ(ours.dump(), theirs.dump());
  }
}

/// Compares every field that `info` shares with the folder's expected.json.
void expect_agreement(const fs::path& folder) {
  const JsonReport files = JsonReport::parse(read_file(folder / "expected.json"));
  ASSERT_GT(files.size(), 40);
  for (const auto& [name, expected] : files.items()) {
    SCOPED_TRACE(name);
    const fs::path path = folder / name;
    if (expected["expect"] == "refuse") {
      EXPECT_THAT(error_of([&] { open_volume(path); }), testing::StartsWith(path.string()));
      continue;
    }
    const auto volume = open_volume(path);
    const JsonReport report = volume_report(*volume, {});
    for (const auto& [field, value] : expected.items()) {
      SCOPED_TRACE(field);
      if (field == "probes" || field == "expect" || field == "sha256" || field == "a_nan_voxel") continue;
      expect_same_json(report.value(field, JsonReport()), value, field == "affine" ? 1e-5 : 0);
    }
    for (const JsonReport& probe : expected["probes"]) {
      const JsonReport found = volume_report(*volume, probe["voxel"]);
      expect_same_json(found["value"], probe["value"], 0);
      expect_same_json(found["world_mm"], probe["world_mm"], 1e-4);
    }
    if (expected.contains("a_nan_voxel")) {
      EXPECT_EQ(volume_report(*volume, expected["a_nan_voxel"])["not_finite"], "nan");
    }
  }
}

TEST(Nibabel, AgreesOnTheCorpus) {
  SKIP_WITHOUT_CORPUS();
  expect_agreement(corpus() / "nifti");
}

TEST(Nibabel, AgreesOnEveryDatatypeVersionAndByteOrder) {
  const TempFolder folder;
  const std::string command =
      fmt::format("/usr/bin/python3 '{}' '{}'", NIBABEL_SCRIPT, folder.path().string());
  ASSERT_EQ(std::system(command.c_str()), 0);
  expect_agreement(folder.path());
  const auto volume = open_volume(folder / "2bigf8.nii.gz");
  EXPECT_EQ(voxel_value(*volume, {0, 0, 0}), HUGE_VAL);
  EXPECT_EQ(voxel_value(*volume, {0, 1, 0}), -HUGE_VAL);
  EXPECT_THAT(error_of([&] { volume_report(*volume, {0, 0, 0, 2}); }),
              testing::HasSubstr("outside the volume, which is 4x3x5x2"));
}

}  // namespace
}  // namespace vf::test
