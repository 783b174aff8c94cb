#include "palette/flame_palettes.hpp"

#include <charconv>
#include <pugixml.hpp>

#include "core/error.hpp"
#include "core/folders.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

fs::path flam3_palettes_path() { return data_folder() / "system/flam3-palettes.xml"; }

Gradient flam3_gradient(pugi::xml_node palette) {
  return even_gradient(palette.attribute("name").value(),
                       hex_colors(palette.attribute("data").value(), 1, 4));
}

}  // namespace

std::vector<Color> hex_colors(std::string_view text, int red, int bytes) {
  std::string digits;
  for (const std::string_view piece : split(text)) digits += piece;
  const size_t stride = 2 * static_cast<size_t>(bytes);
  if (digits.size() % stride != 0) throw Error("The palette's last colour is cut short.");
  std::vector<Color> colors;
  colors.reserve(digits.size() / stride);
  for (size_t at = 0; at < digits.size(); at += stride) {
    const char* first = &digits[at + 2 * static_cast<size_t>(red)];
    unsigned rgb = 0;
    if (std::from_chars(first, first + 6, rgb, 16).ptr != first + 6) {
      throw Error("The palette's colour \"{}\" is not hexadecimal.", std::string_view(first, 6));
    }
    colors.push_back(Color(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0F);
  }
  return colors;
}

Gradient flam3_palette(int number) {
  const std::string text = read_file(flam3_palettes_path());
  const size_t start = text.find(fmt::format("<palette number=\"{}\"", number));
  if (start == std::string::npos) throw Error("flam3 has no palette number {}.", number);
  pugi::xml_document document;
  document.load_buffer(&text[start], text.find('>', start) + 1 - start);
  return flam3_gradient(document.first_child());
}

}  // namespace vf
