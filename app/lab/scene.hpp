#pragma once

#include "core/files.hpp"
#include "core/param.hpp"

namespace vf {

/// The user's own kernel, with the values of its arguments.
struct LabScene {
  fs::path path;
  double time = 0;  ///< Seconds.
  int frame = 0;
  bool needs_consent = false;
  bool operator==(const LabScene&) const = default;
};

/// Reads the source's annotations; it builds and runs nothing.
LabScene open_lab(const fs::path& path);

ParamList parameters(LabScene& scene);

}  // namespace vf
