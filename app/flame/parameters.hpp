#pragma once

#include "flame/catalogue.hpp"

namespace vf {

/// The camera, tone, sampling and palette: all but the xforms.
ParamList picture_parameters(Flame& flame);

/// An xform's own numbers and those of its variations. The prefix ends in a dot.
ParamList xform_parameters(Xform& xform, const std::string& prefix, bool final,
                           const VariationCatalogue& catalogue);

/// The weight of the xform's variation at the index, then its parameters.
ParamList variation_parameters(Xform& xform, size_t index, const std::string& prefix,
                               const VariationCatalogue& catalogue);

/// For the xform whose index is `from`.
Param xaos_parameter(Xform& xform, size_t from, size_t to);

/// What the names of an xform's parameters start with: "xform.0." or "final.0.".
std::string xform_prefix(size_t index, bool final);

}  // namespace vf
