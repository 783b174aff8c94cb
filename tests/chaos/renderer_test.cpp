#include "flame/renderer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>

#include "support/support.hpp"

namespace vf::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// A flame of linear xforms, white unless a test says otherwise. One unit is 16 of its 32x32 pixels.
FlameScene linear_flame(std::string_view xforms) {
  FlameScene scene =
      parse_flames(fmt::format(R"(<flame size="32 32" scale="16" quality="200" filter="0" gamma="1"
      brightness="1" estimator_radius="0" palette="0">{}</flame>)",
                               xforms),
                   "test.flame");
  scene.flame.palette.gradient = even_gradient("white", {Color(1)});
  return scene;
}

/// An xform that sends everything to the centre of one pixel of linear_flame.
std::string to_pixel(int x, int y, std::string_view more = R"(weight="1")") {
  return fmt::format(R"(<xform linear="1" coefs="0 0 0 0 {} {}" {}/>)", (x - 15.5) / 16, (y - 15.5) / 16,
                     more);
}

FlameScene gasket() {
  FlameScene scene = linear_flame(R"(<xform weight="1" color="0" linear="1" coefs="0.5 0 0 0.5 -0.5 0.5"/>
      <xform weight="2" color="1" linear="1" coefs="0.5 0 0 0.5 0.5 0.5"/>
      <xform weight="0.3" color="0.5" linear="1" coefs="0.5 0.1 0 0.5 0 -0.5" opacity="0.7"/>)");
  scene.flame.palette.gradient = even_gradient("fire", {Color(1, 0, 0), Color(0.2, 0.7, 1)});
  scene.flame.tone.gamma = 3;
  scene.flame.sampling = {.quality = 20, .supersample = 2};
  return scene;
}

/// Each test runs on the kernels for CPUs and on those for GPUs, which any device can run.
class FlameRendering : public testing::TestWithParam<bool> {
 protected:
  static Device device_as(bool gpu) {
    Device device = test_device();
    if (gpu && device.is_cpu) {
      device.is_cpu = false;
      device.max_work_group = 32;
      device.extensions.clear();  // No 64-bit atomics.
    }
    return device;
  }

  Image picture(const FlameScene& scene, const View& view = {.size = {32, 32}}) {
    return draw(context, *renderer, scene, view);
  }

  /// Each pixel's share of all iterations, by undoing the tone map of a linear_flame.
  BasicImage<double> shares(const FlameScene& scene) {
    picture(scene);
    const Target target = make_target(context, {32, 32}, PixelFormat::rgba_float);
    renderer->resolve(target);
    const FloatImage light = read_float_target(context, target);
    BasicImage<double> result(light.size);
    for (size_t i = 0; i < light.pixels.size(); ++i) {
      result.pixels[i] = std::expm1(light.pixels[i].g * 256.0 / 268) / (16 * 16);
    }
    return result;
  }

  Context context{device_as(GetParam())};
  std::unique_ptr<RendererOf<FlameScene>> renderer = make_flame_renderer(context);
};

TEST_P(FlameRendering, OnePixelHoldsMoreHitsThanAFloatCanCount) {
  FlameScene scene = linear_flame(to_pixel(5, 9));
  scene.flame.sampling.quality = 20'000;
  const BasicImage<double> share = shares(scene);
  EXPECT_GT(renderer->status().hits, 1 << 24);
  EXPECT_EQ(renderer->status().hits, renderer->status().samples);
  EXPECT_NEAR(share.at(5, 9), 1, 2e-5);
  EXPECT_EQ(std::ranges::count(share.pixels, 0.0), 32 * 32 - 1);
}

