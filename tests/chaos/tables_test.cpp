#include <rapidcheck.h>

#include <bit>
#include <cmath>
#include <numeric>

#include "compute/program.hpp"
#include "flame/framing.hpp"
#include "flame/render/filters.hpp"
#include "flame/render/walk_tables.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

TEST(AliasTable, GivesEachXformItsChance) {
  EXPECT_TRUE(rc::check([](const std::vector<uint8_t>& weights) {
    const double sum = std::reduce(weights.begin(), weights.end(), 0.0);
    RC_PRE(sum > 0);
    const size_t columns = std::bit_ceil(weights.size());
    const std::vector<uint32_t> row = alias_row({weights.begin(), weights.end()}, columns);
    std::vector<double> chances(columns);
    for (size_t i = 0; i < columns; ++i) {
      const double own = (row[i] >> 12) * 0x1p-20;
      chances[i] += own / columns;
      chances[row[i] & 0xfff] += (1 - own) / columns;
    }
    for (size_t i = 0; i < columns; ++i) {
      const double expected = i < weights.size() ? weights[i] / sum : 0;
      RC_ASSERT(std::abs(chances[i] - expected) <= (expected > 0 ? 1e-6 : 0));
    }
  }));
}

TEST(ToneCurve, PassesThroughItsPoints) {
  const ToneCurve curve{{0, 0.1}, {0.25, 0.5}, {0.75, 0.6}, {1, 1}};
  for (const glm::dvec2& point : curve) EXPECT_NEAR(curve_value(curve, point.x), point.y, 1e-12);
  EXPECT_NEAR(curve_value({{0, 1}, {1, 0}}, 0.3), 0.7, 1e-12);
  EXPECT_EQ(curve_value({}, 0.3), 0.3);
}

TEST(Framing, FitsTheFlamesFrameInsideThePicture) {
  const Flame flame{.size = {200, 100}, .camera = {.center = {1, 2}, .scale = 50}};
  const Affine map = plane_to_pixels(flame, {400, 400});
  EXPECT_EQ(map({3, 3}), glm::dvec2(400, 300));
  EXPECT_EQ(inverse(map)({200, 200}), glm::dvec2(1, 2));
}

TEST(FastMath, AgreesWithTheCLibrary) {
  struct Case {
    const char* call;
    double (*exact)(double);
  };
  const std::vector<Case> cases{{"sin(x)", [](double x) { return std::sin(x); }},
                                {"cos(x)", [](double x) { return std::cos(x); }},
                                {"exp(x)", [](double x) { return std::exp(x); }},
                                {"log(fabs(x))", [](double x) { return std::log(std::abs(x)); }},
                                {"pow(x, 3.0f)", [](double x) { return x * x * x; }},
                                {"atan2(x, -0.7f)", [](double x) { return std::atan2(x, -0.7); }},
                                {"acos(x / 9)", [](double x) { return std::acos(x / 9); }},
                                {"sinh(x)", [](double x) { return std::sinh(x); }},
                                {"tanh(x)", [](double x) { return std::tanh(x); }},
                                {"asinh(x)", [](double x) { return std::asinh(x); }},
                                {"fmod(x, 1.5f)", [](double x) { return std::fmod(x, 1.5); }}};
  std::vector<float> inputs(1000);
  for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = (i - 499.5) / 61;
  std::string source =
      "kernel void evaluate(global const float* in, global float* out) {\n"
      "const float x = in[get_global_id(0)]; out += get_global_id(0);\n";
  for (const Case& c : cases) source += std::string("*out = ") + c.call + "; out += 1000;\n";
  Context context(test_device());
  Program program(context);
  program.update({.name = "maths", .files = {"flame/prelude.cl"}, .generated = source + "}"});
  const cl::Buffer out = context.buffer(4 * inputs.size() * cases.size());
  program.run("evaluate", {1000, 1}, {1, 1}, context.upload(inputs), out);
  const std::vector<float> results = context.download<float>(out, inputs.size() * cases.size());
  for (size_t i = 0; i < results.size(); ++i) {
    const double exact = cases[i / 1000].exact(inputs[i % 1000]);
    ASSERT_NEAR(results[i], exact, 3e-6 * std::max(1.0, std::abs(exact)))
        << cases[i / 1000].call << inputs[i % 1000];
  }
}

}  // namespace
}  // namespace vf::test
