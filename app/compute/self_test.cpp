#include "compute/self_test.hpp"

#include <numeric>

#include "compute/errors.hpp"
#include "compute/program.hpp"
#include "core/error.hpp"

namespace vf {
namespace {

void test_vector_add(Context& context, Program& program) {
  constexpr int count = 1000;
  std::vector<float> a(count);
  std::vector<float> b(count);
  std::iota(a.begin(), a.end(), 0.5F);
  std::iota(b.rbegin(), b.rend(), 0.25F);
  const cl::Buffer sums = context.zeroed_buffer(count * sizeof(float));
  program.run("add_vectors", {count, 1}, {8, 1}, context.upload(a), context.upload(b), sums);
  if (context.download<float>(sums, count) != std::vector(count, count - 0.25F))
    throw Error("The sums are wrong.");
}

void test_image_copy(Context& context, Program& program) {
  constexpr int side = 16;
  Image given({side, side});
  Image expected({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      given.at(x, y) = {x * 16, y * 16, x + y, 255};
      expected.at(y, x) = {x + y, y * 16, x * 16, 255};
    }
  }
  const cl::ImageFormat format(CL_RGBA, CL_UNORM_INT8);
  const cl::Image2D from(context.handle(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, format, side, side, 0,
                         given.pixels.data());
  const cl::Image2D to(context.handle(), CL_MEM_WRITE_ONLY, format, side, side);
  program.run("transpose_image", {side, side}, {8, 1}, from, to);
  context.queue().enqueueReadImage(to, CL_TRUE, {0, 0, 0}, {side, side, 1}, 0, 0, given.pixels.data());
  if (given != expected) throw Error("The pixels are wrong.");
}

}  // namespace

std::vector<SelfTestResult> self_test(const Device& device) {
  const auto attempt = [&](const char* name, void (*test)(Context&, Program&)) -> SelfTestResult {
    try {
      Context context(device);
      Program program(context);
      program.update({.name = "self-test", .files = {"self_test.cl"}});
      test(context, program);
      return {.name = name};
    } catch (const std::exception& error) {
      return {name, Verdict::failed, describe(error)};
    }
  };
  constexpr const char* images = "image read and write";
  return {attempt("vector add", test_vector_add),
          device.has_images ? attempt(images, test_image_copy)
                            : SelfTestResult{images, Verdict::skipped, "The device has no images."}};
}

}  // namespace vf
