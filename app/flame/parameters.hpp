#pragma once

#include "flame/catalogue.hpp"

namespace vf {

/// The camera, tone, sampling and palette: all but the xforms.
ParamList picture_parameters(Flame& flame);

/// An xform's own numbers and those of its variations. The prefix ends in a dot.
ParamList xform_parameters(Xform& xform, const std::string& prefix, bool final,
                           const VariationCatalogue& catalogue);

/// The weight, named by the prefix without its last dot, then the variation's parameters.
ParamList variation_parameters(Variation& variation, const std::string& prefix,
                               const VariationCatalogue& catalogue);

}  // namespace vf
