#pragma once

#include "core/param.hpp"

namespace vf {

/// The value that a drag of this fraction of a slider's width leads to. A slider stops at its range, unless
/// the value was typed past it.
double dragged_value(const ParamInfo& info, double start, double travel);

/// The value in at most this many significant digits. Below a billion, no digit before the point is dropped.
std::string number_text(double value, int digits);

/// A slider at ImGui's item width. A drag changes the value from where it is, finely with Shift, and a click
/// turns it into a text box. Returns whether the value changed.
bool number_field(const ParamInfo& info, double& value, bool whole);

}  // namespace vf
