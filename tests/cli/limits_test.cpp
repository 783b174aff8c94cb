// Input past the limits in docs/limits.md, under a cap on memory and CPU time.
#include "nifti/samples.hpp"
#include "scene/samples.hpp"

namespace vf::test {
namespace {

std::string repeated(std::string_view text, size_t count) {
  std::string result;
  for (size_t i = 0; i < count; ++i) result += text;
  return result;
}

class Limits : public testing::Test {
 protected:
  /// The cap on time stops runaway work; it is too loose to depend on the machine's speed.
  void expect_refusal(const fs::path& file, const char* cause) const {
    const Finished ran = run_in(
        folder.path(), {"prlimit", "--as=3000000000", "--cpu=5", executable_path().parent_path() / "voxflame",
                        "render", file, "-o", "out.png"});
    EXPECT_EQ(ran.status, 1) << file;
    EXPECT_THAT(ran.output,
                testing::AllOf(testing::HasSubstr(file.filename().string()), testing::HasSubstr(cause)));
    EXPECT_FALSE(fs::exists(folder / "out.png"));
  }

  TempFolder folder;
};

TEST_F(Limits, FileSizes) {
  for (const auto& [name, mebibytes] : {std::pair("a.flame", 256), {"a.voxflame", 64}, {"a.cl", 16}}) {
    fs::resize_file(folder.write(name, ""), (size_t{1} << 20) * mebibytes + 1);
    expect_refusal(name, "the limit is");
  }
}

TEST_F(Limits, Flames) {
  const auto flame = [](const std::string& body) { return "<flame>" + body + "</flame>"; };
  expect_refusal(folder.write("flames.flame", repeated(flame(""), 20001)), "limit of 20000");
  expect_refusal(folder.write("xforms.flame", flame(repeated("<xform/>", 4097))), "limit of 4096");
  expect_refusal(folder.write("all.flame", repeated(flame(repeated("<xform/>", 4000)), 126)),
                 "limit of 500000");
  expect_refusal(folder.write("deep.flame", flame(repeated("<a>", 1100) + repeated("</a>", 1100))),
                 "1000 deep");
  expect_refusal(folder.write("wide.flame", "<flame size='70000 10'><xform/></flame>"), "limit is 65500");
}

TEST_F(Limits, ALongSeriesWithAWrongChecksumGivesNoPicture) {
  std::string packed = gzipped(nifti_bytes(nifti_header({64, 64, 64, 65}), std::string(65 << 18, 'v')));
  packed[packed.size() - 6] ^= 1;
  folder.write("series.nii.gz", packed);
  const Finished ran =
      run_in(folder.path(), {executable_path().parent_path() / "voxflame", "render", "series.nii.gz",
                             "--size", "8x8", "--set", "view.layout=axial", "-o", "out.png"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.output, testing::HasSubstr("series.nii.gz: It is damaged"));
  EXPECT_THAT(names_in(folder.path()), testing::ElementsAre("series.nii.gz"));
}

TEST_F(Limits, VolumesAndGzipBombs) {
  const auto bomb = [](const std::vector<int>& shape) {
    return gzipped(nifti_bytes(nifti_header(shape))) + repeated(gzipped(std::string(1 << 20, '\0')), 2000);
  };
  expect_refusal(folder.write("voxels.nii", nifti_bytes(nifti_header({2000, 2000, 2000}))), "the limit is");
  expect_refusal(folder.write("surplus.nii.gz", bomb({8, 8, 8})), "more than its header calls for");
  expect_refusal(folder.write("cut.nii.gz", bomb({1000, 1000, 2100})), "does not confirm");
}

TEST_F(Limits, ScenesAndKernels) {
  const std::string start = R"({"format": "voxflame scene", "version": 1, "volumes": [)";
  expect_refusal(folder.write("deep.voxflame", start + repeated("[", 100000)), "limit of 16");
  expect_refusal(folder.write("many.voxflame",
                              start + repeated(R"({"phantom": true},)", 256) + R"({"phantom": true}]})"),
                 "limit of 256");
  for (int i = 0; i < 33; ++i)
    folder.write(fmt::format("{}.h", i), fmt::format("#include \"{}.h\"\n", i + 1));
  expect_refusal(folder.write("deep.cl", "#include \"0.h\"\n"), "32 deep");
  expect_refusal(folder.write("wide.cl", "kernel void k(" + repeated("int a, ", 4096) + "int b) {}"),
                 "limit of 4096");
}

}  // namespace
}  // namespace vf::test
