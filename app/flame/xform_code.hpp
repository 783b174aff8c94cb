#pragma once

#include "flame/catalogue.hpp"

namespace vf {

/// One xform as OpenCL C. The text depends only on the xform's structure and never on its numbers, so
/// that no slider recompiles and xforms of one structure share a function.
struct XformCode {
  /// The body of a function (Walker* p, Numbers n) that applies the variations. It is called between
  /// enter_xform and leave_xform, which do what all xforms share. Opacity and bad points are the caller's.
  std::string apply;
  /// The body of a function (global float* n), run once after the numbers change, that fills in what
  /// the variations derive from their parameters.
  std::string prepare;
  /// Source that both need, in order. Equal pieces of several xforms are compiled once.
  std::vector<std::string> definitions;
  std::vector<float> numbers;
  bool reads_z = false;  ///< Whether z can change x, y, the colour or whether a point is hidden.
};

/// Variations that the catalogue lacks are left out.
XformCode xform_code(const Xform& xform, const Flame& flame, const VariationCatalogue& catalogue);

}  // namespace vf
