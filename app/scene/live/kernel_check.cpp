#include "scene/live/kernel_check.hpp"

#include <algorithm>
#include <iterator>

#include "flame/variation_check.hpp"
#include "lab/program.hpp"

namespace vf {
namespace {

std::vector<Diagnostic> annotation_warnings(const ExpandedSource& source) {
  const auto is_helpers = [](const fs::path& file) { return builtin_name(file) == "voxflame.cl"; };
  if (std::ranges::none_of(source.files, is_helpers)) return {};
  try {
    std::vector<Diagnostic> problems = read_lab_program(source).problems;
    for (Diagnostic& problem : problems) problem.severity = Severity::warning;
    return problems;
  } catch (const Error& error) {
    return {{.severity = Severity::warning, .message = error.what()}};
  }
}

}  // namespace

LibraryEntry check_kernel_file(KernelLibrary& library, const fs::path& file) {
  const std::optional<VariationCheck> variations = variation_check(file);
  LibraryEntry entry = library.add({file}, variations ? variations->source : "");
  const auto log = std::back_inserter(entry.log);
  if (variations) {
    for (const std::string& problem : variations->problems)
      std::ranges::copy(parse_diagnostics(problem), log);
    entry.built = entry.built && variations->problems.empty();
  } else if (!entry.kernels.empty()) {
    std::ranges::copy(annotation_warnings(*entry.source), log);
  }
  return entry;
}

}  // namespace vf
