#include "lab/number_type.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace vf {

std::optional<NumberType> number_type(std::string_view name) {
  static constexpr std::pair<std::string_view, NumberType> scalars[] = {
      {"char", {false, 1}}, {"uchar", {false, 1}}, {"short", {false, 2}}, {"ushort", {false, 2}},
      {"int", {false, 4}},  {"uint", {false, 4}},  {"long", {false, 8}},  {"ulong", {false, 8}},
      {"half", {true, 2}},  {"float", {true, 4}},  {"double", {true, 8}}};
  for (const auto& [scalar, type] : scalars) {
    for (const int width : {1, 2, 3, 4, 8, 16}) {
      if (name == std::string(scalar) + (width > 1 ? std::to_string(width) : "")) {
        return NumberType{type.is_real, type.scalar_bytes, width};
      }
    }
  }
  return std::nullopt;
}

std::string pack_numbers(const NumberType& type, std::span<const double> numbers) {
  std::string bytes(type.bytes(), '\0');
  for (size_t i = 0; i < std::min<size_t>(numbers.size(), type.width); ++i) {
    const auto put = [&](auto number) { std::memcpy(&bytes[i * sizeof number], &number, sizeof number); };
    const auto whole = static_cast<int64_t>(std::clamp(numbers[i], -9e18, 9e18));
    if (type.is_real && type.scalar_bytes == 4) put(static_cast<float>(numbers[i]));
    if (type.is_real && type.scalar_bytes == 8) put(numbers[i]);
    if (type.is_real) continue;
    if (type.scalar_bytes == 1) put(static_cast<int8_t>(whole));
    if (type.scalar_bytes == 2) put(static_cast<int16_t>(whole));
    if (type.scalar_bytes == 4) put(static_cast<int32_t>(whole));
    if (type.scalar_bytes == 8) put(whole);
  }
  return bytes;
}

}  // namespace vf
