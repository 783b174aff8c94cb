#pragma once

#include "cli/command.hpp"

namespace vf {

inline constexpr std::string_view generated_note =
    "<!-- `./dev docs` writes this page from the declarations in the source. -->";

/// A row of a Markdown table.
std::string table_row(const std::vector<std::string>& cells);

/// "voxflame render".
std::string invocation(const Command& command);

/// What --help prints.
std::string help_text(const Command& command);

/// docs/command-line.md.
std::string command_line_page();

/// docs/parameters.md.
std::string parameters_page();

/// voxflame.1.
std::string man_page();

}  // namespace vf