TEST_P(FlameRendering, LowDensityBrightnessAddsWhatJWildfireAdds) {
  FlameScene scene = linear_flame(to_pixel(5, 9));
  scene.flame.tone.brightness = 0.1;
  const auto light = [&] { return std::log1p(shares(scene).at(5, 9) * 16 * 16) * 268 / 256; };
  const double plain = light();
  scene.flame.tone.low_density_brightness = -1e7;
  const double dimmed = light();
  const double hits = renderer->status().hits;
  EXPECT_NEAR(dimmed - plain, -1e7 / (hits / (32 * 32)) / (hits + 1), 1e-4);
}

TEST_P(FlameRendering, NoHitIsLostAcrossManyPixels) {
  std::string quarters;  // They fill a square of 30 pixels evenly.
  for (const char* corner :
       {"-0.46875 -0.46875", "0.46875 -0.46875", "-0.46875 0.46875", "0.46875 0.46875"}) {
    quarters += fmt::format(R"(<xform weight="1" linear="1" coefs="0.5 0 0 0.5 {}"/>)", corner);
  }
  FlameScene scene = linear_flame(quarters);
  scene.flame.sampling.quality = 2000;
  const BasicImage<double> share = shares(scene);
  EXPECT_NEAR(std::reduce(share.pixels.begin(), share.pixels.end()), 1, 2e-5);
  for (int i = 0; i < 900; ++i)
    EXPECT_NEAR(share.at(1 + i % 30, 1 + i / 30) * 900, 1, 5 / std::sqrt(2000)) << i;
}

TEST_P(FlameRendering, WeightsAndOpacitySetEachXformsShare) {
  const auto share =
      shares(linear_flame(to_pixel(1, 1) + to_pixel(2, 2, R"(weight="3" opacity="0.5")") +
                          to_pixel(3, 3, R"(weight="4" opacity="0")") + to_pixel(4, 4, R"(weight="0")")));
  EXPECT_NEAR(share.at(1, 1), 1.0 / 8, 0.004);
  EXPECT_NEAR(share.at(2, 2), 0.1 * 3 / 8, 0.0006);
  EXPECT_EQ(share.at(3, 3), 0);
  EXPECT_EQ(share.at(4, 4), 0);
}

TEST_P(FlameRendering, XaosGivesTheChainsStationaryShares) {
  // From 0 always to 1, from 1 to 0 or 2 alike, from 2 always to 0.
  const auto share = shares(linear_flame(to_pixel(1, 1, R"(weight="1" chaos="0 1 0")") +
                                         to_pixel(2, 2, R"(weight="1" chaos="1 0 1")") +
                                         to_pixel(3, 3, R"(weight="1" chaos="1 0 0")")));
  EXPECT_NEAR(share.at(1, 1), 0.4, 0.004);
  EXPECT_NEAR(share.at(2, 2), 0.4, 0.004);
  EXPECT_NEAR(share.at(3, 3), 0.2, 0.004);
}

TEST_P(FlameRendering, AThousandXformsEachGetTheirPixel) {
  std::string xforms;
  for (int i = 0; i < 1000; ++i) xforms += to_pixel(i % 32, i / 32);
  const std::vector<double> share = shares(linear_flame(xforms)).pixels;
  for (int i = 0; i < 1024; ++i) EXPECT_NEAR(share[i], i < 1000 ? 0.001 : 0, 0.0004) << i;
}

TEST_P(FlameRendering, BadPointsAreNeverPlotted) {
  const auto share =
      shares(linear_flame(to_pixel(7, 7) + R"(<xform weight="1" linear="1" coefs="0 0 0 0 1e30 0"/>)"));
  EXPECT_NEAR(share.at(7, 7), 1, 2e-5);
  EXPECT_EQ(std::ranges::count(share.pixels, 0.0), 32 * 32 - 1);
}

