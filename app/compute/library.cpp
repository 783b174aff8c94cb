#include "compute/library.hpp"

#include <algorithm>

#include "compute/tokens.hpp"
#include "core/progress.hpp"

namespace vf {
namespace {

std::string argument_type(const cl::Kernel& kernel, cl_uint index) {
  std::string type = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index);
  const auto access = kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(index);
  if (access == CL_KERNEL_ARG_ACCESS_READ_ONLY) return "read_only " + type;
  if (access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY) return "write_only " + type;
  const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index);
  if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE) return type;
  if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT) return "constant " + type;
  if (kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(index) & CL_KERNEL_ARG_TYPE_CONST)
    type.insert(0, "const ");
  return (space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "local " : "global ") + type;
}

KernelListing list_kernel(const cl::Program& program, const std::string& name) {
  const cl::Kernel kernel(program, name.c_str());
  KernelListing listing{.name = name};
  for (cl_uint index = 0; index < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++index) {
    listing.arguments.push_back({kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index), argument_type(kernel, index)});
  }
  return listing;
}

/// Where "void NAME" first stands; for a kernel that a macro names, the top of the first file.
SourcePlace kernel_place(const ExpandedSource& source, std::span<const Token> tokens,
                         const std::string& name) {
  const auto found = std::ranges::adjacent_find(
      tokens, [&](const Token& a, const Token& b) { return a.text == "void" && b.text == name; });
  if (found == tokens.end()) return {source.files.front(), 1};
  return source.place(
      1 + static_cast<int>(std::count(source.text.begin(), source.text.begin() + found->offset, '\n')));
}

}  // namespace

std::string KernelListing::signature() const {
  std::string list;
  for (const KernelArgument& argument : arguments) {
    list += fmt::format("{}{} {}", list.empty() ? "" : ", ", argument.type, argument.name);
  }
  return fmt::format("{}({})", name, list);
}

std::vector<fs::path> library_files(std::span<const fs::path> paths) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    if (!fs::exists(path, ignored)) throw FileError(path, "There is no such file or folder.");
    const auto found = fs::is_directory(path, ignored) ? kernel_files_in(path) : std::vector{path};
    if (found.empty()) throw FileError(path, "The folder holds no .cl file.");
    for (const fs::path& file : found) {
      const fs::path whole = fs::absolute(file).lexically_normal();
      if (std::ranges::count(files, whole) == 0) files.push_back(whole);
    }
  }
  return files;
}

LibraryEntry KernelLibrary::add(const std::vector<fs::path>& files, const std::string& source) {
  const Stopwatch watch;
  LibraryEntry entry{.files = files};
  try {
    const Build build = build_program(context_, {.name = files.front().string(),
                                                 .files = source.empty() ? files : std::vector<fs::path>(),
                                                 .generated = source,
                                                 .options = options_ + " -cl-kernel-arg-info"});
    entry.built = true;
    entry.source = build.source;
    entry.log = build.log;
    const std::vector<Token> tokens = tokenize(build.source->text);
    for (const std::string& name : kernel_names(build.program)) {
      entry.kernels.push_back(list_kernel(build.program, name));
      const SourcePlace place = kernel_place(*build.source, tokens, name);
      const SourcePlace& first = kernels_.try_emplace(name, place).first->second;
      if (first == place) continue;  // As when two files include it.
      entry.log.push_back(
          {Severity::warning, place, 1,
           fmt::format("the kernel {} is also defined at {}:{}", name, first.file.string(), first.line)});
    }
  } catch (const BuildError& error) {
    entry.log = error.log;
  }
  entry.seconds = watch.seconds();
  return entry;
}

}  // namespace vf
