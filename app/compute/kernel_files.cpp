#include "compute/kernel_files.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/folders.hpp"

namespace vf {
namespace {

/// Empty unless the path is inside the folder.
fs::path name_under(const fs::path& folder, const fs::path& path) {
  const fs::path name = path.lexically_normal().lexically_relative(folder);
  return name.empty() || *name.begin() == ".." ? fs::path() : name;
}

}  // namespace

fs::path shipped_kernel_folder() { return data_folder() / "kernels"; }
fs::path user_kernel_folder() { return config_folder() / "kernels"; }
fs::path user_variation_folder() { return config_folder() / "variations"; }

fs::path locate_kernel_file(const fs::path& name) {
  if (name.is_absolute()) return name;
  const fs::path copy = (user_kernel_folder() / name).lexically_normal();
  std::error_code ignored;
  return fs::exists(copy, ignored) ? copy : (shipped_kernel_folder() / name).lexically_normal();
}

KernelFile read_kernel_file(const fs::path& name) {
  KernelFile file{.path = locate_kernel_file(name)};
  file.text = read_text_file(file.path, max_kernel_file_bytes);
  if (file.text.find('\0') != std::string::npos) {
    throw FileError(file.path, "It holds zero bytes, as UTF-16 does. Save kernel source as UTF-8.");
  }
  return file;
}

std::vector<fs::path> kernel_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (has_suffix(entry->path(), ".cl") && !entry->is_directory(ignored)) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

fs::path builtin_name(const fs::path& path) {
  const fs::path shipped = shipped_kernel_folder();
  if (fs::path name = name_under(shipped, path); !name.empty()) return name;
  const fs::path name = name_under(user_kernel_folder(), path);
  std::error_code ignored;
  return !name.empty() && fs::exists(shipped / name, ignored) ? name : fs::path();
}

bool is_shipped(const fs::path& path) { return !name_under(shipped_kernel_folder(), path).empty(); }

fs::path save_kernel_file(const fs::path& path, std::string_view text) {
  fs::path destination = is_shipped(path) ? user_kernel_folder() / builtin_name(path) : path;
  std::error_code ignored;  // write_file reports a missing folder.
  fs::create_directories(destination.parent_path(), ignored);
  write_file(destination, text);
  return destination;
}

fs::path restore_builtin(const fs::path& name) {
  const fs::path copy = user_kernel_folder() / name;
  fs::path kept;
  for (int number = 1; kept.empty() || fs::exists(kept); ++number) {
    kept = fmt::format("{}.{}.old", copy.string(), number);
  }
  std::error_code error;
  fs::rename(copy, kept, error);
  if (error) throw FileError(copy, "It cannot be set aside: {}.", error.message());
  return kept;
}

}  // namespace vf
