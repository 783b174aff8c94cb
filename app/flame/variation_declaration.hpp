#pragma once

#include "flame/catalogue.hpp"
#include "flame/variation_items.hpp"

namespace vf {

/// What the /// lines before a variation say.
struct VariationDeclaration {
  struct Derived {
    int line = 0;
    std::string_view name;
    std::string_view expression;
  };

  VariationType type;  ///< Without its code's definitions.
  std::vector<Derived> derived;
};

/// Throws a VariationError for a line that it does not understand.
VariationDeclaration read_declaration(const SourceItem& item);

}  // namespace vf
