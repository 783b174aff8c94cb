#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "flame/files/dialect.hpp"
#include "flame/files/elements.hpp"
#include "flame/files/markup.hpp"
#include "flame/symmetry.hpp"

namespace vf {
namespace {

/// JWildfire's xforms, and its final ones by default, can leave a point's colour alone.
void read_color_type(Attributes& attributes, Xform& xform, bool final) {
  const std::string_view type = attributes.peek("color_type").value_or("UNSET");
  if (type == "NONE" || (type == "UNSET" && final)) xform.color_speed = 0;
  if (type == "NONE" || type == "UNSET" || type == "DIFFUSION") attributes.take("color_type");
}

/// All but the variations and our own attributes.
Xform read_xform_fields(Attributes& attributes, Dialect dialect, size_t index, bool final) {
  Xform xform = usual_xform(dialect, index, final);
  Fields fields(attributes);
  xform_fields(fields, xform, dialect, final);
  if (final) xform.weight = 1;
  if (lowercase(attributes.take("plotmode").value_or("")) == "off") xform.opacity = 0;
  if (dialect == Dialect::jwildfire) read_color_type(attributes, xform, final);
  return xform;
}

Xform read_xform(pugi::xml_node element, const Flame& flame, bool final,
                 const VariationCatalogue& catalogue) {
  Attributes attributes(element);
  Xform xform = read_xform_fields(attributes, flame.dialect, flame.xforms.size(), final);
  Fields fields(attributes);
  own_xform_fields(fields, xform);
  xform.variations = read_variations(attributes, naming_dialect(flame), catalogue);
  if (xform.variations.empty() && flame.dialect == Dialect::fractron) xform.variations = {{"linear"}};
  xform.foreign.attributes = attributes.rest();
  for (const pugi::xml_node child : element.children()) xform.foreign.elements.push_back(to_markup(child));
  return xform;
}

void write_xform(pugi::xml_node parent, const Xform& xform, const Flame& flame, bool final,
                 const VariationCatalogue& catalogue) {
  const Dialect dialect = flame.dialect;
  pugi::xml_node element = parent.append_child(final ? "finalxform" : "xform");
  append_attributes(element,
                    attributes_of(xform, usual_xform(dialect, 0, final), [&](Fields& fields, Xform& value) {
                      xform_fields(fields, value, dialect, final);
                    }));
  append_attributes(element, variation_attributes(xform.variations, naming_dialect(flame), catalogue));
  append_attributes(element, xform.foreign.attributes);
  if (dialect == Dialect::jwildfire && final) append_attributes(element, {{"color_type", "DIFFUSION"}});
  Attributes written(element);
  append_attributes(element,
                    attributes_of(xform, read_xform_fields(written, dialect, 0, final), own_xform_fields));
  append_markup(element, xform.foreign.elements);
}

/// JWildfire has a colour for each corner and the middle, which most flames leave all alike.
void read_plain_background(const Attributes& attributes, Tone& tone) {
  if (!attributes.peek("background_type").value_or("").starts_with("GRADIENT")) return;
  const auto rgb = parse_number_list(attributes.peek("background_ul").value_or("0 0 0"));
  if (rgb && rgb->size() == 3) tone.background = Color((*rgb)[0], (*rgb)[1], (*rgb)[2]);
}

/// All but our own attributes.
Flame read_flame_fields(pugi::xml_node element, Attributes& attributes) {
  Flame flame = usual_flame(dialect_of(element));
  const auto packed = packed_curves(attributes.peek("curves").value_or(""), flame.dialect);
  flame.tone.curves = packed;
  Fields fields(attributes);
  flame_fields(fields, flame, element.attribute("version").value());
  if (flame.tone.curves != packed) attributes.take("curves");
  if (flame.dialect == Dialect::jwildfire) read_plain_background(attributes, flame.tone);
  return flame;
}

Error too_many_xforms() { return Error("It has more xforms than the limit of {}.", max_xforms); }

/// Returns whether it was understood.
bool read_flame_child(pugi::xml_node child, Flame& flame, const VariationCatalogue& catalogue) {
  const std::string_view tag = child.name();
  if (tag == "symmetry") {
    const int kind = child.attribute("kind").as_int();
    add_symmetry(flame, kind);
    return kind != 0;
  }
  const bool final = tag == "finalxform";
  if (!final && tag != "xform") return false;
  if (final && !child.attribute("enabled").as_bool(true)) return false;
  std::vector<Xform>& xforms = final ? flame.finals : flame.xforms;
  if (xforms.size() == max_xforms) throw too_many_xforms();
  xforms.push_back(read_xform(child, flame, final, catalogue));
  return true;
}

void read_flame_children(pugi::xml_node parent, Flame& flame, Foreign& foreign,
                         const VariationCatalogue& catalogue, const FlameSource& source) {
  // Counted first, so that thousands are not read in vain.
  if (std::ranges::distance(parent.children("xform")) > max_xforms) throw too_many_xforms();
  for (const pugi::xml_node child : parent.children()) {
    try {
      if (!read_flame_child(child, flame, catalogue)) foreign.elements.push_back(to_markup(child));
    } catch (const Error& error) {
      const auto line = source.line + std::ranges::count(source.text.substr(0, child.offset_debug()), '\n');
      throw Error("In its <{}> at line {}: {}", child.name(), line, error.what());
    }
  }
}

}  // namespace

Flame read_flame(pugi::xml_node element, const VariationCatalogue& catalogue, FlameSource& source) {
  Attributes attributes(element);
  Flame flame = read_flame_fields(element, attributes);
  Fields fields(attributes);
  own_flame_fields(fields, flame);
  const auto solo = attributes.take_number("soloxform");

  // Of JWildfire's layers, the first is the flame and the others are kept as they are.
  const pugi::xml_node layer = element.child("layer");
  const pugi::xml_node body = layer ? layer : element;
  read_palette(body, attributes, source.images, flame);
  flame.foreign.attributes = attributes.rest();
  if (layer) {
    flame.layer = Foreign{Attributes(layer).rest()};
    read_flame_children(layer, flame, *flame.layer, catalogue, source);
    element.remove_child(layer);
  }
  read_flame_children(element, flame, flame.foreign, catalogue, source);
  for (size_t i = 0; solo >= 0.0 && i < flame.xforms.size(); ++i) {
    if (static_cast<double>(i) != solo) flame.xforms[i].opacity = 0;
  }
  return flame;
}

void write_flame(pugi::xml_node parent, const Flame& flame, const VariationCatalogue& catalogue) {
  pugi::xml_node element =
      parent.append_child(flame.layer && flame.dialect == Dialect::jwildfire ? "jwf-flame" : "flame");
  const std::string version(flame.foreign.attribute("version"));
  Flame settings = flame;
  settings.xforms.clear();
  append_attributes(
      element, attributes_of(settings, usual_flame(flame.dialect),
                             [&](Fields& fields, Flame& value) { flame_fields(fields, value, version); }));
  append_attributes(element, flame.foreign.attributes);
  if (packed_curves(flame.foreign.attribute("curves"), flame.dialect) != flame.tone.curves)
    element.remove_attribute("curves");
  if (dialect_of(element) != flame.dialect) {
    element.append_attribute("voxflame_dialect") =
        dialect_names.at(static_cast<size_t>(flame.dialect)).data();
  }
  Attributes written(element);
  append_attributes(element, attributes_of(settings, read_flame_fields(element, written), own_flame_fields));

  const pugi::xml_node body = flame.layer ? element.append_child("layer") : element;
  for (const Xform& xform : flame.xforms) write_xform(body, xform, flame, false, catalogue);
  for (const Xform& xform : flame.finals) write_xform(body, xform, flame, true, catalogue);
  write_palette(body, flame);
  if (flame.layer) {
    append_attributes(body, flame.layer->attributes);
    append_markup(body, flame.layer->elements);
  }
  append_markup(element, flame.foreign.elements);
}

}  // namespace vf
