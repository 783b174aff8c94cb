#pragma once

#include "flame/genome.hpp"

namespace vf {

/// The flame's sampling, with the filter that its program really draws under that name.
Sampling drawn_sampling(const Flame& flame);

/// The spatial filter along one axis, in cells. The taps sum to 1 and are centred on a pixel.
std::vector<float> filter_taps(const Sampling& sampling, int supersample);

/// A tone curve's value, on the smooth line through its points.
double curve_value(const ToneCurve& curve, double x);

}  // namespace vf
