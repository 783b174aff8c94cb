#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "compute/kernel_files.hpp"

namespace vf {

inline constexpr int max_include_depth = 32;

/// What to build.
struct ProgramRequest {
  std::string name;  ///< Shown to the user, as in "flame iteration".
  /// In order. A relative path is under kernels/; an absolute one is the user's own file.
  std::vector<fs::path> files;
  std::string generated;  ///< Source that follows the files. It may include others, and use #line.
  std::map<std::string, std::string> defines;
  std::string options;  ///< As on a compiler's command line, -D and -I included.
  bool operator==(const ProgramRequest&) const = default;
};

struct SourcePlace {
  fs::path file;  ///< Absolute where it is a real file; else a name such as "generated".
  int line = 0;   ///< From 1.
  bool operator==(const SourcePlace&) const = default;
};

/// A request as one text. It names no folder, so it is the same wherever the program is installed.
struct ExpandedSource {
  struct Run {
    int first_line = 1;  ///< In the text.
    SourcePlace from;
    bool operator==(const Run&) const = default;
  };

  std::string name;
  std::string text;
  std::string options;            ///< For the driver.
  std::vector<Run> runs;          ///< Of lines that follow each other in one file.
  std::vector<fs::path> files;    ///< Every real file that has a part in the text.
  std::vector<fs::path> missing;  ///< Where an included file was looked for in vain.
  std::string edited;  ///< The lines and options that are the user's own; empty if all of it shipped.

  /// Where a line of the text came from.
  SourcePlace place(int line) const;
  bool operator==(const ExpandedSource&) const = default;
};

/// Replaces each #include by its file, which is looked for beside the includer, in the -I folders and
/// under kernels/. A built-in file or one with `#pragma once` is included once, and no file within
/// itself. One that is missing becomes an #error, so that it counts only where the compiler reaches it.
ExpandedSource expand_source(const ProgramRequest& request);

/// Whether the files no longer give this source.
bool is_out_of_date(const ProgramRequest& request, const ExpandedSource& source);

}  // namespace vf
