#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace vf {

/// One measured figure.
struct BenchRow {
  std::string name;  ///< Lower case, with dots between groups: "volume.opaque.frame".
  double value = 0;
  std::string unit;
};

using BenchRows = std::vector<BenchRow>;

/// Of at least one value.
inline double median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace vf
