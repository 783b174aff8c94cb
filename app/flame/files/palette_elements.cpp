#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/error.hpp"
#include "core/png_bytes.hpp"
#include "core/text.hpp"
#include "flame/files/elements.hpp"
#include "flame/files/markup.hpp"
#include "palette/flame_palettes.hpp"
#include "palette/hsv.hpp"

namespace vf {
namespace {

/// Holds what the usual <palette> cannot: stops, hue, rotation and an image.
constexpr const char* own_palette_tag = "voxflame_palette";

bool is_palette_tag(std::string_view tag) { return tag == "color" || tag == "palette" || tag == "colors"; }

/// flam3 takes any of its palettes where a flame names none.
Gradient numbered_palette(double number) {
  return flam3_palette(static_cast<int>(std::clamp(number, 0.0, 1e6)));
}

/// flam3's oldest form: two of its palettes, blended in hue, saturation and value.
std::vector<Color> blended_palettes(Attributes& attributes) {
  const auto hsv_of = [&](char side) {
    std::vector<Color> colors =
        numbered_palette(attributes.take_number(fmt::format("index{}", side)).value_or(0)).sample(256);
    const double hue = attributes.take_number(fmt::format("hue{}", side)).value_or(0);
    for (Color& color : colors) color = to_hsv(turn_hue(color, hue));
    return colors;
  };
  std::vector<Color> colors = hsv_of('0');
  const std::vector<Color> others = hsv_of('1');
  const auto blend = static_cast<float>(std::clamp(attributes.take_number("blend").value_or(0.5), 0.0, 1.0));
  for (size_t i = 0; i < colors.size(); ++i) {
    const Color other(others[i].x + std::round(colors[i].x - others[i].x), others[i].y, others[i].z);
    colors[i] = from_hsv(glm::mix(colors[i], other, blend));
  }
  return colors;
}

/// Only a file beside the flame is read, in any letter case, since these flames come from Windows.
std::optional<fs::path> palette_image_path(const fs::path& folder, std::string_view name) {
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
    if (lowercase(entry.path().filename().string()) == name && entry.is_regular_file(unreadable))
      return entry.path();
  }
  return {};
}

/// Each returns whether the element is wholly understood.
class PaletteReader {
 public:
  PaletteReader(FlamePalette& palette, PaletteImages& images) : palette_(palette), images_(images) {}

  bool color(pugi::xml_node element) {
    Attributes attributes(element);
    const double index = attributes.take_number("index").value_or(-1);
    if (index < 0 || index >= max_palette_entries)
      throw Error("A <color> needs an index below {}.", max_palette_entries);
    const std::vector<double> rgba = attributes.take_numbers(attributes.peek("rgba") ? "rgba" : "rgb");
    if (colors.empty())
      colors = palette_.gradient.stops.empty() ? std::vector(256, Color(0)) : palette_.gradient.sample(256);
    colors.resize(std::max(colors.size(), static_cast<size_t>(index) + 1), Color(0));
    if (rgba.size() >= 3)
      colors[static_cast<size_t>(index)] =
          Color(glm::clamp(glm::dvec3(rgba[0], rgba[1], rgba[2]), 0.0, 255.0)) / 255.0F;
    return attributes.take_number("a").value_or(rgba.size() > 3 ? rgba[3] : 255) >= 255;
  }

  bool palette(pugi::xml_node element, bool has_own) {
    Attributes attributes(element);
    if (const auto source = attributes.take("src")) return has_own || image(*source);
    if (attributes.peek("index0")) {
      colors = blended_palettes(attributes);
      return true;
    }
    const bool alpha = lowercase(attributes.take("format").value_or("")) == "rgba";
    const std::string_view text = element.text().get();
    const auto data = attributes.take("data");
    colors = data ? hex_colors(*data, 1, 4) : hex_colors(text, 0, alpha ? 4 : 3);
    const double count = attributes.take_number("count").value_or(0);
    if (std::ssize(colors) < count)
      throw Error("The palette has {} of its {} colours.", colors.size(), count);
    if (count >= 1) colors.resize(static_cast<size_t>(count));
    palette_.foreign.attributes = attributes.rest();
    return !alpha || std::ranges::all_of(hex_colors(text, 1, 4), [](Color gba) { return gba.z == 1; });
  }

