#pragma once

#include <optional>
#include <span>
#include <string>

namespace vf {

/// One of OpenCL C's scalar or vector types.
struct NumberType {
  bool is_real = true;
  int scalar_bytes = 4;
  int width = 1;

  /// A vector of three takes the room of four.
  size_t bytes() const { return static_cast<size_t>(scalar_bytes) * (width == 3 ? 4 : width); }
  bool operator==(const NumberType&) const = default;
};

/// From a name such as "uchar4".
std::optional<NumberType> number_type(std::string_view name);

/// The bytes of a kernel argument of this type. Components beyond the numbers are 0.
std::string pack_numbers(const NumberType& type, std::span<const double> numbers);

}  // namespace vf
