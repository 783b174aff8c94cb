#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <pugixml.hpp>

#include "core/error.hpp"
#include "core/folders.hpp"
#include "core/text.hpp"
#include "palette/flame_palettes.hpp"

namespace vf {
namespace {

constexpr int ugr_positions = 400;

fs::path flam3_palettes_path() { return data_folder() / "system/flam3-palettes.xml"; }

Error too_many_palettes() { return Error("It has more than {} palettes.", max_palettes_in_file); }

Gradient flam3_gradient(pugi::xml_node palette) {
  return even_gradient(palette.attribute("name").value(),
                       hex_colors(palette.attribute("data").value(), 1, 4));
}

std::vector<Gradient> parse_flam3_gradients(std::string_view text) {
  if (holds_more(text, '<', max_palettes_in_file)) throw too_many_palettes();
  pugi::xml_document document;
  if (const auto result =
          document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
      !result) {
    throw Error("Its XML is broken at line {}.", 1 + std::ranges::count(text.substr(0, result.offset), '\n'));
  }
  std::vector<Gradient> gradients;
  for (const pugi::xpath_node& found : document.select_nodes("/palette | /*/palette")) {
    if (Gradient gradient = flam3_gradient(found.node()); !gradient.stops.empty())
      gradients.push_back(std::move(gradient));
  }
  return gradients;
}

/// The text of each of flam3's own palettes, by its number.
std::map<int, std::string_view> flam3_palette_elements(std::string_view text) {
  constexpr std::string_view opening = "<palette number=\"";
  std::map<int, std::string_view> elements;
  for (size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1)) {
    const std::string_view element = text.substr(at, text.find('>', at) + 1 - at);
    std::string_view rest = element.substr(opening.size());
    elements.emplace(static_cast<int>(parse_number(take_word(rest, "\"")).value_or(-1)), element);
  }
  return elements;
}

/// Ultra Fractal's gradients are rings: what lies past the last position blends into the first.
Gradient ring_gradient(std::string name, const std::map<int, Color>& colors) {
  Gradient ring{std::move(name)};
  const auto add = [&](int position, Color color) {
    ring.stops.push_back({position / (ugr_positions - 1.0), color});
  };
  add(colors.rbegin()->first - ugr_positions, colors.rbegin()->second);
  for (const auto& [position, color] : colors) add(position, color);
  add(colors.begin()->first + ugr_positions, colors.begin()->second);
  const Stop first{0, ring.at(0)};
  const Stop last{1, ring.at(1)};
  std::erase_if(ring.stops, [](const Stop& stop) { return stop.position <= 0 || stop.position >= 1; });
  ring.stops.insert(ring.stops.begin(), first);
  ring.stops.push_back(last);
  return ring;
}

int whole_number(std::string_view text, size_t line) {
  const auto number = parse_number(text);
  if (!number || std::abs(*number) > 4e9)
    throw Error("Line {} has \"{:.40}\" where a number belongs.", line, text);
  return static_cast<int>(static_cast<long>(*number));
}

std::vector<Gradient> parse_ugr(std::string_view text) {
  std::vector<Gradient> gradients;
  std::string name;
  std::map<int, Color> colors;
  int position = 0;
  size_t number = 0;
  const auto finish = [&] {
    if (colors.empty()) return;
    if (gradients.size() == max_palettes_in_file) throw too_many_palettes();
    gradients.push_back(ring_gradient(name, colors));
    colors.clear();
  };
  while (!text.empty()) {
    std::string_view line = take_line(text);
    ++number;
    if (trim(line).starts_with(';')) continue;
    if (const size_t brace = line.find('{'); brace != std::string_view::npos && brace < line.find("title=")) {
      finish();
      name = trim(line.substr(0, brace));
    }
    if (const size_t title = line.find("title=\""); title != std::string_view::npos) {
      line.remove_prefix(title + 7);
      name = line.substr(0, line.find('"'));
      line.remove_prefix(name.size());
    }
    while (!line.empty()) {
      const std::string_view piece = take_word(line, " \t}");
      const std::string word = lowercase(piece.substr(0, 6));
      if (word == "index=") position = whole_number(piece.substr(6), number) % ugr_positions;
      if (word != "color=") continue;
      const int bgr = whole_number(piece.substr(6), number);
      colors[(position + ugr_positions) % ugr_positions] =
          Color(bgr & 255, (bgr >> 8) & 255, (bgr >> 16) & 255) / 255.0F;
    }
  }
  finish();
  return gradients;
}

/// Fractint's maps: red, green and blue on each line, then any remark.
std::vector<Gradient> parse_fractint_map(std::string_view text, std::string name) {
  std::vector<Color> colors;
  size_t number = 0;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    ++number;
    line = line.substr(0, std::min(line.find(';'), line.find('#')));
    std::array<std::string_view, 3> words;
    for (std::string_view& word : words) word = take_word(line, " \t,\x1a");
    if (words.front().empty()) continue;
    if (words.back().empty()) throw Error("Line {} does not give red, green and blue.", number);
    if (colors.size() == max_palette_entries)
      throw Error("It has more than {} colours.", max_palette_entries);
    Color& color = colors.emplace_back();
    for (int i = 0; i < 3; ++i) color[i] = std::clamp(whole_number(words[i], number), 0, 255) / 255.0F;
  }
  if (colors.empty()) return {};
  return {even_gradient(std::move(name), colors)};
}

}  // namespace

Gradient flam3_palette(int number) {
  // Finding the 700 is quick, where parsing them all would slow the start of the program.
  static const std::string text = read_file(flam3_palettes_path());
  static const std::map<int, std::string_view> elements = flam3_palette_elements(text);
  if (!elements.contains(number)) throw Error("flam3 has no palette number {}.", number);
  return parse_flam3_gradients(elements.at(number)).at(0);
}

std::vector<Gradient> flam3_palettes() { return read_gradients(flam3_palettes_path()); }

std::vector<Gradient> flame_palettes() { return read_gradients(data_folder() / "assets/palettes.ugr"); }

bool is_gradient_file(const fs::path& path) {
  return has_suffix(path, ".ugr") || has_suffix(path, ".gradient") || has_suffix(path, ".map") ||
         has_suffix(path, ".xml");
}

std::vector<Gradient> read_gradients(const fs::path& path) {
  const std::string text = read_text_file(path, max_palette_file_bytes);
  std::vector<Gradient> gradients;
  try {
    if (has_suffix(path, ".xml")) {
      gradients = parse_flam3_gradients(text);
    } else if (has_suffix(path, ".map")) {
      gradients = parse_fractint_map(text, path.stem().string());
    } else {
      gradients = parse_ugr(text);
    }
  } catch (const Error& error) {
    throw FileError(path, "{}", error.what());
  }
  if (gradients.empty()) throw FileError(path, "There is no palette in it.");
  return gradients;
}

}  // namespace vf