  std::vector<Color> colors;

 private:
  bool image(std::string_view source) {
    palette_.image = images_.named(source);
    if (!palette_.image) return false;
    palette_.gradient = middle_row(*palette_.image, std::string(source));
    return true;
  }

  FlamePalette& palette_;
  PaletteImages& images_;
};

std::string wrapped_hex(std::string_view digits, size_t width) {
  std::string text;
  for (size_t at = 0; at < digits.size(); at += width)
    text += fmt::format("\n    {}", digits.substr(at, width));
  return text + "\n  ";
}

void read_stops(Fields& fields, std::vector<Stop>& stops) {
  std::string hex;
  fields("colors", hex);
  if (!hex.empty()) stops = even_gradient("", hex_colors(hex)).stops;
  std::vector<double> numbers;
  fields("stops", numbers, {.limits = {-1e6, 1e6}});
  if (!numbers.empty()) stops.clear();
  for (size_t i = 0; i + 4 <= numbers.size(); i += 4)
    stops.push_back({numbers[i], Color(numbers[i + 1], numbers[i + 2], numbers[i + 3])});
  if (!std::ranges::is_sorted(stops, {}, &Stop::position))
    throw Error("The palette's stops are out of order.");
}

/// Evenly spaced colours of 8 bits go as hexadecimal, and any others as a position and three channels each.
void write_stops(Fields& fields, const std::vector<Stop>& stops) {
  std::vector<Color> colors(stops.size());
  std::ranges::transform(stops, colors.begin(), &Stop::color);
  if (std::string hex = to_hex(colors); even_gradient("", hex_colors(hex)).stops == stops) {
    if (!hex.empty()) fields("colors", hex, if_changed);
    return;
  }
  std::vector<std::string> texts(stops.size());
  std::ranges::transform(stops, texts.begin(), [](const Stop& stop) {
    return fmt::format("{} {} {} {}", stop.position, stop.color.x, stop.color.y, stop.color.z);
  });
  std::string text = fmt::format("{}", fmt::join(texts, " "));
  fields("stops", text, if_changed);
}

void own_palette_fields(Fields& fields, FlamePalette& palette) {
  fields("hue", palette.hue, if_changed);
  fields("rotation", palette.rotation, if_changed);
  fields("entries", palette.entries, {.written = Written::if_changed, .limits = {2, max_palette_entries}});
  fields("name", palette.gradient.name, if_changed);
  if (fields.reading()) {
    read_stops(fields, palette.gradient.stops);
  } else {
    write_stops(fields, palette.gradient.stops);
  }
}

void read_own_palette(pugi::xml_node element, PaletteImages& images, FlamePalette& palette) {
  Attributes attributes(element);
  Fields fields(attributes);
  own_palette_fields(fields, palette);
  if (!element.text().empty()) palette.image = images.embedded(element.text().get());
}

/// Other programs get the colours as they are drawn, and the middle row of an image.
void write_drawn_colors(pugi::xml_node element, FlamePalette palette) {
  if (palette.image) palette.gradient = middle_row(*std::exchange(palette.image, nullptr), "");
  const FloatImage drawn = palette_colors(palette);
  pugi::xml_node child = element.append_child("palette");
  append_attributes(child, {{"count", std::to_string(drawn.size.x)}, {"format", "RGB"}});
  append_attributes(child, palette.foreign.attributes);
  child.text() =
      wrapped_hex(to_hex(std::vector<Color>(drawn.pixels.begin(), drawn.pixels.end())), 48).c_str();
}

/// What would be read from the palette elements that have been written, with no element of our own.
FlamePalette palette_without_own(pugi::xml_node element, Dialect dialect) {
  pugi::xml_document scratch;
  pugi::xml_node copy = scratch.append_child("flame");
  for (const pugi::xml_node child : element.children()) {
    if (is_palette_tag(child.name())) copy.append_copy(child);
  }
  Attributes none(copy);
  Flame flame{.dialect = dialect};
  PaletteImages no_images;
  read_palette(copy, none, no_images, flame);
  return flame.palette;
}

}  // namespace

