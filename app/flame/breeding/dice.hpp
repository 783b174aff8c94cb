#pragma once

#include <cmath>
#include <cstdint>
#include <glm/vec2.hpp>
#include <initializer_list>
#include <numbers>
#include <random>

namespace vf {

/// Random choices that a seed repeats.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  uint64_t seed() { return engine_(); }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  /// Both ends are included.
  int whole(int low, int high) { return low + static_cast<int>(between(0, high + 1 - low)); }
  bool chance(double share) { return between(0, 1) < share; }
  double sign() { return chance(0.5) ? 1 : -1; }
  double angle() { return between(-std::numbers::pi, std::numbers::pi); }
  glm::dvec2 away(double low, double high) {
    const double direction = angle();
    return glm::dvec2(std::cos(direction), std::sin(direction)) * between(low, high);
  }

  template <class List>
  auto& among(List& list) {
    return *(std::begin(list) + whole(0, static_cast<int>(std::size(list)) - 1));
  }
  template <class T>
  T one_of(std::initializer_list<T> list) {
    return among(list);
  }

 private:
  std::mt19937_64 engine_;
};

/// Two sources, so that many flames can be tried which differ only in numbers and so share one program.
struct Luck {
  Dice structure;  ///< For which xforms and variations there are. Its draws must not depend on the other's.
  Dice numbers;
};

}  // namespace vf
