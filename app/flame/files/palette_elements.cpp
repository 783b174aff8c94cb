#include "core/error.hpp"
#include "flame/files/elements.hpp"
#include "palette/flame_palettes.hpp"

namespace vf {

void read_palette(pugi::xml_node element, Attributes& attributes, const fs::path& /*folder*/, Flame& flame) {
  std::vector<Color> colors;
  for (const pugi::xml_node color : element.children("color")) {
    Attributes entry(color);
    const auto rgb = entry.take_numbers("rgb");
    colors.resize(256);
    if (rgb.size() >= 3)
      colors[color.attribute("index").as_uint() % 256] = Color(rgb[0], rgb[1], rgb[2]) / 255.0F;
  }
  if (const pugi::xml_node palette = element.child("palette"))
    colors = hex_colors(palette.text().get(), 0, 3);
  while (element.remove_child("color")) continue;
  element.remove_child("palette");
  if (!colors.empty()) {
    flame.palette.gradient = even_gradient("", colors);
  } else {
    flame.palette.gradient = flam3_palette(static_cast<int>(attributes.take_number("palette").value_or(0)));
    flame.palette.hue = attributes.take_number("hue").value_or(0);
  }
}

}  // namespace vf