std::shared_ptr<const Image> PaletteImages::once(std::string key,
                                                 const std::function<std::shared_ptr<const Image>()>& read) {
  if (const auto found = images_.find(key); found != images_.end()) return found->second.get();
  if (images_.size() == max_palette_images)
    throw Error("The file has more than {} image palettes.", max_palette_images);
  return images_.emplace(std::move(key), std::async(std::launch::deferred, read)).first->second.get();
}

std::shared_ptr<const Image> PaletteImages::named(std::string_view source) {
  const std::string name = lowercase(source.substr(source.find_last_of("/\\") + 1));
  return once('/' + name, [&] {
    const auto path = folder_ ? palette_image_path(*folder_, name) : std::nullopt;
    return path ? read_palette_image(*path) : nullptr;
  });
}

std::shared_ptr<const Image> PaletteImages::embedded(std::string_view hex_png) {
  constexpr size_t most_bytes =
      size_t{8} * max_palette_side * max_palette_side;  // Twice its pixels, unpacked.
  const std::string png = hex_bytes(hex_png, most_bytes);
  return once(png, [&] { return std::make_shared<const Image>(from_png(png, max_palette_side)); });
}

void read_palette(pugi::xml_node element, Attributes& attributes, PaletteImages& images, Flame& flame) {
  FlamePalette& palette = flame.palette;
  const auto number = attributes.take_number("palette");
  if (number >= 0.0 && !element.child("palette")) palette.gradient = numbered_palette(*number);
  const pugi::xml_node own = element.child(own_palette_tag);
  PaletteReader reader(palette, images);
  for (pugi::xml_node next = element.first_child(); next;) {
    const pugi::xml_node child = std::exchange(next, next.next_sibling());
    const std::string_view tag = child.name();
    if (!is_palette_tag(tag)) continue;
    if (!(tag == "color" ? reader.color(child) : reader.palette(child, !own.text().empty()))) {
      palette.foreign.elements.push_back(to_markup(child));
    }
    element.remove_child(child);
  }
  if (!reader.colors.empty()) {
    palette.gradient = even_gradient("", reader.colors);
    palette.entries = std::max(static_cast<int>(reader.colors.size()), 2);
  } else if (flame.dialect == Dialect::fractron && !palette.image) {
    palette.image = hue_wheel();
    palette.gradient = middle_row(*palette.image, "");
  } else if (!palette.image) {
    if (palette.gradient.stops.empty()) palette.gradient = numbered_palette(0);
    palette.hue = attributes.take_number("hue").value_or(0);
  }
  if (own) read_own_palette(own, images, palette);
  element.remove_child(own);
}

void write_palette(pugi::xml_node element, const Flame& flame) {
  const FlamePalette& palette = flame.palette;
  const bool fractron_image = flame.dialect == Dialect::fractron && palette.image;
  if (!fractron_image) write_drawn_colors(element, palette);
  append_markup(element, palette.foreign.elements);

  const FlamePalette usual = palette_without_own(element, flame.dialect);
  const AttributeList attributes = attributes_of(palette, usual, own_palette_fields);
  const bool embeds = palette.image && !(usual.image && *usual.image == *palette.image);
  if (attributes.empty() && !embeds) return;
  if (embeds && fractron_image && !palette.gradient.name.empty()) {
    element.append_child("palette").append_attribute("src") = palette.gradient.name.c_str();
  }
  pugi::xml_node own = element.append_child(own_palette_tag);
  append_attributes(own, attributes);
  if (!embeds) return;
  const std::string png = to_png(*palette.image);
  const std::vector<unsigned char> bytes(png.begin(), png.end());
  own.text() = wrapped_hex(fmt::format("{:02X}", fmt::join(bytes, "")), 120).c_str();
}

}  // namespace vf