TEST_P(FlameRendering, AnImagePaletteTakesTwoCoordinates) {
  FlameScene scene = linear_flame(to_pixel(1, 1, R"(weight="1" color="0.1" color_speed="1")") +
                                  to_pixel(2, 2, R"(weight="1" color="0.9" color_speed="1")"));
  scene.flame.xforms[0].color2 = 0.9;
  scene.flame.xforms[1].color2 = 0.1;
  Image palette({2, 2});
  palette.pixels = {{9, 9, 9, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}, {9, 9, 9, 255}};
  scene.flame.palette.image = std::make_shared<Image>(palette);
  const Image image = picture(scene);
  EXPECT_EQ(image.at(1, 1), glm::u8vec4(0, 0, 255, 255));
  EXPECT_EQ(image.at(2, 2), glm::u8vec4(255, 0, 0, 255));
}

TEST_P(FlameRendering, TheCameraTiltsThePlaneInPerspective) {
  FlameScene scene = linear_flame(R"(<xform weight="1" linear="1" coefs="0 0 0 0 0.4 0.8"/>)");
  scene.flame.camera.pitch = std::acos(0.6);
  scene.flame.camera.perspective = 0.5;
  // The point goes to (0.4, 0.48) at depth 0.64, and is divided by 1 - 0.5 * 0.64.
  EXPECT_NEAR(shares(scene).at(16 + 9, 16 + 11), 1, 2e-5);
}

TEST_P(FlameRendering, MomentsOfABlurShareTheIterations) {
  FlameScene scene = linear_flame(to_pixel(1, 1));
  scene.exposure = {scene.flame, linear_flame(to_pixel(2, 2)).flame};
  const auto share = shares(scene);
  EXPECT_NEAR(share.at(1, 1), 0.5, 2e-5);
  EXPECT_NEAR(share.at(2, 2), 0.5, 2e-5);
}

TEST_P(FlameRendering, ThePictureDependsOnTheSeedAndNotOnTheSteps) {
  const View view{.size = {48, 40}, .seed = 7};
  const Image first = picture(gasket(), view);
  EXPECT_GT(max_difference(first, picture(gasket(), {.size = view.size, .seed = 8})), 0);
  renderer->set(gasket(), view);
  while (!renderer->status().finished) renderer->step(0);
  EXPECT_EQ(max_difference(first, finish_picture(context, *renderer, view.size)), 0);
}

TEST_P(FlameRendering, ATileEqualsThatPartOfTheWhole) {
  FlameScene scene = gasket();
  scene.flame.sampling.quality = 0.5;  // So sparse that density estimation reaches far.
  scene.flame.sampling.estimator_radius = 14;
  const Image whole = picture(scene, {.size = {150, 140}});
  const Rect part{{81, 103}, {37, 20}};
  const Image tile = picture(scene, {.size = whole.size, .tile = part});
  Image expected(part.size);
  for (int y = 0; y < part.size.y; ++y) {
    for (int x = 0; x < part.size.x; ++x) expected.at(x, y) = whole.at(part.origin.x + x, part.origin.y + y);
  }
  EXPECT_GT(rms_difference(expected, Image(part.size)), 20);
  EXPECT_EQ(max_difference(tile, expected), 0);
}

TEST_P(FlameRendering, ToneKeepsTheHitsAndNumbersKeepTheProgram) {
  FlameScene scene = gasket();
  const Image before = picture(scene);
  scene.flame.tone.gamma = 2;
  scene.flame.sampling.estimator_radius = 3;
  renderer->set(scene, {.size = {32, 32}, .dragging = true});
  EXPECT_TRUE(renderer->status().finished);
  EXPECT_GT(max_difference(before, finish_picture(context, *renderer, {32, 32})), 10);

  context.gate = [](const auto&...) -> std::vector<Diagnostic> { throw std::logic_error("built again"); };
  scene.flame.xforms[0].variations[0].weight = 0;
  scene.flame.xforms[1].post.origin.x = 0.1;
  scene.flame.xforms[2].xaos = {0, 2};
  scene.flame.camera.pitch = 0.3;
  renderer->set(scene, {.size = {32, 32}});
  EXPECT_EQ(renderer->status().samples, 0);
}

