#include "ui/folder_listing.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

fs::path users_home() {
  const char* home = std::getenv("HOME");
  return home ? home : "/";
}

}  // namespace

std::vector<FolderEntry> list_folder(const fs::path& folder) {
  std::error_code failure;
  const fs::directory_iterator files(folder, failure);
  if (failure) throw FileError(folder, "The folder cannot be read: {}.", failure.message());
  std::vector<FolderEntry> entries;
  for (const fs::directory_entry& file : files) {
    const uintmax_t bytes = file.file_size(failure);
    entries.push_back({.name = file.path().filename().string(), .bytes = failure ? 0 : bytes});
    entries.back().is_folder = file.is_directory(failure);
  }
  std::ranges::sort(entries, [](const FolderEntry& a, const FolderEntry& b) {
    if (a.is_folder != b.is_folder) return a.is_folder;
    return strverscmp(lowercase(a.name).c_str(), lowercase(b.name).c_str()) < 0;
  });
  return entries;
}

std::vector<Place> usual_places() {
  std::error_code ignored;
  std::vector<Place> places{{"Home", users_home()}};
  if (fs::current_path(ignored) != users_home())
    places.push_back({"Working folder", fs::current_path(ignored)});
  for (const char* name : {"Desktop", "Documents", "Downloads", "Pictures"})
    places.push_back({name, users_home() / name});
  places.push_back({"Drives", "/media" / users_home().filename()});
  places.push_back({"Computer", "/"});
  std::erase_if(places, [&](const Place& place) { return !fs::is_directory(place.path, ignored); });
  return places;
}

fs::path typed_path(const fs::path& folder, std::string_view text) {
  if (text == "~") return users_home();
  return (text.starts_with("~/") ? users_home() / text.substr(2) : folder / text).lexically_normal();
}

fs::path pictures_folder() {
  const fs::path pictures = users_home() / "Pictures";
  return fs::is_directory(pictures) ? pictures : fs::current_path();
}

}  // namespace vf
