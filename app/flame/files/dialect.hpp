#pragma once

#include "flame/files/attributes.hpp"
#include "flame/genome.hpp"

namespace vf {

/// Which program wrote a <flame> or <jwf-flame> element.
Dialect dialect_of(pugi::xml_node element);

/// What a flame of this dialect is where its file is silent.
Flame usual_flame(Dialect dialect);

/// The same for an xform at this place in its flame.
Xform usual_xform(Dialect dialect, size_t index, bool final);

/// The attributes of a flame's own element, in its dialect.
void flame_fields(Fields& fields, Flame& flame);

/// The attributes of an xform, apart from its variations.
void xform_fields(Fields& fields, Xform& xform, Dialect dialect, bool final);

}  // namespace vf