TEST_P(FlameRendering, TransparencyCompositesToTheOpaquePicture) {
  FlameScene scene = gasket();
  scene.flame.tone = {.brightness = 0.1, .background = {0.2, 0.4, 0.6}};
  const Image opaque = picture(scene);
  Image over = picture(scene, {.size = {32, 32}, .transparent = true});
  for (glm::u8vec4& pixel : over.pixels) {
    const Color color = glm::mix(scene.flame.tone.background * 255.0F, Color(pixel), pixel.a / 255.0F);
    pixel = {glm::round(color), 255};
  }
  EXPECT_LE(max_difference(opaque, over), 1);
}

TEST_P(FlameRendering, AnEmptyPictureSaysWhy) {
  const auto notices = [&](std::string_view xforms) {
    picture(linear_flame(xforms));
    return renderer->status().notices;
  };
  EXPECT_THAT(notices(""), Contains(HasSubstr("no xforms")));
  EXPECT_THAT(notices(to_pixel(1, 1, R"(weight="0")")), Contains(HasSubstr("weight is 0")));
  EXPECT_THAT(notices(to_pixel(1, 1, R"(weight="1" opacity="0")")), Contains(HasSubstr("opacity is 0")));
  EXPECT_THAT(notices(to_pixel(999, 1)), Contains(HasSubstr("no point lands")));
  EXPECT_THAT(notices(R"(<xform weight="1" linear="1" coefs="0 0 0 0 1e30 0"/>)"),
              Contains(HasSubstr("infinity")));
  EXPECT_THAT(notices(to_pixel(1, 1)), testing::IsEmpty());
}

TEST_P(FlameRendering, SeveralShapesKeepTheirOwnPaths) {
  // The first launches try each order of work, so cutting the work differently mixes the orders differently.
  FlameScene scene = gasket();
  scene.flame.xforms[2].variations[0].name = "sinusoidal";
  const Image first = picture(scene);
  renderer = make_flame_renderer(context);
  renderer->set(scene, {.size = first.size});
  while (!renderer->status().finished) renderer->step(0);
  EXPECT_EQ(max_difference(first, finish_picture(context, *renderer, first.size)), 0);
}

INSTANTIATE_TEST_SUITE_P(Kernels, FlameRendering, testing::Bool(),
                         [](const auto& gpu) { return gpu.param ? "gpu" : "cpu"; });

TEST(FlameMemory, ASmallDeviceDevelopsInBandsThatJoin) {
  Device device = test_device();
  Context roomy(device);
  device.memory_bytes = 32 << 20;
  Context small(device);
  FlameScene scene = gasket();
  scene.flame.sampling = {.quality = 0.5, .filter_radius = 1.3};
  for (const int supersample : {1, 2, 3}) {
    for (const double radius : {0, 1, 9}) {
      scene.flame.sampling.supersample = supersample;
      scene.flame.sampling.estimator_radius = radius;
      const View view{.size = {90, 140}};
      const Image whole = draw(roomy, *make_flame_renderer(roomy), scene, view);
      EXPECT_GT(rms_difference(whole, Image(view.size)), 10);
      EXPECT_EQ(max_difference(draw(small, *make_flame_renderer(small), scene, view), whole), 0)
          << supersample << ' ' << radius;
    }
  }
}

TEST(FlameMemory, ASmallDeviceSupersamplesLessAndSaysSo) {
  Device device = test_device();
  device.max_allocation_bytes = 1 << 19;
  Context context(device);
  const auto renderer = make_flame_renderer(context);
  EXPECT_GT(rms_difference(draw(context, *renderer, gasket(), {.size = {100, 100}}), Image({100, 100})), 20);
  EXPECT_THAT(renderer->status().notices, Contains(HasSubstr("reduced to 1")));
  EXPECT_THAT(error_of([&] { renderer->set(gasket(), {.size = {900, 900}}); }), HasSubstr("does not fit"));
}

}  // namespace
}  // namespace vf::test
