#include <glad/gl.h>

#include "compute/program.hpp"
#include "core/error.hpp"
#include "display/gl_window.hpp"
#include "display/pacing.hpp"
#include "display/presenter.hpp"
#include "window/harness.hpp"

namespace vf::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A driver that shares by copying when an object is released, so that PoCL runs the shared paths. As on a
/// real one, OpenGL sees nothing that is written after the release.
class PretendDriver final : public Interop {
 public:
  std::vector<std::string> calls;
  std::function<bool(const std::string&)> fails = [](const std::string&) { return false; };
  bool garbles_textures = false;

  std::unique_ptr<Context> share(const Device& device) override {
    note("share");
    return std::make_unique<Context>(device);
  }
  cl::Memory wrap_texture(const Context& context, const Texture& texture) override {
    note("wrap texture");
    cl::Image2D image(context.handle(), CL_MEM_READ_WRITE, {CL_RGBA, CL_UNORM_INT8}, texture.size().x,
                      texture.size().y);
    objects_[image()] = {.texture = &texture};
    return image;
  }
  cl::Memory wrap_buffer(const Context& context, unsigned buffer, size_t bytes) override {
    note("wrap buffer");
    cl::Buffer memory = context.buffer(bytes);
    objects_[memory()] = {.buffer = buffer, .bytes = bytes};
    return memory;
  }
  void finish_gl() override { note("finish GL"); }
  void finish_cl(Context& context) override {
    note("finish CL");
    context.finish();
  }
  void acquire(const Context& /*context*/, const cl::Memory& object) override {
    note(objects_.at(object()).texture ? "acquire texture" : "acquire buffer");
  }
  void release(const Context& context, const cl::Memory& object) override {
    const Shared& shared = objects_.at(object());
    note(shared.texture ? "release texture" : "release buffer");
    if (shared.texture) {
      Image image(shared.texture->size());
      const cl::array<size_t, 3> extent{static_cast<size_t>(image.size.x), static_cast<size_t>(image.size.y),
                                        1};
      context.queue().enqueueReadImage(cl::Image2D(object(), true), CL_TRUE, {}, extent, 0, 0,
                                       image.pixels.data());
      if (garbles_textures) std::ranges::reverse(image.pixels);
      shared.texture->write(image.pixels.data());
    } else {
      const auto bytes = context.download<char>(cl::Buffer(object(), true), shared.bytes);
      glBindBuffer(GL_COPY_WRITE_BUFFER, shared.buffer);
      glBufferSubData(GL_COPY_WRITE_BUFFER, 0, std::ssize(bytes), bytes.data());
    }
  }

 private:
  struct Shared {
    const Texture* texture = nullptr;
    unsigned buffer = 0;
    size_t bytes = 0;
  };

  void note(const std::string& call) {
    calls.push_back(call);
    if (fails(call)) throw cl::Error(CL_INVALID_GL_OBJECT, "the pretend driver");
  }

  std::map<cl_mem, Shared> objects_;
};

constexpr std::string_view ramp_kernel = R"(
kernel void ramp(TARGET_PARAMS) {
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_target(TARGET, p, convert_float4((int4)(p.x, p.y, p.x ^ p.y, 255 - p.x)) / 255.0f);
})";

Image expected_ramp(glm::ivec2 size) {
  Image image(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) image.at(x, y) = {x, y, x ^ y, 255 - x};
  }
  return image;
}

class Sharing : public testing::Test {
 protected:
  Sharing() {
    use_test_display();
    window.emplace();
  }

  std::shared_ptr<const Texture> present(Presenter& presenter, glm::ivec2 size) {
    Program program(presenter.context());
    program.update({.name = "ramp", .files = {"target.cl"}, .generated = std::string(ramp_kernel)});
    return presenter.present(size, [&](const Target& target) {
      driver.calls.emplace_back("write");
      program.run("ramp", size, {8, 8}, target);
    });
  }

  void expect_ramp(Presenter& presenter, SharingPath path, glm::ivec2 size = {37, 21}) {
    EXPECT_EQ(max_difference(present(presenter, size)->read(), expected_ramp(size)), 0);
    EXPECT_EQ(presenter.sharing().path, path) << presenter.sharing().reason;
  }

  std::optional<GlWindow> window;
  PretendDriver driver;
};

TEST_F(Sharing, ATextureIsWrittenBetweenAcquireAndRelease) {
  Presenter presenter(driver, test_device(), SharingPath::texture);
  expect_ramp(presenter, SharingPath::texture);
  driver.calls.clear();
  expect_ramp(presenter, SharingPath::texture);
  EXPECT_THAT(driver.calls,
              ElementsAre("finish GL", "acquire texture", "write", "release texture", "finish CL"));
}

TEST_F(Sharing, APixelBufferIsWrittenBetweenAcquireAndRelease) {
  Presenter presenter(driver, test_device(), SharingPath::buffer);
  expect_ramp(presenter, SharingPath::buffer);
  driver.calls.clear();
  expect_ramp(presenter, SharingPath::buffer);
  EXPECT_THAT(driver.calls, ElementsAre("finish GL", "acquire buffer", "write", "release buffer", "finish CL",
                                        "finish GL"));
}

