#include "compute/source.hpp"

#include <set>

#include "core/error.hpp"
#include "core/folders.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

struct Expander {
  fs::path root = data_folder() / "kernels";
  std::set<fs::path> seen;
  std::string text;

  void add_file(const fs::path& path) {
    if (seen.insert(path).second) add_text(read_text_file(path), path);
  }

  void add_text(std::string_view source, const fs::path& path) {
    int number = 1;
    text += fmt::format("#line 1 \"{}\"\n", path.string());
    for (const std::string_view line : lines(source)) {
      ++number;
      if (line.starts_with("#include \"")) {
        add_file(root / split(line, "\"")[1]);
        text += fmt::format("#line {} \"{}\"\n", number, path.string());
      } else {
        (text += line) += '\n';
      }
    }
  }
};

}  // namespace

std::string expand_source(const ProgramRequest& request) {
  Expander expander;
  for (const auto& [name, value] : request.defines)
    expander.text += fmt::format("#define {} {}\n", name, value);
  for (const fs::path& file : request.files) expander.add_file(expander.root / file);
  expander.add_text(request.generated, "generated");
  return expander.text;
}

}  // namespace vf
