#pragma once

#include "flame/files/attributes.hpp"
#include "flame/genome.hpp"

namespace vf {

/// Which program wrote a <flame> or <jwf-flame> element.
Dialect dialect_of(pugi::xml_node element);

/// Whose meanings the flame's variation names have. Fractorium has twice adopted formulas of Chaotica's.
Dialect naming_dialect(const Flame& flame);

/// The tone curves in a `curves` attribute. No other curves can be put in that form, so the attribute is
/// kept as a foreign one for as long as it is true.
std::array<ToneCurve, 4> packed_curves(std::string_view attribute, Dialect dialect);

/// What a flame of this dialect is where its file is silent.
Flame usual_flame(Dialect dialect);

/// The same for an xform at this place in its flame.
Xform usual_xform(Dialect dialect, size_t index, bool final);

/// A flame's attributes as its own program has them. They need not be able to hold every field.
void flame_fields(Fields& fields, Flame& flame, std::string_view version);

/// The same for an xform, apart from its variations.
void xform_fields(Fields& fields, Xform& xform, Dialect dialect, bool final);

/// Attributes of our own, for what those cannot hold. They are read last, and written only where the
/// others would not give the field back.
void own_flame_fields(Fields& fields, Flame& flame);
void own_xform_fields(Fields& fields, Xform& xform);

}  // namespace vf
