#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace vf {

/// What to build.
struct ProgramRequest {
  std::string name;  ///< Shown to the user, as in "flame iteration".
  /// In order. A relative path is under kernels/; an absolute one is the user's own file.
  std::vector<fs::path> files;
  std::string generated;  ///< Source that follows the files. It may include others.
  std::map<std::string, std::string> defines;
  std::string options;
  bool operator==(const ProgramRequest&) const = default;
};

/// The request as one text, with every #include replaced by its file. Each file is included once.
std::string expand_source(const ProgramRequest& request);

}  // namespace vf
