#pragma once

#include "flame/xform_code.hpp"
#include "support/support.hpp"

namespace vf::test {

/// As the kernels' Walker.
struct Walker {
  float x = 0, y = 0, z = 0;
  float color = 0, color2 = 0;
  int hidden = 0;
  uint32_t rng = 0;
};

const VariationCatalogue& built_in_variations();

/// Seeded points within this distance of the origin along each axis, each with its own random state.
std::vector<Walker> ordinary_points(int count, float reach = 2);

/// An xform of one variation with the values that the editor starts it at.
Xform xform_of(const VariationType& type, double weight = 1, Stage stage = Stage::normal);

/// To build quickly, nothing is inlined or optimised.
enum class Build { as_rendered, quickly };

/// What each xform makes of each point, from one program.
std::vector<std::vector<Walker>> apply_xforms(const std::vector<XformCode>& xforms,
                                              const std::vector<Walker>& points,
                                              Build build = Build::as_rendered);

/// The same for xforms of built-in variations.
std::vector<std::vector<Walker>> apply_xforms(const std::vector<Xform>& xforms, const Flame& flame,
                                              const std::vector<Walker>& points,
                                              Build build = Build::as_rendered);

}  // namespace vf::test
