#pragma once

#include <vector>

#include "core/files.hpp"

namespace vf {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
  uintmax_t bytes = 0;
};

/// Folders first, then by name in any letter case, with "sub-2" before "sub-10".
std::vector<FolderEntry> list_folder(const fs::path& folder);

struct Place {
  std::string name;
  fs::path path;
};

/// The home folder, the working folder and others that exist.
std::vector<Place> usual_places();

/// What the user means by this text in this folder. "~" is the home folder.
fs::path typed_path(const fs::path& folder, std::string_view text);

/// ~/Pictures if it exists, else the working folder.
fs::path pictures_folder();

}  // namespace vf