TEST_F(Sharing, TheCopyPathNeverAsksTheDriverToShare) {
  Presenter presenter(driver, test_device(), SharingPath::copy);
  expect_ramp(presenter, SharingPath::copy);
  EXPECT_THAT(driver.calls, testing::Each(testing::AnyOf("write", "finish GL", "finish CL")));
}

TEST_F(Sharing, AnEarlyFailureFallsBackAndSaysWhy) {
  const std::map<std::string, SharingPath> outcomes{{"share", SharingPath::copy},
                                                    {"wrap", SharingPath::copy},
                                                    {"wrap texture", SharingPath::buffer},
                                                    {"acquire texture", SharingPath::buffer},
                                                    {"release", SharingPath::copy}};
  for (const auto& outcome : outcomes) {
    SCOPED_TRACE(outcome.first);
    driver.fails = [&](const std::string& call) { return call.starts_with(outcome.first); };
    Presenter presenter(driver, test_device(), SharingPath::texture);
    EXPECT_THAT(presenter.sharing().reason, HasSubstr("CL_INVALID_GL_OBJECT"));
    expect_ramp(presenter, outcome.second);
  }
}

TEST_F(Sharing, APathThatGarblesTheTestPatternIsNotTrusted) {
  driver.garbles_textures = true;
  Presenter presenter(driver, test_device(), SharingPath::texture);
  EXPECT_THAT(presenter.sharing().reason, HasSubstr("came through changed"));
  expect_ramp(presenter, SharingPath::buffer);
}

TEST_F(Sharing, ADeviceWithoutImagesUsesThePixelBuffer) {
  Device device = test_device();
  device.has_images = false;
  Presenter presenter(driver, device, SharingPath::texture);
  EXPECT_FALSE(presenter.context().image_targets);
  expect_ramp(presenter, SharingPath::buffer);
}

TEST_F(Sharing, ALateFailureLosesNoPicture) {
  Presenter presenter(driver, test_device(), SharingPath::texture);
  expect_ramp(presenter, SharingPath::texture);
  driver.fails = [](const std::string& call) { return call == "wrap texture"; };
  expect_ramp(presenter, SharingPath::buffer, {64, 50});
  driver.fails = [](const std::string& call) { return call == "acquire buffer"; };
  expect_ramp(presenter, SharingPath::copy, {64, 50});
  EXPECT_THAT(presenter.sharing().reason, HasSubstr("pixel buffer failed"));
}

TEST_F(Sharing, ARenderersOwnErrorReleasesTheObjectAndKeepsThePath) {
  Presenter presenter(driver, test_device(), SharingPath::texture);
  EXPECT_EQ(error_of([&] { presenter.present({8, 8}, [](const Target&) { throw Error("No picture."); }); }),
            "No picture.");
  EXPECT_EQ(std::ranges::count(driver.calls, "acquire texture"),
            std::ranges::count(driver.calls, "release texture"));
  expect_ramp(presenter, SharingPath::texture);
}

TEST_F(Sharing, ATextureOnShowIsNeverWrittenAndOutlivesItsDevice) {
  std::shared_ptr<const Texture> shown;
  {
    Presenter presenter(driver, test_device(), SharingPath::texture);
    shown = present(presenter, {20, 10});
    const Texture* second = present(presenter, {20, 10}).get();
    EXPECT_NE(second, shown.get());
    EXPECT_EQ(present(presenter, {20, 10}).get(), second);
  }
  EXPECT_EQ(shown->read(), expected_ramp({20, 10}));
}

/// VOXFLAME_TEST_SHARES says that this machine's device can share, so that falling back is a failure.
TEST_F(Sharing, TheRealDriverGivesTheSamePixelsOnEveryPath) {
  const std::unique_ptr<Interop> real = make_driver_interop();
  for (const SharingPath path : {SharingPath::texture, SharingPath::buffer, SharingPath::copy}) {
    Presenter presenter(*real, test_device(), path);
    const SharingPath expected = std::getenv("VOXFLAME_TEST_SHARES") ? path : presenter.sharing().path;
    for (const glm::ivec2 size : {glm::ivec2(1, 1), {255, 129}, {64, 200}})
      expect_ramp(presenter, expected, size);
    EXPECT_NE(presenter.sharing().reason, "");
  }
}

TEST(Pacing, PicturesComeLessOftenAsTheyConvergeAndNeverCostMoreThanATenth) {
  for (const bool is_gpu : {false, true}) {
    EXPECT_LT(present_interval(is_gpu, 0.1, 0), present_interval(is_gpu, 2, 0));
    EXPECT_LE(present_interval(is_gpu, 3600, 0), 1);
    EXPECT_GE(present_interval(is_gpu, 0.1, 0.5), 4.5);
  }
}

}  // namespace
}  // namespace vf::test
