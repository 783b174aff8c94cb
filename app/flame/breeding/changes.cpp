#include "flame/breeding/changes.hpp"

#include <algorithm>

#include "flame/breeding/recipes.hpp"
#include "flame/editing.hpp"
#include "flame/handles.hpp"
#include "flame/symmetry.hpp"

namespace vf {
namespace {

/// Moving a symmetry's xform would only break the symmetry.
bool keeps_symmetry(const Xform& xform) {
  return !xform.animate && xform.color_speed == 0 && xform.variations.size() == 1 &&
         xform.variations[0].name == "linear";
}

void change_shape(Flame& flame, double strength, Dice& dice) {
  const Xform* certain = &dice.among(flame.xforms);
  for (Xform& xform : flame.xforms) {
    if (&xform != certain && (keeps_symmetry(xform) || dice.chance(0.3))) continue;
    const double turn = dice.angle() * strength * 0.3;
    xform.affine = turned(xform.affine, turn, std::exp(dice.between(-0.15, 0.1) * strength));
    xform.affine.origin += dice.away(0.1, 0.5) * strength;
  }
}

void change_variations(Xform& xform, double strength, const VariationCatalogue& catalogue, Dice& dice) {
  if (keeps_symmetry(xform)) return;
  for (Variation& variation : xform.variations) {
    variation.weight *= std::exp(dice.between(-0.5, 0.4) * strength);
    const VariationType* type = catalogue.find(variation.name);
    if (!type) continue;
    for (const VariationParam& param : type->params) {
      const double old = variation.value(param.name, param.fallback);
      const double step = dice.between(-1, 1) * strength * (param.whole ? 3 : 0.1 + std::abs(old) / 2);
      const double value = std::clamp(param.whole ? std::round(old + step) : old + step,
                                      std::min(old, param.range.min), std::max(old, param.range.max));
      if (dice.chance(0.5) || (param.whole && value == 0) || value == param.lacking) continue;
      variation.values[param.name] = value;
    }
  }
}

void change_structure(Flame& flame, double strength, Luck& luck) {
  const int way = luck.structure.whole(0, 3);
  Variation variation = random_variation(luck);
  if (way == 0) {
    flame.finals = {random_lens(luck)};
  } else if (way == 1) {
    const int order = luck.structure.whole(2, 6);
    add_symmetry(flame, luck.structure.chance(0.5) ? order : -order);
  } else if (way == 2) {
    Xform& xform = *find_xform(flame, add_xform(flame, false));
    xform.affine = turned({.origin = luck.numbers.away(0, 1)}, luck.numbers.angle());
    variation.weight = luck.numbers.between(0.2, 0.8);
    xform.variations = {variation};
  } else {
    Xform& xform = luck.structure.among(flame.xforms);
    variation.weight = luck.numbers.between(0.1, 0.8) * std::max(strength, 0.1);
    if (std::ranges::count(xform.variations, variation.name, &Variation::name) == 0)
      xform.variations.push_back(variation);
  }
}

/// The heavier of two at random, or the lighter.
template <class Xforms>
auto& xform_by_weight(Xforms& xforms, bool heavy, Dice& dice) {
  auto& one = dice.among(xforms);
  auto& other = dice.among(xforms);
  return (one.weight > other.weight) == heavy ? one : other;
}

/// The donor's summed variations take this share of the sum.
void mix_in_variations(Xform& xform, const Xform& donor, double share) {
  for (Variation& variation : xform.variations) {
    if (variation.stage == Stage::normal) variation.weight *= 1 - share;
  }
  for (Variation variation : donor.variations) {
    if (variation.stage != Stage::normal) continue;
    variation.weight *= share;
    const auto same = std::ranges::find(xform.variations, variation.name, staged_name);
    if (same == xform.variations.end()) {
      xform.variations.push_back(std::move(variation));
    } else {
      same->weight += variation.weight;
    }
  }
}

/// The xform keeps its place in the flame: its weight, colour, opacity and xaos.
void take_shape(Xform& xform, const Xform& donor, double turn) {
  xform.affine = turned(donor.affine, turn);
  xform.post = donor.post;
  xform.depth = donor.depth;
  xform.post_depth = donor.post_depth;
  xform.localized = donor.localized;
  xform.variations = donor.variations;
  xform.foreign = donor.foreign;
}

}  // namespace

void recolor(Flame& flame, std::span<const Gradient> palettes, Dice& dice) {
  if (!palettes.empty()) set_palette(flame.palette, dice.among(palettes));
  // The heaviest xforms colour most points, so they go to opposite ends.
  std::vector<Xform*> by_weight;
  for (Xform& xform : flame.xforms) {
    if (xform.color_speed != 0) by_weight.push_back(&xform);
  }
  std::ranges::sort(by_weight, std::greater(), &Xform::weight);
  const bool reversed = dice.chance(0.5);
  for (size_t rank = 0; rank < by_weight.size(); ++rank) {
    const double place = rank == 0 ? dice.between(0, 0.15) : dice.between(rank == 1 ? 0.7 : 0.3, 1);
    by_weight[rank]->color = reversed ? 1 - place : place;
    if (flame.palette.image) by_weight[rank]->color2 = dice.between(0, 1);
  }
}

Flame mutated(Flame flame, Mutation kind, double strength, const VariationCatalogue& catalogue,
              std::span<const Gradient> palettes, Luck& luck) {
  if (flame.xforms.empty()) add_xform(flame, false);
  if (kind == Mutation::shape) change_shape(flame, strength, luck.numbers);
  if (kind == Mutation::colors) recolor(flame, palettes, luck.numbers);
  if (kind == Mutation::structure) change_structure(flame, strength, luck);
  if (kind == Mutation::variations) {
    for (const XformPlace place : xform_places(flame))
      change_variations(*find_xform(flame, place), strength, catalogue, luck.numbers);
  }
  return flame;
}

Flame crossed(const Flame& mother, const Flame& father, Luck& luck) {
  Flame child = mother;
  if (luck.structure.chance(0.5)) child.palette = father.palette;
  if (father.xforms.empty()) return child;
  if (child.xforms.empty()) add_xform(child, false);
  // Two whole systems of xforms only blur each other, so the father gives one.
  const Xform& donor = xform_by_weight(father.xforms, true, luck.structure);
  const int way = luck.structure.whole(0, 3);
  Xform& own = xform_by_weight(child.xforms, way != 2, luck.structure);
  const double share = luck.numbers.between(0.15, 0.45);
  if (way == 0) {
    mix_in_variations(own, donor, share);
  } else if (way == 1) {
    const double weight = own.weight * share;
    Xform& added = *find_xform(child, add_xform(child, false));
    added.weight = weight;
    take_shape(added, donor, luck.numbers.angle());
  } else if (way == 2) {
    take_shape(own, donor, luck.numbers.angle());
  } else {
    mix_in_variations(*find_xform(child, add_xform(child, true)), donor, 2 * share);
  }
  return child;
}

}  // namespace vf
