#include <algorithm>
#include <tuple>

#include "flame/morph_parts.hpp"

namespace vf {
namespace {

/// Those of the candidates that the xforms use, sharing a weight of 1.
std::vector<Variation> used_by(const std::vector<const Xform*>& xforms,
                               const std::vector<Variation>& candidates) {
  std::vector<Variation> used;
  for (const Variation& candidate : candidates) {
    for (const Xform* xform : xforms) {
      const auto found = std::ranges::find_if(xform->variations, [&](const Variation& variation) {
        return variation.name == candidate.name && variation.stage == Stage::normal && variation.weight > 0;
      });
      if (found == xform->variations.end()) continue;
      used.push_back(candidate);
      used.back().values.insert(found->values.begin(), found->values.end());
      break;
    }
  }
  for (Variation& variation : used) variation.weight = 1.0 / used.size();
  return used;
}

/// A form of the identity from which these xforms are reached without tearing a hole in the picture.
Xform identity_beside(const std::vector<const Xform*>& neighbours, bool polar) {
  const std::vector<Variation> inverting{{"spherical"}, {"ngon"},      {"julian"},     {"juliascope"},
                                         {"polar"},     {"wedge_sph"}, {"wedge_julia"}};
  const std::vector<Variation> at_rest{
      {.name = "rectangles", .values = {{"x", 0}, {"y", 0}}},
      {.name = "rings2", .values = {{"val", 0}}},
      {.name = "fan2", .values = {{"x", 0}, {"y", 0}}},
      {.name = "blob", .values = {{"low", 1}, {"high", 1}, {"waves", 1}}},
      {.name = "perspective", .values = {{"angle", 0}}},
      {.name = "curl", .values = {{"c1", 0}, {"c2", 0}}},
      {.name = "super_shape", .values = {{"n1", 2}, {"n2", 2}, {"n3", 2}, {"rnd", 0}, {"holes", 0}}},
  };
  if (polar && !used_by(neighbours, inverting).empty()) {
    return {.affine = {{-1, 0}, {0, -1}}, .variations = {{.name = "linear", .weight = -1}}};
  }
  if (auto used = used_by(neighbours, at_rest); !used.empty()) return {.variations = std::move(used)};
  if (auto used = used_by(neighbours, {{"fan"}, {"rings"}}); !used.empty()) {
    return {.affine = {{0, 1}, {1, 0}}, .variations = std::move(used)};
  }
  return {.variations = {{"linear"}}};
}

/// Returns how many each flame now has.
size_t pad_xforms(std::span<Flame> flames, std::vector<Xform> Flame::* list, bool polar) {
  const bool final = list == &Flame::finals;
  std::vector<size_t> counts;
  for (const Flame& flame : flames) counts.push_back((flame.*list).size());
  const size_t most = std::ranges::max(counts);
  for (size_t k = 0; k < flames.size(); ++k) {
    for (size_t i = counts[k]; i < most; ++i) {
      std::vector<const Xform*> neighbours;
      for (const size_t other : {k - 1, k + 1}) {
        if (other < flames.size() && i < counts[other]) neighbours.push_back(&(flames[other].*list)[i]);
      }
      Xform padding = identity_beside(neighbours, polar);
      padding.weight = 0;
      padding.color = (final ? flames[k].xforms.size() + i : i) % 2;
      padding.color_speed = final ? 0 : 0.5;
      padding.animate = !final && polar;
      (flames[k].*list).push_back(std::move(padding));
    }
  }
  return most;
}

/// A variation that an xform lacks joins it with no weight, and with another's values.
void share_variations(const std::vector<Xform*>& xforms) {
  using Slot = std::tuple<Stage, std::string, int>;  // The number counts earlier uses in the same xform.
  std::vector<std::map<Slot, Variation>> owned(xforms.size());
  std::vector<Slot> order;
  std::map<Slot, Variation> absent;
  for (size_t k = 0; k < xforms.size(); ++k) {
    for (const Variation& variation : xforms[k]->variations) {
      Slot slot{variation.stage, variation.name, 0};
      while (owned[k].contains(slot)) ++std::get<int>(slot);
      owned[k][slot] = variation;
      if (!absent.contains(slot)) order.push_back(slot);
      if (!absent.contains(slot) || variation.weight != 0) (absent[slot] = variation).weight = 0;
    }
  }
  for (size_t k = 0; k < xforms.size(); ++k) {
    xforms[k]->variations.clear();
    for (const Slot& slot : order) {
      const bool own = owned[k].contains(slot) && owned[k][slot].weight != 0;
      xforms[k]->variations.push_back(own ? owned[k][slot] : absent[slot]);
    }
  }
}

}  // namespace

void align_flames(std::span<Flame> flames, bool polar) {
  for (Flame& flame : flames) {
    // A row longer than the list of xforms would otherwise come to apply to those that are added.
    for (Xform& xform : flame.xforms) xform.xaos.resize(std::min(xform.xaos.size(), flame.xforms.size()));
  }
  for (const auto list : {&Flame::xforms, &Flame::finals}) {
    const size_t count = pad_xforms(flames, list, polar);
    for (size_t i = 0; i < count; ++i) {
      std::vector<Xform*> column;
      for (Flame& flame : flames) column.push_back(&(flame.*list)[i]);
      share_variations(column);
    }
  }
}

}  // namespace vf
