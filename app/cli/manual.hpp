#pragma once

#include "cli/command.hpp"

namespace vf {

/// "voxflame render".
std::string invocation(const Command& command);

/// What --help prints.
std::string help_text(const Command& command);

}  // namespace vf
