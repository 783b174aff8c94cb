#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "variations/bench.hpp"

// flam3.h includes libxml2's headers, which must not first be seen as C.
#include <libxml/parser.h>
extern "C" {
#include <flam3.h>
// libflam3 exports these, but its installed header leaves them out.
int prepare_precalc_flags(flam3_genome* genome);
void xform_precalc(flam3_genome* genome, int xform);
int apply_xform(flam3_genome* genome, int xform, double* from, double* to, randctx* random);
}

namespace vf::test {
namespace {

/// One xform in libflam3, which reads it from the attributes that we would write.
class Flam3Xform {
 public:
  explicit Flam3Xform(const Xform& xform) {
    std::string xml = fmt::format(R"(<flame time="0"><xform weight="1" coefs="{}" post="{}")",
                                  coefs(xform.affine), coefs(xform.post));
    for (const Variation& variation : xform.variations) {
      const VariationName name{built_in_variations().find(variation.name), variation.stage};
      xml +=
          fmt::format(R"( {}="{}")", built_in_variations().attribute(name, Dialect::flam3), variation.weight);
      for (const VariationParam& param : name.type->params) {
        if (param.extra || !variation.values.contains(param.name)) continue;
        xml +=
            fmt::format(R"( {}="{}")", built_in_variations().attributes(name, param, Dialect::flam3).front(),
                        variation.values.at(param.name));
      }
    }
    xml += "/></flame>";
    std::string origin = "test";
    int count = 0;
    genome_.reset(flam3_parse_xml2(xml.data(), origin.data(), flam3_defaults_on, &count));
    if (count != 1) throw std::runtime_error("flam3 cannot read " + xml);
    prepare_precalc_flags(genome_.get());
    xform_precalc(genome_.get(), 0);
    irandinit(&random_, 0);
  }

  /// Nothing for a bad point.
  std::optional<glm::dvec2> operator()(double x, double y) {
    std::array<double, 4> from{x, y, 0, 0};
    std::array<double, 4> to{};
    if (apply_xform(genome_.get(), 0, from.data(), to.data(), &random_) != 0) return std::nullopt;
    return glm::dvec2(to[0], to[1]);
  }

  bool is_random() {
    const auto first = (*this)(0.3, 0.7);
    for (int i = 0; i < 32; ++i) {
      if ((*this)(0.3, 0.7) != first) return true;
    }
    return false;
  }

 private:
  static std::string coefs(const Affine& a) {
    return fmt::format("{} {} {} {} {} {}", a.x.x, a.x.y, a.y.x, a.y.y, a.origin.x, a.origin.y);
  }

