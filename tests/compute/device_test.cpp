#include "compute/device.hpp"

#include "compute/program.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

TEST(Device, IsChosenByKindIndexOrName) {
  const std::vector<Device> devices{
      {.index = 0, .name = "Ryzen", .is_cpu = true, .compute_units = 64, .clock_mhz = 4000},
      {.index = 1,
       .platform_index = 1,
       .name = "Iris",
       .is_gpu = true,
       .shares_host_memory = true,
       .compute_units = 96,
       .clock_mhz = 1300},
      {.index = 2,
       .platform_index = 2,
       .name = "RTX 3050",
       .is_gpu = true,
       .compute_units = 16,
       .clock_mhz = 1500}};
  EXPECT_EQ(choose_device(devices, "GPU").index, 2);
  EXPECT_EQ(choose_device(devices, "cpu").index, 0);
  EXPECT_EQ(choose_device(devices, "1").index, 1);
  EXPECT_EQ(choose_device(devices, "2:0").index, 2);
  EXPECT_EQ(choose_device(devices, "iris").index, 1);
  EXPECT_THAT(error_of([&] { choose_device(devices, "3"); }), testing::HasSubstr("2: RTX 3050"));
}

TEST(Device, ErrorsAreNamed) {
  EXPECT_EQ(describe(cl::Error(-5, "clFinish")),
            "OpenCL call clFinish failed with CL_OUT_OF_RESOURCES (-5).");
}

TEST(Target, ImagesAndBuffersGetTheSameBytes) {
  Context context(test_device());
  context.image_targets = true;
  Program program(context);
  program.update({.name = "ramp", .files = {"target.cl"}, .generated = R"(
    kernel void ramp(TARGET_PARAMS) {
      const int2 p = (int2)(get_global_id(0), get_global_id(1));
      write_target(TARGET, p, (float4)(p.x / 4.0f, p.y, -1, 2));
    })"});
  const glm::ivec2 size(5, 2);
  const Target buffer = make_target(context, size);
  program.run("ramp", size, {8, 8}, buffer);
  const Image expected = read_target(context, buffer);
  EXPECT_EQ(expected.at(1, 1), glm::u8vec4(64, 255, 0, 255));

  const cl::Image2D image(context.handle(), CL_MEM_WRITE_ONLY, {CL_RGBA, CL_UNORM_INT8}, 5, 2);
  program.run("ramp", size, {8, 8}, Target{.size = size, .image = image});
  Image actual(size);
  context.queue().enqueueReadImage(image, CL_TRUE, {0, 0, 0}, {5, 2, 1}, 0, 0, actual.pixels.data());
  EXPECT_EQ(max_difference(actual, expected), 0);
}

}  // namespace
}  // namespace vf::test
