#pragma once

#include <map>

#include "compute/kernel_files.hpp"

namespace vf {

/// A compiler's command line, with the parts that we apply ourselves taken out.
struct BuildOptions {
  std::map<std::string, std::string> defines;  ///< From -D NAME or -D NAME=VALUE.
  std::vector<fs::path> include_paths;         ///< From -I FOLDER.
  std::string for_driver;
};

/// Double quotes keep blanks inside a word. Throws an Error for a decimal comma or a malformed option.
BuildOptions parse_build_options(std::string_view text);

/// From "A=1 B" to "-DA=1 -DB ". A word that has its -D already keeps it.
std::string define_options(std::string_view defines);

/// The word, quoted so that parse_build_options keeps it whole.
std::string quote_option(std::string_view word);

/// Holds options that the user adds to every built-in program. It may not exist.
fs::path builtin_options_file();

}  // namespace vf
