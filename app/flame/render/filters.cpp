#include "flame/render/filters.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace vf {
namespace {

double sinc(double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); }

/// Mitchell and Netravali's family of cubics.
double cubic_filter(double x, double b, double c) {
  if (x < 1) return ((12 - 9 * b - 6 * c) * x * x * x + (12 * b + 6 * c - 18) * x * x + 6 - 2 * b) / 6;
  return x < 2 ? (2 - x) * (2 - x) * (2 * b + 6 * c - (b + 6 * c) * x) / 6 : 0;
}

/// A shape's height at a distance, and how far it reaches, both in filter radii.
struct FilterSample {
  double height;
  double support;
};

FilterSample sample_filter(FilterShape shape, double x) {
  const double wave = std::cos(std::numbers::pi * x);
  // flam3 applies the Lanczos window twice.
  const auto lanczos = [x](double a) {
    return FilterSample{x < a ? sinc(x) * std::pow(sinc(x / a), 2) : 0, a};
  };
  switch (shape) {
    case FilterShape::gaussian:
      return {std::exp(-2 * x * x), 1.5};
    case FilterShape::hermite:
      return {cubic_filter(x, 0, 0), 1};
    case FilterShape::box:
      return {x <= 0.5 ? 1.0 : 0.0, 0.5};
    case FilterShape::triangle:
      return {std::max(1 - x, 0.0), 1};
    case FilterShape::bell:
    case FilterShape::quadratic:
      return {x < 0.5 ? 0.75 - x * x : std::pow(std::max(1.5 - x, 0.0), 2) / 2, 1.5};
    case FilterShape::bspline:
      return {cubic_filter(x, 1, 0), 2};
    case FilterShape::mitchell:
      return {cubic_filter(x, 1.0 / 3, 1.0 / 3), 2};
    case FilterShape::catrom:
      return {cubic_filter(x, 0, 0.5), 2};
    case FilterShape::lanczos3:
      return lanczos(3);
    case FilterShape::lanczos2:
      return lanczos(2);
    case FilterShape::blackman:
      return {sinc(x) * (0.34 + 0.5 * wave + 0.16 * wave * wave), 1};
    case FilterShape::hamming:
      return {sinc(x) * (0.54 + 0.46 * wave), 1};
    case FilterShape::hanning:
      return {sinc(x) * (0.5 + 0.5 * wave), 1};
  }
  return {};
}

}  // namespace

Sampling drawn_sampling(const Flame& flame) {
  // flam3 lists its filters' names and their formulas in different orders.
  using enum FilterShape;
  static const std::map<FilterShape, FilterShape> in_flam3{
      {lanczos3, mitchell}, {lanczos2, blackman}, {mitchell, catrom}, {blackman, hanning},
      {catrom, hamming},    {hamming, lanczos3},  {hanning, lanczos2}};
  Sampling sampling = flame.sampling;
  if (flame.dialect == Dialect::flam3 && in_flam3.contains(sampling.filter_shape)) {
    sampling.filter_shape = in_flam3.at(sampling.filter_shape);
  }
  return sampling;
}

std::vector<float> filter_taps(const Sampling& sampling, int supersample) {
  const double radius = sampling.filter_radius * supersample;
  int count = static_cast<int>(2 * sample_filter(sampling.filter_shape, 0).support * radius) + 1;
  count += (count + supersample) % 2;
  std::vector<float> taps(count);
  for (int i = 0; i < count && radius > 0; ++i) {
    taps[i] = sample_filter(sampling.filter_shape, std::abs(i - (count - 1) / 2.0) / radius).height;
  }
  // A filter too narrow to touch any cell's centre becomes the pixel's mean.
  if (std::reduce(taps.begin(), taps.end()) < 1e-6F) taps.assign(supersample, 1);
  const float sum = std::reduce(taps.begin(), taps.end());
  for (float& tap : taps) tap /= sum;
  return taps;
}

double curve_value(const ToneCurve& curve, double x) {
  if (curve.size() < 2) return x;
  x = std::min(std::max(x, curve.front().x), curve.back().x);
  const auto width = [&](size_t i) { return std::max(curve[i + 1].x - curve[i].x, 1e-9); };
  const auto slope = [&](size_t i) { return (curve[i + 1].y - curve[i].y) / width(i); };
  // Each inner point bends by what its two neighbours ask, as Fractorium draws its curves.
  const auto bend = [&](size_t i) {
    return i == 0 || i + 1 == curve.size() ? 0 : 3 * (slope(i) - slope(i - 1)) / (width(i) + width(i - 1));
  };
  size_t i = 0;
  while (i + 2 < curve.size() && x > curve[i + 1].x) ++i;
  const double t = (x - curve[i].x) / width(i);
  const double sag = t * (1 - t) * ((2 - t) * bend(i) + (1 + t) * bend(i + 1)) * width(i) * width(i) / 6;
  return std::clamp(std::lerp(curve[i].y, curve[i + 1].y, t) - sag, 0.0, 1.0);
}

}  // namespace vf