  struct Release {
    void operator()(flam3_genome* genome) const {
      clear_cp(genome, flam3_defaults_on);
      free(genome);
    }
  };
  std::unique_ptr<flam3_genome, Release> genome_;
  randctx random_{};
};

constexpr int distinct_points = 400;
constexpr int repeated_points = 3;
constexpr int repeats = 2000;
constexpr int extreme_points = 200;
constexpr int extremes_start = distinct_points + repeated_points * repeats;

/// Ordinary points, then a few many times over, then some very near the origin and some very far.
std::vector<Walker> flam3_points() {
  std::vector<Walker> points = ordinary_points(extremes_start + extreme_points);
  for (int i = distinct_points; i < extremes_start; ++i) {
    const Walker& same = points[(i - distinct_points) / repeats];
    points[i].x = same.x;
    points[i].y = same.y;
  }
  for (int i = 0; i < extreme_points; ++i) {
    const auto scale = static_cast<float>(std::pow(10.0, i % 13 - 5));
    points[extremes_start + i].x *= scale;
    points[extremes_start + i].y *= scale;
  }
  return points;
}

Xform slanted_xform(const VariationType& type, double weight, Stage stage = Stage::normal) {
  Xform xform = xform_of(type, weight, stage);
  xform.affine = {{0.875, 0.25}, {-0.375, 1.125}, {0.5, -0.625}};
  xform.post = {{1, -0.125}, {0.25, 0.75}, {-0.25, 0.5}};
  return xform;
}

/// Each variation as the editor starts it, with its parameters left out, and with random ones.
std::vector<Xform> flam3_xforms() {
  std::mt19937 random(2);
  std::vector<Xform> xforms;
  for (const VariationType& type : built_in_variations().types()) {
    if (!type.in_flam3) continue;
    xforms.push_back(slanted_xform(type, 1));
    if (!type.params.empty()) xforms.emplace_back(slanted_xform(type, 0.5)).variations[0].values.clear();
    for (const double weight : {1.375, -0.75}) {
      Variation& variation = xforms.emplace_back(slanted_xform(type, weight)).variations[0];
      for (const VariationParam& param : type.params) {
        const double value = std::lerp(param.range.min, param.range.max, (random() % 63 + 1) / 64.0);
        if (!param.extra)
          variation.values[param.name] = param.whole ? std::floor(value) + (value < 1 && value >= 0) : value;
      }
    }
  }
  Xform& blurred =
      xforms.emplace_back(slanted_xform(*built_in_variations().find("gaussian_blur"), 0.5, Stage::pre));
  blurred.variations.push_back(xform_of(*built_in_variations().find("spherical")).variations[0]);
  return xforms;
}

struct Flam3Run {
  std::vector<Xform> xforms = flam3_xforms();
  std::vector<Walker> points = flam3_points();
  std::vector<std::vector<Walker>> results = apply_xforms(xforms, Flame(), points);
};

const Flam3Run& flam3_run() {
  static const Flam3Run run;
  return run;
}

std::string describe_xform(const Xform& xform) {
  const Variation& variation = xform.variations[0];
  std::string text = fmt::format("{}={}", variation.name, variation.weight);
  for (const auto& [name, value] : variation.values) text += fmt::format(" {}={}", name, value);
  return text;
}

double distance_between(glm::dvec2 a, glm::dvec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// A float result may be off by its own rounding, and by what a few roundings of the point would change.
double allowed_error(Flam3Xform& reference, const Walker& point, glm::dvec2 expected) {
  constexpr double nudge = 4e-6;
  double error = 0;
  for (const glm::dvec2 step : {glm::dvec2(nudge, 0), {-nudge, 0}, {0, nudge}, {0, -nudge}}) {
    const auto near = reference(point.x + step.x, point.y + step.y);
    error = std::max(error, near ? distance_between(*near, expected) : HUGE_VAL);
  }
  return error + 2e-5 * (1 + distance_between(expected, {0, 0}));
}

/// The Kolmogorov-Smirnov distance, with values that differ only by rounding taken as equal.
double distribution_distance(std::vector<double> a, std::vector<double> b) {
  std::ranges::sort(a);
  std::ranges::sort(b);
  const auto lead = [](const std::vector<double>& first, const std::vector<double>& second) {
    size_t passed = 0;
    double most = 0;
    for (size_t i = 0; i < first.size(); ++i) {
      while (passed < second.size() && second[passed] <= first[i] + 1e-4 * (1 + std::abs(first[i]))) ++passed;
      most = std::max(most, (i + 1.0) / std::ssize(first) - 1.0 * passed / std::ssize(second));
    }
    return most;
  };
  return std::max(lead(a, b), lead(b, a));
}

}  // namespace

TEST(Flam3, AllOfItsNamesResolve) {
  int count = 0;
  for (; count < flam3_nvariations; ++count) {
    const auto name = built_in_variations().resolve(flam3_variation_names[count], Dialect::flam3);
    ASSERT_TRUE(name) << flam3_variation_names[count];
    EXPECT_TRUE(name->type->in_flam3) << name->type->name;
    EXPECT_EQ(built_in_variations().attribute(*name, Dialect::flam3), flam3_variation_names[count]);
  }
  EXPECT_EQ(count, 99);
  // pre_blur is a form of gaussian_blur.
  EXPECT_EQ(std::ranges::count(built_in_variations().types(), true, &VariationType::in_flam3), 98);
}

TEST(Flam3, ValuesMatch) {
  const auto& [xforms, points, results] = flam3_run();
  for (size_t i = 0; i < xforms.size(); ++i) {
    Flam3Xform reference(xforms[i]);
    if (reference.is_random()) continue;
    for (int j = 0; j < distinct_points; ++j) {
      const auto expected = reference(points[j].x, points[j].y);
      if (!expected) continue;
      const glm::dvec2 got(results[i][j].x, results[i][j].y);
      if (distance_between(got, *expected) <= allowed_error(reference, points[j], *expected)) continue;
      ADD_FAILURE() << fmt::format("{} gives ({}, {}) for ({}, {}), and flam3 ({}, {})",
                                   describe_xform(xforms[i]), got.x, got.y, points[j].x, points[j].y,
                                   expected->x, expected->y);
      break;
    }
  }
}

TEST(Flam3, DistributionsMatch) {
  // Two samples of 2000 from one distribution differ by more than this once in ten million.
  constexpr double limit = 0.092;
  const auto& [xforms, points, results] = flam3_run();
  for (size_t i = 0; i < xforms.size(); ++i) {
    Flam3Xform reference(xforms[i]);
    if (!reference.is_random()) continue;
    for (int first = distinct_points; first < extremes_start; first += repeats) {
      std::array<std::vector<double>, 4> ours;
      std::array<std::vector<double>, 4> theirs;
      const auto record = [](auto& measures, glm::dvec2 p) {
        const std::array values{p.x, p.y, p.x + p.y, std::hypot(p.x, p.y)};
        for (size_t m = 0; m < values.size(); ++m)
          measures[m].push_back(std::isfinite(values[3]) ? values[m] : 1e30);
      };
      for (int j = first; j < first + repeats; ++j) {
        record(ours, {results[i][j].x, results[i][j].y});
        record(theirs, reference(points[j].x, points[j].y).value_or(glm::dvec2(NAN)));
      }
      for (size_t m = 0; m < ours.size(); ++m)
        EXPECT_LT(distribution_distance(ours[m], theirs[m]), limit) << describe_xform(xforms[i]);
    }
  }
}

TEST(Flam3, FloatsKeepThePointsThatDoublesKeep) {
  const auto& [xforms, points, results] = flam3_run();
  for (size_t i = 0; i < xforms.size(); ++i) {
    Flam3Xform reference(xforms[i]);
    for (size_t j = extremes_start; j < points.size(); ++j) {
      const auto expected = reference(points[j].x, points[j].y);
      if (!expected || distance_between(*expected, {0, 0}) > 1e6) continue;
      if (std::isfinite(results[i][j].x + results[i][j].y)) continue;
      ADD_FAILURE() << fmt::format("{} loses ({}, {})", describe_xform(xforms[i]), points[j].x, points[j].y);
      break;
    }
  }
}

}  // namespace vf::test
