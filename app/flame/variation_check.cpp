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
  std::vector<fs::path> others = built_in_variation_files();
  const size_t stood_in_for = std::erase_if(others, [&](const fs::path& name) {
    std::error_code unreadable;  // In a build folder, our files are links into the source tree.
    return name == builtin_name(path) || fs::equivalent(path, shipped_kernel_folder() / name, unreadable);
  });
  read_variation_file(path, stood_in_for == 0, files, check.problems);
  if (files.empty() || std::ranges::count(tokenize(files[0].text), "VARIATION", &Token::text) == 0)
    return std::nullopt;
  for (const fs::path& name : others) read_variation_file(name, false, files, check.problems);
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
