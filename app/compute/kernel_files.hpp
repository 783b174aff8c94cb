#pragma once

#include <vector>

#include "core/files.hpp"

namespace vf {

inline constexpr size_t max_kernel_file_bytes = size_t{16} << 20;

/// The kernels that ship with the program.
fs::path shipped_kernel_folder();

/// A file in here stands in for the shipped file of the same relative name. It may not exist yet.
fs::path user_kernel_folder();

/// The user's own variations. It may not exist yet.
fs::path user_variation_folder();

/// The file that a name means. A relative name is under kernels/, and means the user's copy where there
/// is one. An absolute name is that very file.
fs::path locate_kernel_file(const fs::path& name);

struct KernelFile {
  fs::path path;  ///< Where it was found. Name this in a #line directive.
  std::string text;
};

/// All kernel source is read through this.
KernelFile read_kernel_file(const fs::path& name);

/// The .cl files in a folder and below it, sorted, without hidden ones. None if there is no such folder.
std::vector<fs::path> kernel_files_in(const fs::path& folder);

/// The relative name of a shipped file or of the user's copy of one; empty for any other file.
fs::path builtin_name(const fs::path& path);

/// Whether the path names a file in shipped_kernel_folder().
bool is_shipped(const fs::path& path);

/// Saves the text and returns where: the text of a shipped file goes into the user's copy.
fs::path save_kernel_file(const fs::path& path, std::string_view text);

/// Makes the shipped file count again. The user's copy is kept under the name that is returned.
fs::path restore_builtin(const fs::path& name);

}  // namespace vf
