#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace vf {

/// A file of variations in a form that a compiler can judge.
struct VariationCheck {
  std::string source;                 ///< Its variations, with the prelude and the helpers that they use.
  std::vector<std::string> problems;  ///< As VariationCatalogue::problems().
};

/// Nothing if the file defines no variation, or cannot be read.
std::optional<VariationCheck> variation_check(const fs::path& path);

}  // namespace vf
