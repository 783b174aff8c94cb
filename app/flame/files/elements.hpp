#pragma once

#include <future>

#include "flame/catalogue.hpp"
#include "flame/files/attributes.hpp"

namespace vf {

inline constexpr size_t max_variations = 200;  ///< In one xform.

/// After a variation's attribute, it names the one that holds JWildfire's stage for it.
inline constexpr const char* priority_suffix = "_fx_priority";

inline constexpr size_t max_palette_images = 256;  ///< Different ones in one file.

/// The image palettes of one file, each decoded once.
class PaletteImages {
 public:
  explicit PaletteImages(std::optional<fs::path> folder = {}) : folder_(std::move(folder)) {}

  /// Null if the folder has no such file.
  std::shared_ptr<const Image> named(std::string_view source);
  std::shared_ptr<const Image> embedded(std::string_view hex_png);

 private:
  /// A failure is remembered too.
  std::shared_ptr<const Image> once(std::string key,
                                    const std::function<std::shared_ptr<const Image>()>& read);

  std::optional<fs::path> folder_;
  std::map<std::string, std::shared_future<std::shared_ptr<const Image>>> images_;
};

/// Where a flame's element came from.
struct FlameSource {
  PaletteImages images;
  std::string_view text;  ///< That the element was parsed from.
  size_t line = 1;        ///< Of the text's start.
};

/// Throws an Error that says what is wrong. It removes what it understands from the element.
Flame read_flame(pugi::xml_node element, const VariationCatalogue& catalogue, FlameSource& source);
void write_flame(pugi::xml_node parent, const Flame& flame, const VariationCatalogue& catalogue);

/// Takes the variations and their parameters out of the attributes.
std::vector<Variation> read_variations(Attributes& attributes, Dialect dialect,
                                       const VariationCatalogue& catalogue);
AttributeList variation_attributes(const std::vector<Variation>& variations, Dialect dialect,
                                   const VariationCatalogue& catalogue);

/// JWildfire writes a variation's second use as "name#1#". This gives the attribute without that mark.
std::string without_repeat_mark(std::string_view attribute);

/// Reads the palette from a flame's attributes and children, and removes the children that it understood.
void read_palette(pugi::xml_node element, Attributes& attributes, PaletteImages& images, Flame& flame);
void write_palette(pugi::xml_node element, const Flame& flame);

}  // namespace vf
