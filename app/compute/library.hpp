#pragma once

#include "compute/build.hpp"

namespace vf {

struct KernelArgument {
  std::string name;
  std::string type;  ///< With its qualifiers, as in "global const float4*".
};

struct KernelListing {
  std::string name;
  std::vector<KernelArgument> arguments;

  /// As in "blur(global float* out, int radius)".
  std::string signature() const;
};

/// One program of a library, as the driver saw it.
struct LibraryEntry {
  std::vector<fs::path> files;
  bool built = false;
  std::shared_ptr<const ExpandedSource> source;  ///< Null unless the compiler took it.
  std::vector<KernelListing> kernels;            ///< None in a file of helpers.
  std::vector<Diagnostic> log;
  double seconds = 0;
};

/// The files that are named, and the .cl files under the folders, each once and as absolute paths.
/// Throws an Error for a path that does not exist or a folder with none.
std::vector<fs::path> library_files(std::span<const fs::path> paths);

/// Builds programs one at a time, and runs nothing.
class KernelLibrary {
 public:
  KernelLibrary(Context& context, std::string options) : context_(context), options_(std::move(options)) {}

  /// Builds the files as one program. A fault in them is in the entry's log, as is a warning for each kernel
  /// whose name an earlier program has taken.
  /// Where there is a source, it is built in place of the files.
  LibraryEntry add(const std::vector<fs::path>& files, const std::string& source = "");

 private:
  Context& context_;
  std::string options_;
  std::map<std::string, SourcePlace> kernels_;
};

}  // namespace vf
