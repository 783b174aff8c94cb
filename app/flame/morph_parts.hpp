#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "flame/genome.hpp"

namespace vf {

/// Several things with a weight each. The weights sum to 1; on a smooth path some are negative.
template <class T>
struct Mixture {
  std::vector<const T*> items;
  std::span<const double> weights;

  /// The weighted sum of a member, or of what a function gives for each item.
  template <class Part>
  auto operator()(const Part& part) const {
    std::remove_cvref_t<std::invoke_result_t<Part, const T&>> sum{0};
    for (size_t i = 0; i < items.size(); ++i) {
      auto term = std::invoke(part, *items[i]);
      term *= weights[i];
      sum += term;
    }
    return sum;
  }

  /// The same weights on a part of each item.
  template <class Part>
  auto of(const Part& part) const {
    Mixture<std::remove_cvref_t<std::invoke_result_t<Part, const T&>>> parts{{}, weights};
    for (const T* item : items) parts.items.push_back(&std::invoke(part, *item));
    return parts;
  }

  const T& heaviest() const {
    return *items[std::max_element(weights.begin(), weights.end()) - weights.begin()];
  }
};

/// One of the attributes that only morphing reads; empty if the flame lacks it.
std::string morph_attribute(const Flame& flame, std::string_view name);

/// Gives the flames the same xforms with the same variations, without changing what any of them draws.
/// What is added is chosen to grow smoothly into its neighbour, along a polar path or a straight one.
void align_flames(std::span<Flame> flames, bool polar);

/// The rules are those of the flame where the morph sets out.
FlamePalette mix_palettes(const Mixture<FlamePalette>& palettes, const Flame& rules);

}  // namespace vf
