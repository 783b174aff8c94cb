#include "flame/variation_check.hpp"

#include <algorithm>
#include <set>

#include "compute/kernel_files.hpp"
#include "compute/tokens.hpp"
#include "flame/variation_source.hpp"

namespace vf {

std::optional<VariationCheck> variation_check(const fs::path& path) {
  VariationCheck check;
  std::vector<VariationFile> files;
  read_variation_file(path, builtin_name(path).empty(), files, check.problems);
  if (files.empty() || std::ranges::count(tokenize(files[0].text), "VARIATION", &Token::text) == 0)
    return std::nullopt;
  for (const fs::path& name : built_in_variation_files()) {
    if (name != builtin_name(path)) read_variation_file(name, false, files, check.problems);
  }
  // Last, so that a name which is taken counts against this file.
  std::ranges::rotate(files, files.begin() + 1);

  check.source = "#include \"flame/prelude.cl\"\n";
  std::set<std::string> defined;
  for (const VariationType& type : read_variations(files, check.problems)) {
    if (type.file != files.back().path) continue;
    for (const std::string& definition : type.code.definitions) {
      if (defined.insert(definition).second) check.source += definition;
    }
  }
  return check;
}

}  // namespace vf
