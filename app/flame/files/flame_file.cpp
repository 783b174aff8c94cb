#include <algorithm>
#include <sstream>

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
  if (!line.empty()) text += fmt::format("{}\n", line);
}

}  // namespace

FlameScene open_flames(const fs::path& path) { return parse_flames(read_text_file(path), path); }

FlameScene parse_flames(std::string_view xml, const fs::path& origin) {
  return parse_flames(xml, origin, load_variations());
}

FlameScene parse_flames(std::string_view xml, const fs::path& origin,
                        std::shared_ptr<const VariationCatalogue> variations) {
  const auto check_xforms = [&](size_t count) {
    if (count > max_xforms_in_file)
      throw FileError(origin, "It holds more xforms than the limit of {}.", max_xforms_in_file);
  };
  const auto [texts, written_xforms] = find_flames(xml, max_flames, max_xforms_in_file);
  check_xforms(written_xforms);
  if (texts.empty()) throw FileError(origin, "There is no <flame> element in it.");
  if (texts.size() > max_flames)
    throw FileError(origin, "It holds more flames than the limit of {}.", max_flames);

  FlameScene scene{.variations = std::move(variations)};
  std::vector<std::string> gaps;
  FlameSource source{PaletteImages(origin.parent_path()), xml};
  size_t xforms = 0;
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
      xforms += scene.library.back()->xforms.size() + scene.library.back()->finals.size();
    } catch (const Error& error) {
      scene.problems.push_back(
          fmt::format("{}:{}: A flame cannot be read. {}", origin.string(), source.line, error.what()));
    }
    check_xforms(xforms);  // With the final ones, and those that symmetries stand for.
  }
  if (scene.library.empty()) throw Error("{}", scene.problems.front());
  gaps.emplace_back(trim({gap, xml.end()}));
  gaps.front() = without_declaration(gaps.front());
  if (first_element({xml.begin(), texts.front().begin()}).empty()) {
    gaps.front() = trim("<flames>\n" + gaps.front());
    gaps.back() = trim(gaps.back() + "\n</flames>");
  }
  scene.around = std::make_shared<const std::vector<std::string>>(std::move(gaps));
  scene.flame = *scene.library.front();
  return scene;
}

FlameScene preset_flames() { return open_flames(data_folder() / "assets/presets.flame"); }

std::string flame_to_xml(const Flame& flame, const VariationCatalogue& catalogue) {
  pugi::xml_document document;
  write_flame(document, flame, catalogue);
  std::ostringstream text;
  document.first_child().print(text, "  ");
  return std::move(text).str();
}

std::string flames_to_xml(const FlameScene& scene) {
  const std::vector<std::string> plain{"<flames>", "</flames>"};
  const std::vector<std::string>& gaps = scene.around ? *scene.around : plain;
  const size_t count = std::max<size_t>(scene.library.size(), 1);
  std::string text;
  for (size_t i = 0; i < std::max(count, gaps.size() - 1); ++i) {
    if (i + 1 < gaps.size()) append_line(text, gaps[i]);
    if (i >= count) continue;
    const bool on_show = scene.library.empty() || i == static_cast<size_t>(scene.index);
    text += flame_to_xml(on_show ? scene.flame : *scene.library[i], *scene.variations);
  }
  append_line(text, gaps.back());
  return text;
}

}  // namespace vf
