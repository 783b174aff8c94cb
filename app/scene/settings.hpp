#pragma once

#include <map>
#include <vector>

#include "core/files.hpp"

namespace vf {

/// What the window remembers between runs.
struct Settings {
  std::vector<fs::path> recent_files;         ///< Newest first.
  std::string device;                         ///< As choose_device takes it.
  std::map<std::string, std::string> layout;  ///< The window's own names and values.
  bool operator==(const Settings&) const = default;
};

/// The defaults if the file is absent or damaged.
Settings load_settings();
void save_settings(const Settings& settings);

void add_recent_file(Settings& settings, const fs::path& path);

}  // namespace vf
