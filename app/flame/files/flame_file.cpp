#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/folders.hpp"
#include "core/text.hpp"
#include "flame/files/elements.hpp"
#include "flame/files/markup.hpp"
#include "flame/scene.hpp"

namespace vf {
namespace {

/// The text is UTF-8 by now, whatever its declaration says.
std::string_view without_declaration(std::string_view head) {
  head = trim(head);
  const size_t end = head.find("?>");
  return head.starts_with("<?xml ") && end != std::string_view::npos ? trim(head.substr(end + 2)) : head;
}

void append_line(std::string& text, std::string_view line) {
  if (!line.empty()) (text += line) += '\n';
}

std::vector<std::string_view> flame_texts(std::string_view xml, const fs::path& origin) {
  try {
    std::vector<std::string_view> texts = find_flames(xml);
    if (texts.empty()) throw Error("There is no <flame> element in it.");
    return texts;
  } catch (const Error& error) {
    throw FileError(origin, "{}", error.what());
  }
}

void append_flame(std::string& text, const FlameScene& scene, size_t index) {
  const std::shared_ptr<const Flame>& stored = scene.library[index];
  const Flame& flame = std::cmp_equal(index, scene.index) ? scene.flame : *stored;
  if (scene.file_text && scene.file_text->originals.contains(stored) && flame == *stored) {
    append_line(text, scene.file_text->originals.at(stored));
  } else {
    text += flame_to_xml(flame, *scene.variations);
  }
}

}  // namespace

FlameScene open_flames(const fs::path& path) { return parse_flames(read_text_file(path), path); }

FlameScene parse_flames(std::string_view xml, const fs::path& origin) {
  return parse_flames(xml, origin, load_variations());
}

FlameScene parse_flames(std::string_view xml, const fs::path& origin,
                        std::shared_ptr<const VariationCatalogue> variations) {
  const std::vector<std::string_view> texts = flame_texts(xml, origin);
  FlameScene scene{.variations = std::move(variations)};
  FlameFileText kept;
  std::vector<std::string>& gaps = kept.gaps;
  FlameSource source{PaletteImages(origin.parent_path()), xml};
  auto gap = xml.begin();
  for (const std::string_view text : texts) {
    source.line += std::count(source.text.begin(), text.begin(), '\n');
    source.text = text;
    try {
      const pugi::xml_document document = parse_markup(text, source.line);
      scene.library.push_back(
          std::make_shared<const Flame>(read_flame(document.first_child(), *scene.variations, source)));
      gaps.emplace_back(trim({gap, text.begin()}));
      gap = text.end();
      // An image palette is saved inside its flame, since the file that it came from may not go along.
      if (!scene.library.back()->palette.image) kept.originals.emplace(scene.library.back(), trim(text));
    } catch (const Error& error) {
      scene.problems.push_back(
          fmt::format("{}:{}: A flame cannot be read. {}", origin.string(), source.line, error.what()));
    }
  }
  if (scene.library.empty()) throw Error("{}", scene.problems.front());
  gaps.emplace_back(trim({gap, xml.end()}));
  gaps.front() = without_declaration(gaps.front());
  if (first_element({xml.begin(), texts.front().begin()}).empty()) {
    gaps.front() = trim("<flames>\n" + gaps.front());
    gaps.back() = trim(gaps.back() + "\n</flames>");
  }
  scene.file_text = std::make_shared<const FlameFileText>(std::move(kept));
  scene.flame = *scene.library.front();
  return scene;
}

FlameScene preset_flames() { return open_flames(data_folder() / "assets/presets.flame"); }

std::string flame_to_xml(const Flame& flame, const VariationCatalogue& catalogue) {
  pugi::xml_document document;
  write_flame(document, flame, catalogue);
  return to_markup(document.first_child(), true);
}

std::string flames_to_xml(const FlameScene& scene) {
  const std::vector<std::string> plain{"<flames>", "</flames>"};
  const std::vector<std::string>& gaps = scene.file_text ? scene.file_text->gaps : plain;
  std::string text;
  for (size_t i = 0; i < std::max(scene.library.size(), gaps.size() - 1); ++i) {
    if (i + 1 < gaps.size()) append_line(text, gaps[i]);
    if (i < scene.library.size()) append_flame(text, scene, i);
  }
  if (scene.library.empty()) text += flame_to_xml(scene.flame, *scene.variations);
  append_line(text, gaps.back());
  return text;
}

}  // namespace vf
