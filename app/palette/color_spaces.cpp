#include "palette/color_spaces.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <numbers>

#include "palette/hsv.hpp"

namespace vf {
namespace {

/// From linear sRGB to XYZ as fractions of the D65 white.
glm::dmat3 rgb_to_relative_xyz() {
  const auto row = [](glm::dvec3 weights) { return weights / (weights.x + weights.y + weights.z); };
  return glm::transpose(glm::dmat3(row({0.4124, 0.3576, 0.1805}), row({0.2126, 0.7152, 0.0722}),
                                   row({0.0193, 0.1192, 0.9505})));
}

constexpr double lab_knee = 6.0 / 29;

glm::dvec3 to_lab(Color color) {
  glm::dvec3 f = rgb_to_relative_xyz() * glm::convertSRGBToLinear(glm::dvec3(color));
  for (int i = 0; i < 3; ++i) {
    f[i] = f[i] > std::pow(lab_knee, 3) ? std::cbrt(f[i]) : f[i] / (3 * lab_knee * lab_knee) + 4.0 / 29;
  }
  return {116 * f.y - 16, 500 * (f.x - f.y), 200 * (f.y - f.z)};
}

Color from_lab(glm::dvec3 lab) {
  glm::dvec3 f = (lab.x + 16) / 116 + glm::dvec3(lab.y / 500, 0, -lab.z / 200);
  for (int i = 0; i < 3; ++i) {
    f[i] = f[i] > lab_knee ? std::pow(f[i], 3) : 3 * lab_knee * lab_knee * (f[i] - 4.0 / 29);
  }
  return glm::convertLinearToSRGB(glm::inverse(rgb_to_relative_xyz()) * f);
}

/// Magnitude, saturation and hue: CIELAB in polar form.
glm::dvec3 to_msh(Color color) {
  const glm::dvec3 lab = to_lab(color);
  return {glm::length(lab), std::atan2(std::hypot(lab.y, lab.z), lab.x), std::atan2(lab.z, lab.y)};
}

/// The hue that a neutral colour takes, so that the way to it from a saturated one changes evenly.
double spun_hue(glm::dvec3 saturated, double neutral_magnitude) {
  if (saturated.x >= neutral_magnitude) return saturated.z;
  const double spin = saturated.y *
                      std::sqrt(neutral_magnitude * neutral_magnitude - saturated.x * saturated.x) /
                      (saturated.x * std::sin(saturated.y));
  return saturated.z > -std::numbers::pi / 3 ? saturated.z + spin : saturated.z - spin;
}

Color mix_diverging(Color from, Color to, double t) {
  constexpr double neutral = 0.05;
  glm::dvec3 a = to_msh(from);
  glm::dvec3 b = to_msh(to);
  const double hue_gap = std::abs(std::remainder(a.z - b.z, 2 * std::numbers::pi));
  if (a.y > neutral && b.y > neutral && hue_gap > std::numbers::pi / 3) {
    const glm::dvec3 middle(std::max({a.x, b.x, 88.0}), 0, 0);
    (t < 0.5 ? b : a) = middle;
    t = t < 0.5 ? 2 * t : 2 * t - 1;
  }
  if (a.y < neutral && b.y > neutral) a.z = spun_hue(b, a.x);
  if (b.y < neutral && a.y > neutral) b.z = spun_hue(a, b.x);
  const glm::dvec3 m = glm::mix(a, b, t);
  return from_lab(m.x *
                  glm::dvec3(std::cos(m.y), std::sin(m.y) * std::cos(m.z), std::sin(m.y) * std::sin(m.z)));
}

Color mix_hsv(Color from, Color to, double t) {
  glm::vec3 a = to_hsv(from);
  glm::vec3 b = to_hsv(to);
  if (!(a.y > 0)) a.x = b.y > 0 ? b.x : 0;  // Greys have no hue.
  if (!(b.y > 0)) b.x = a.x;
  return from_hsv(glm::mix(a, b, static_cast<float>(t)));
}

}  // namespace

Gradient blended_in(ColorSpace space, const Gradient& gradient) {
  if (space == ColorSpace::rgb || gradient.stops.empty()) return gradient;
  constexpr double stops_across = 64;
  Gradient result{gradient.name, {gradient.stops.front()}};
  for (size_t i = 1; i < gradient.stops.size(); ++i) {
    const Stop& a = gradient.stops[i - 1];
    const Stop& b = gradient.stops[i];
    const int steps = static_cast<int>(std::ceil((b.position - a.position) * stops_across));
    for (int step = 1; step < steps; ++step) {
      const double t = static_cast<double>(step) / steps;
      const Color color = space == ColorSpace::lab   ? from_lab(glm::mix(to_lab(a.color), to_lab(b.color), t))
                          : space == ColorSpace::hsv ? mix_hsv(a.color, b.color, t)
                                                     : mix_diverging(a.color, b.color, t);
      result.stops.push_back({std::lerp(a.position, b.position, t), color});
    }
    result.stops.push_back(b);
  }
  return result;
}

}  // namespace vf
