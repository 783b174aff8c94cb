#include <algorithm>
#include <cmath>
#include <complex>
#include <glm/geometric.hpp>
#include <numbers>

#include "variations/bench.hpp"

namespace vf::test {
namespace {

constexpr std::array all_stages{Stage::pre, Stage::normal, Stage::post};

/// Each variation is in all three stages of one xform, and the weights choose among them.
struct EveryVariation {
  std::vector<Walker> points = ordinary_points(64);
  std::vector<std::vector<Walker>> results;

  EveryVariation() {
    std::vector<Xform> xforms;
    for (const VariationType& type : built_in_variations().types()) {
      for (const Stage chosen : all_stages) {
        Xform& xform =
            xforms.emplace_back(xform_of(*built_in_variations().find("linear3D"), chosen != Stage::normal));
        xform.affine.origin = {0.25, -0.5};
        for (const Stage stage : all_stages)
          xform.variations.push_back(xform_of(type, stage == chosen, stage).variations[0]);
      }
    }
    results = apply_xforms(xforms, Flame(), points, Build::quickly);
  }

  const std::vector<Walker>& of(std::string_view name, Stage stage = Stage::normal) const {
    const VariationType* type = built_in_variations().find(name);
    if (!type) throw std::runtime_error(std::string(name) + " is not a variation");
    return results[3 * (type - built_in_variations().types().data()) + static_cast<int>(stage)];
  }

