#include <algorithm>

#include "core/error.hpp"
#include "core/folders.hpp"
#include "flame/files/elements.hpp"
#include "flame/files/markup.hpp"
#include "flame/scene.hpp"

namespace vf {

FlameScene open_flames(const fs::path& path) { return parse_flames(read_text_file(path), path); }

FlameScene parse_flames(std::string_view xml, const fs::path& origin) {
  FlameScene scene{.variations = load_variations()};
  size_t line = 1;
  const char* counted = xml.data();
  for (const std::string_view text : find_flames(xml)) {
    line += std::count(counted, text.data(), '\n');
    counted = text.data();
    try {
      scene.library.push_back(std::make_shared<const Flame>(
          read_flame(parse_markup(text, line).first_child(), *scene.variations, origin.parent_path())));
    } catch (const Error& error) {
      scene.problems.push_back(
          fmt::format("{}:{}: This flame cannot be read. {}", origin.string(), line, error.what()));
    }
  }
  if (scene.library.empty()) throw FileError(origin, "There is no flame in it.");
  scene.flame = *scene.library.front();
  return scene;
}

FlameScene preset_flames() { return open_flames(data_folder() / "assets/presets.flame"); }

std::vector<std::string> unsupported(const Flame& flame, const VariationCatalogue& /*catalogue*/) {
  std::vector<std::string> missing;
  for (const Xform& xform : flame.xforms) {
    for (const auto& [name, value] : xform.foreign.attributes) {
      if (parse_one_number(value) != 0.0 && std::ranges::count(missing, name) == 0) missing.push_back(name);
    }
  }
  return missing;
}

}  // namespace vf
