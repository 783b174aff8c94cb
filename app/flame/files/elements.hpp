#pragma once

#include "flame/catalogue.hpp"
#include "flame/files/attributes.hpp"

namespace vf {

/// An image palette is looked for in the folder. Throws an Error that says what is wrong.
Flame read_flame(pugi::xml_node element, const VariationCatalogue& catalogue, const fs::path& folder);
void write_flame(pugi::xml_node parent, const Flame& flame, const VariationCatalogue& catalogue);

/// Takes the variations and their parameters out of the attributes.
std::vector<Variation> read_variations(Attributes& attributes, Dialect dialect,
                                       const VariationCatalogue& catalogue);
AttributeList variation_attributes(const std::vector<Variation>& variations, Dialect dialect,
                                   const VariationCatalogue& catalogue);

/// Reads the palette from the flame's attributes and children, and removes the children that it understood.
void read_palette(pugi::xml_node element, Attributes& attributes, const fs::path& folder, Flame& flame);
void write_palette(pugi::xml_node element, const FlamePalette& palette);

}  // namespace vf
