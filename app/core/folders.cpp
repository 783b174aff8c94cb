#include "core/folders.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

#include "core/error.hpp"

namespace vf {
namespace {

fs::path xdg_folder(const char* variable, const char* under_home) {
  if (const char* set = std::getenv(variable); set && set[0] == '/') return fs::path(set) / "voxflame";
  if (const char* home = std::getenv("HOME"); home && home[0] == '/') {
    return fs::path(home) / under_home / "voxflame";
  }
  const passwd* user = getpwuid(getuid());
  return fs::path(user ? user->pw_dir : "/nonexistent") / under_home / "voxflame";
}

fs::path find_data_folder() {
  const fs::path bin = executable_path().parent_path();
  for (const fs::path& prefix : {bin, bin.parent_path()}) {
    if (fs::is_directory(prefix / "share/voxflame/kernels")) return prefix / "share/voxflame";
  }
  throw FileError(bin.parent_path() / "share/voxflame", "The program's own files are missing; reinstall it.");
}

}  // namespace

fs::path executable_path() { return fs::read_symlink("/proc/self/exe"); }

fs::path data_folder() {
  static const fs::path folder = find_data_folder();
  return folder;
}

fs::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }
fs::path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

}  // namespace vf
