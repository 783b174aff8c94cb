#include "flame/symmetry.hpp"

#include <cmath>
#include <map>
#include <numbers>

#include "core/error.hpp"

namespace vf {
namespace {

Xform symmetry_xform(const Affine& map, double color) {
  return {.color = color, .color_speed = 0, .animate = false, .affine = map, .variations = {{"linear"}}};
}

}  // namespace

void add_symmetry(Flame& flame, int kind) {
  const long order = std::labs(kind);
  if (std::ssize(flame.xforms) + order - (kind > 0 ? 1 : 0) > max_xforms) {
    throw Error("A symmetry of order {} needs more xforms than the limit of {}.", order, max_xforms);
  }
  if (kind < 0) flame.xforms.push_back(symmetry_xform({.x = {-1, 0}}, 1));
  // flam3 orders them by their rounded determinants, and xaos and morphs depend on the order.
  std::multimap<double, Xform> turns;
  for (int turn = 1; turn < order; ++turn) {
    const double angle = 2 * std::numbers::pi * turn / order;
    const double c = std::round(std::cos(angle) * 1e6) / 1e6 + 0.0;
    const double s = std::round(std::sin(angle) * 1e6) / 1e6 + 0.0;
    turns.emplace(c * c + s * s,
                  symmetry_xform({{c, s}, {0.0 - s, c}}, order < 3 ? 0 : (turn - 1.0) / (order - 2.0)));
  }
  for (const auto& [determinant, xform] : turns) flame.xforms.push_back(xform);
}

}  // namespace vf
