#include <rapidcheck.h>

#include <fstream>
#include <future>

#include "core/error.hpp"
#include "nifti/samples.hpp"

namespace vf::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Reader : public testing::Test {
 protected:
  std::shared_ptr<const Volume> open(const fs::path& name, std::string_view bytes) {
    return open_volume(folder.write(name, bytes));
  }
  void expect_refusal(const std::string& name, std::string_view bytes, const char* cause) {
    EXPECT_THAT(error_of([&] { open(name, bytes); }), AllOf(HasSubstr(name), HasSubstr(cause)));
  }

  TempFolder folder;
  nifti_1_header header = nifti_header({2, 2, 2});
  const std::string voxels = "abcdefgh";
};

TEST_F(Reader, TakesVoxelsFromTheFileNamedAndNotItsNeighbour) {
  folder.write("a.nii", nifti_bytes(header, "zzzzzzzz"));
  EXPECT_EQ(voxel_value(*open("a.nii.gz", gzipped(nifti_bytes(header, voxels))), {1, 1, 1}), 'h');
}

TEST_F(Reader, TellsGzipByContent) {
  EXPECT_EQ(voxel_value(*open("a.nii", gzipped(nifti_bytes(header, voxels))), {1, 0, 0}), 'b');
  EXPECT_EQ(voxel_value(*open("b.NII.GZ", nifti_bytes(header, voxels)), {1, 0, 0}), 'b');
}

TEST_F(Reader, OpensAPairByEitherHalfInAnyCase) {
  std::memcpy(header.magic, "ni1", 4);
  header.vox_offset = 0;
  const fs::path first = folder.write("Scan é.v2.HDR", nifti_bytes(header));
  EXPECT_THAT(error_of([&] { open_volume(first); }), HasSubstr("Scan é.v2.img is not beside it"));
  const fs::path second = folder.write("Scan é.v2.Img.GZ", gzipped(voxels));
  for (const fs::path& half : {first, second}) EXPECT_EQ(voxel_value(*open_volume(half), {0, 1, 0}), 'c');
}

TEST_F(Reader, ReadsGzipInSeveralMembersAndWithPadding) {
  const std::string bytes = nifti_bytes(header, voxels);
  const std::string members = gzipped(bytes.substr(0, 100)) + gzipped(bytes.substr(100, 255)) +
                              gzipped(bytes.substr(355)) + gzipped("");
  EXPECT_EQ(voxel_value(*open("a.nii.gz", members), {1, 1, 1}), 'h');
  EXPECT_EQ(voxel_value(*open("b.nii.gz", gzipped(bytes) + std::string(512, '\0')), {1, 1, 1}), 'h');
}

TEST_F(Reader, ConvertsUnitsToMillimetres) {
  header.qform_code = 1;
  header.qoffset_x = 5;
  header.xyzt_units = NIFTI_UNITS_METER | NIFTI_UNITS_MSEC;
  header.pixdim[4] = 500;
  const auto metres = open("a.nii", nifti_bytes(header, voxels));
  EXPECT_EQ(metres->header().world_of({1, 1, 0}), glm::dvec3(6000, 1000, 0));
  EXPECT_EQ(metres->header().file.frame_seconds, 0.5);
  header.xyzt_units = NIFTI_UNITS_MICRON;
  EXPECT_DOUBLE_EQ(open("b.nii", nifti_bytes(header, voxels))->header().world_of({1, 1, 0}).x, 0.006);
}

TEST_F(Reader, PassesOverAnSformOfZerosAndASlopeOfNan) {
  header.sform_code = 2;
  header.scl_slope = NAN;
  header.scl_inter = 7;
  const auto volume = open("a.nii", nifti_bytes(header, voxels));
  EXPECT_EQ(volume->header().affine_source, AffineSource::none);
  EXPECT_EQ(voxel_value(*volume, {0, 0, 0}), 'a');
  header.qform_code = 1;
  EXPECT_EQ(open("b.nii", nifti_bytes(header, voxels))->header().affine_source, AffineSource::qform);
}

TEST_F(Reader, SaysWhenTheFormsDisagree) {
  header.qform_code = header.sform_code = 1;
  header.srow_x[0] = header.srow_y[1] = header.srow_z[2] = 1;
  EXPECT_EQ(form_disagreement(open("a.nii", nifti_bytes(header, voxels))->header()), "");
  header.srow_x[0] = -1;
  const auto mirrored = open("b.nii", nifti_bytes(header, voxels));
  EXPECT_THAT(form_disagreement(mirrored->header()), HasSubstr("4 mm, and one mirrors the other"));
  EXPECT_EQ(axis_codes(mirrored->header().voxel_to_world), "LAS");
}

TEST(AxisCodes, AreThoseOfTheNearestUprightGrid) {
  // Taken one at a time, these axes would be called ILP, which puts the last 66 degrees from its letter.
  const glm::dmat3 axes({0.27, 0.63, -0.73}, {-0.68, 0.66, 0.31}, {-0.68, -0.41, -0.61});
  EXPECT_EQ(axis_codes(glm::dmat4(axes)), "IAL");
  EXPECT_EQ(axis_codes(glm::dmat4(glm::dmat3(3.0 * axes[2], axes[1], -axes[0]))), "LAS");
}

