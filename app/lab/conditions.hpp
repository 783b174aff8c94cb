#pragma once

#include <span>

#include "compute/tokens.hpp"

namespace vf {

struct LineToken : Token {
  int line = 1;
};

/// The tokens of the directive whose # comes first, through any continued lines.
std::span<const LineToken> directive_at(std::span<const LineToken> tokens);

/// The source's tokens without #if and its kin, and without the branches that the compiler is sure to skip.
/// Where a condition takes arithmetic, or a macro that the device or its driver may define, every branch
/// stays.
std::vector<LineToken> live_tokens(std::string_view source);

}  // namespace vf