  /// Calls the check with the point after the affine, and what the variation made of it.
  template <class Check>
  void each(std::string_view name, const Check& check) const {
    SCOPED_TRACE(name);
    for (size_t i = 0; i < points.size(); ++i) {
      const Walker& result = of(name)[i];
      check(glm::dvec3(points[i].x + 0.25, points[i].y - 0.5, points[i].z),
            glm::dvec3(result.x, result.y, result.z));
    }
  }
};

const EveryVariation& every_variation() {
  static const EveryVariation run;
  return run;
}

using Complex = std::complex<double>;

Complex in_plane(glm::dvec3 p) { return {p.x, p.y}; }

template <class Formula>
void expect_formula(std::string_view name, const Formula& formula) {
  every_variation().each(name, [&](glm::dvec3 from, glm::dvec3 to) {
    const Complex expected = formula(in_plane(from));
    EXPECT_LT(std::abs(in_plane(to) - expected), 2e-4 * (1 + std::abs(expected))) << in_plane(from);
  });
}

}  // namespace

TEST(EveryVariation, GivesFiniteResultsInEveryStage) {
  for (const VariationType& type : built_in_variations().types()) {
    for (const Stage stage : all_stages) {
      EXPECT_TRUE(std::ranges::all_of(
          every_variation().of(type.name, stage),
          [](const Walker& p) { return std::isfinite(p.x + p.y + p.z + p.color + p.color2); }))
          << type.name << " in stage " << static_cast<int>(stage);
    }
  }
}

TEST(EveryVariation, DoesTheSameBeforeAndAfterLinear) {
  for (const VariationType& type : built_in_variations().types()) {
    const auto& before = every_variation().of(type.name, Stage::pre);
    const auto& after = every_variation().of(type.name, Stage::post);
    for (size_t i = 0; i < before.size(); ++i) {
      ASSERT_NEAR(before[i].x, after[i].x, 1e-3 * (1 + std::abs(after[i].x))) << type.name;
      ASSERT_NEAR(before[i].y, after[i].y, 1e-3 * (1 + std::abs(after[i].y))) << type.name;
    }
  }
}

TEST(Formulas, ComplexFunctionsMatchTheStandardLibrary) {
  using std::numbers::pi;
  expect_formula("sin_chaotica", [](Complex z) { return std::sin(z * pi / 2.0); });
  expect_formula("tanh_chaotica", [](Complex z) { return std::tanh(z * pi / 4.0); });
  expect_formula("arcsinh", [](Complex z) { return std::asinh(z) * 2.0 / pi; });
  expect_formula("arctanh", [](Complex z) { return std::atanh(z) * 2.0 / pi; });
  expect_formula("arcsech", [](Complex z) { return std::acosh(1.0 / z) / pi; });
  expect_formula("expo", [](Complex z) { return std::pow(Complex(-1, 1), z); });
  expect_formula("Mobius", [](Complex z) { return z / (0.5 * z + 1.0); });
  expect_formula("rational3", [](Complex z) { return (z * z * z + 1.0) / (z * z + 1.0); });
  expect_formula("erf", [](Complex z) { return Complex(std::erf(z.real()), std::erf(z.imag())); });
  expect_formula("gamma", [](Complex z) { return Complex(std::lgamma(std::abs(z)), std::arg(z)); });
}

TEST(Formulas, Fractron9000) {
  expect_formula("f9k_orb", [](Complex z) { return 2.0 * z / (std::norm(z) + 1); });
  expect_formula("f9k_ripple", [](Complex z) { return z * std::sin(std::numbers::pi * std::abs(z) / 2); });
  expect_formula("f9k_bulge", [](Complex z) { return z * (std::abs(z) + 1) / std::abs(z); });
  expect_formula("hyperbolic_fractron", [](Complex z) { return Complex(z.imag() / std::norm(z), z.real()); });
  expect_formula("power_fractron", [](Complex z) {
    return std::polar(std::pow(std::abs(z), std::sin(std::arg(z))), std::arg(z));
  });
  expect_formula("ex_fractron", [](Complex z) {
    const double c = std::cos(std::abs(z));
    const double s = std::sin(std::abs(z));
    return Complex(std::pow(c * z.imag() + s * z.real(), 3), std::pow(s * z.imag() + c * z.real(), 3)) /
           std::norm(z);
  });
}

TEST(Formulas, HashedCellsAgreeWithDoubles) {
  const auto hash = [](double x, double y, double seed) {
    const double wave = 43758.5453 * std::sin(12.9898 * x + 78.233 * y + seed);
    return wave - std::floor(wave);
  };
  every_variation().each("dust", [&](glm::dvec3 from, glm::dvec3 to) {
    const double x = std::floor(std::abs(from.x)) / 5;
    const double y = std::floor(std::abs(from.y)) / 5;
    const Complex expected = std::polar(y + hash(y, x, 2), 2 * std::numbers::pi * (x + hash(x, y, 1)));
    EXPECT_LT(std::abs(in_plane(to) / expected - 1.0), 0.06) << in_plane(from);
  });
  every_variation().each("Circle_Rand", [&](glm::dvec3, glm::dvec3 to) {
    const Complex centre(2 * std::round(to.x / 2), 2 * std::round(to.y / 2));
    EXPECT_LT(std::abs(in_plane(to) - centre), hash(centre.real(), centre.imag(), 1) + 0.01) << centre;
  });
}

TEST(Formulas, JacobiFunctionsKeepTheirIdentities) {
  const auto& run = every_variation();
  for (size_t i = 0; i < run.points.size(); ++i) {
    const auto square = [&](std::string_view name) {
      return std::pow(Complex(run.of(name)[i].x, run.of(name)[i].y), 2);
    };
    const Complex sn2 = square("jac_sn");
    EXPECT_LT(std::abs(sn2 + square("jac_cn") - 1.0), 1e-3 * (1 + std::abs(sn2)));
    EXPECT_LT(std::abs(0.5 * sn2 + square("jac_dn") - 1.0), 1e-3 * (1 + std::abs(sn2)));
  }
}

TEST(Formulas, HyperbolicMotionsKeepTheUnitBall) {
  for (const std::string_view name :
       {"hypertile", "hypertile1", "hypertile2", "poincare", "poincare2", "ortho"}) {
    every_variation().each(name, [](glm::dvec3 from, glm::dvec3 to) {
      EXPECT_EQ(std::abs(in_plane(from)) < 1, std::abs(in_plane(to)) < 1);
    });
  }
  for (const std::string_view name : {"hypertile3D", "hypertile3D1", "hypertile3D2", "poincare3D"}) {
    every_variation().each(
        name, [](glm::dvec3 from, glm::dvec3 to) { EXPECT_EQ(length(from) < 1, length(to) < 1); });
  }
}

TEST(Formulas, ShapesStayInTheirBounds) {
  for (const std::string_view name : {"bubble", "bubble_wf", "hemisphere"})
    every_variation().each(name, [](glm::dvec3, glm::dvec3 to) { EXPECT_NEAR(length(to), 1, 1e-5); });
  for (const std::string_view name :
       {"blur_circle", "sineblur", "sphereblur", "starblur", "starblur2", "circlecrop", "yin_yang"})
    every_variation().each(name, [](glm::dvec3, glm::dvec3 to) { EXPECT_LE(length(to), 1.00001); });
  every_variation().each("crob", [](glm::dvec3 from, glm::dvec3 to) {
    const auto ring = [](glm::dvec3 p) { return std::max(std::abs(p.x), std::abs(p.y)); };
    if (ring(from) < 0.9) {
      EXPECT_NEAR(ring(to), ring(from), 1e-6);
    } else {
      EXPECT_NEAR(ring(to), 0.95, 0.05001);
    }
  });
  every_variation().each("crop", [](glm::dvec3 from, glm::dvec3 to) {
    EXPECT_NEAR(to.x, std::clamp(from.x, -1.0, 1.0), 1e-6);
    EXPECT_NEAR(to.y, std::clamp(from.y, -1.0, 1.0), 1e-6);
  });
}

TEST(Formulas, CellsKeepTheirPoints) {
  for (const std::string_view name : {"bwraps", "bwraps_rand", "gnarly", "shredlin", "squares"}) {
    every_variation().each(name, [](glm::dvec3 from, glm::dvec3 to) {
      EXPECT_EQ(std::floor(from.x), std::floor(to.x));
      EXPECT_EQ(std::floor(from.y), std::floor(to.y));
    });
  }
}

}  // namespace vf::test
