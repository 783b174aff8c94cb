#pragma once

#include "core/files.hpp"

namespace vf {

/// Changes when the file is written or replaced, and is empty while there is none. It is cheaper than reading
/// the file, and the same on every machine that mounts it.
std::string file_stamp(const fs::path& path);

}  // namespace vf
