#include "core/error.hpp"
#include "flame/files/dialect.hpp"
#include "flame/files/elements.hpp"
#include "flame/files/markup.hpp"
#include "flame/symmetry.hpp"

namespace vf {

Flame read_flame(pugi::xml_node element, const VariationCatalogue& catalogue, const fs::path& folder) {
  Flame flame = usual_flame(dialect_of(element));
  Attributes attributes(element);
  Fields fields(attributes);
  flame_fields(fields, flame);
  read_palette(element, attributes, folder, flame);
  flame.foreign.attributes = attributes.rest();
  for (const pugi::xml_node child : element.children()) {
    const std::string_view tag = child.name();
    if (tag == "xform" || tag == "finalxform") {
      const bool final = tag == "finalxform";
      Xform xform = usual_xform(flame.dialect, flame.xforms.size(), final);
      Attributes own(child);
      Fields own_fields(own);
      xform_fields(own_fields, xform, flame.dialect, final);
      xform.variations = read_variations(own, flame.dialect, catalogue);
      xform.foreign.attributes = own.rest();
      (final ? flame.finals : flame.xforms).push_back(std::move(xform));
    } else if (tag == "symmetry") {
      add_symmetry(flame, child.attribute("kind").as_int());
    } else {
      flame.foreign.elements.push_back(to_markup(child));
    }
  }
  return flame;
}

}  // namespace vf