TEST_F(Reader, RefusesWhatIsNoVolume) {
  expect_refusal("empty.nii", "", "empty");
  expect_refusal("text.nii", "This is no volume.", "not a NIfTI");
  expect_refusal("short.nii", nifti_bytes(header).substr(0, 200), "inside its header");
  expect_refusal("negative.nii", nifti_bytes(nifti_header({2, -2, 2}), voxels), "impossible size");
  expect_refusal("huge.nii", nifti_bytes(nifti_header({30000, 30000, 30000})), "the limit is");
  expect_refusal("long.nii", nifti_bytes(nifti_header({1, 1, 1, 30000, 30000, 30000})), "the limit is");
  expect_refusal("quad.nii", nifti_bytes(nifti_header({1, 1, 1}, DT_FLOAT128)), "datatype");
  header.intent_code = 3006;
  expect_refusal("a.dscalar.nii", nifti_bytes(header, voxels), "CIFTI");
}

TEST_F(Reader, RefusesDamageAndBombs) {
  const std::string bytes = nifti_bytes(header, voxels);
  expect_refusal("cut.nii", bytes.substr(0, bytes.size() - 1), "truncated");
  expect_refusal("cut.nii.gz", gzipped(bytes.substr(0, bytes.size() - 1)), "truncated");
  expect_refusal("claims.nii.gz", gzipped(nifti_bytes(nifti_header({1500, 1500, 1500}))), "truncated");
  std::string packed = gzipped(bytes);
  expect_refusal("no trailer.nii.gz", packed.substr(0, packed.size() - 3), "truncated");
  packed[packed.size() - 6] ^= 1;
  expect_refusal("flipped.nii.gz", packed, "checksum");
  std::string bomb = gzipped(bytes);
  const std::string zeros = gzipped(std::string(size_t{1} << 20, '\0'));
  for (int i = 0; i < 1000; ++i) bomb += zeros;
  expect_refusal("bomb.nii.gz", bomb, "more than its header calls for");
}

TEST_F(Reader, NeverCrashesOnAGarbledHeader) {
  header.sform_code = header.qform_code = 1;
  header.srow_x[0] = header.srow_y[1] = header.srow_z[2] = 1;
  EXPECT_TRUE(rc::check([&](const std::vector<std::pair<uint16_t, char>>& changes) {
    std::string bytes = nifti_bytes(header, std::string(4096, 'v'));
    for (const auto& [place, byte] : changes) bytes[4 + place % (sizeof header - 8)] = byte;
    std::ofstream(folder / "a.nii", std::ios::binary) << bytes;
    try {
      const Layer layer = open_layer(folder / "a.nii");
      RC_ASSERT(layer.window.x < layer.window.y);
      RC_ASSERT(std::isfinite(glm::inverse(layer.volume->header().voxel_to_world)[3][0]));
    } catch (const FileError&) {
      RC_SUCCEED("It was refused by name.");
    }
  }));
}

TEST_F(Reader, ReadsPastTwoGigabytes) {
  const fs::path path = folder.write("large.nii", nifti_bytes(nifti_header({1300, 1300, 1300})));
  fs::resize_file(path, 352 + uint64_t{1300} * 1300 * 1300 - 1);
  std::ofstream(path, std::ios::binary | std::ios::app) << 'z';
  const auto volume = open_volume(path);
  EXPECT_EQ(voxel_value(*volume, {1299, 1299, 1299}), 'z');
  EXPECT_EQ(voxel_value(*volume, {1298, 1299, 1299}), 0);
}

TEST_F(Reader, CanBeCancelled) {
  const fs::path path = folder.write("a.nii", nifti_bytes(header, voxels));
  EXPECT_THROW(open_volume(path, [](double) { throw Cancelled(); }), Cancelled);
}

TEST(Series, GivesItsFirstFrameBeforeTheRestAndReportsALateFailure) {
  const VolumeHeader header{.size = {1024, 1024, 4}, .frames = 6};
  std::promise<void> release;
  const auto source = [pieces = 0,
                       released = release.get_future().share()](std::span<std::byte> out) mutable {
    if (pieces > 0) released.wait();
    if (pieces == 4) throw Error("The disk has gone.");
    std::memset(out.data(), ++pieces, out.size());
  };
  const Volume volume(header, source, ignore_progress);
  EXPECT_EQ(volume.frames_loaded(), 1);
  EXPECT_EQ(voxel_value(volume, {5, 5, 3}), 1);
  release.set_value();
  EXPECT_EQ(voxel_value(volume, {5, 5, 3}, 3), 4);
  EXPECT_EQ(error_of([&] { volume.frame(4); }), "The disk has gone.");
  EXPECT_EQ(volume.load_error(), "The disk has gone.");
}

}  // namespace
}  // namespace vf::test
