#pragma once

#include <optional>
#include <span>

#include "flame/catalogue.hpp"

namespace vf {

/// The flame with the affine of each animated xform turned, and its <motion> elements applied. One turn is a
/// seamless loop.
Flame spin(Flame flame, double turns, const VariationCatalogue& catalogue);

/// The flames' own `time` attributes, if there are several flames and each is later than the one before.
std::optional<std::vector<double>> key_times(std::span<const Flame* const> flames);

/// The flame between keys, as flam3-animate finds it. Position 0 is the first key and 1 the second.
/// It follows the keys' `interpolation`, `interpolation_type` and `palette_interpolation` attributes.
Flame morph(std::span<const Flame* const> keys, double position, const VariationCatalogue& catalogue);

/// One flame becoming another while both turn once, as between two loops of flam3-genome's sequences.
Flame transition(const Flame& from, const Flame& to, double fraction, const VariationCatalogue& catalogue);

}  // namespace vf
