#pragma once

#include "core/param.hpp"

namespace vf {

/// One row: a label, and a slider, checkbox, choice, colour or text field by the parameter's type. It has a
/// tooltip, takes a typed value on a click and resets from its right-click menu. The label defaults to the
/// last part of the name. Returns whether the value changed.
bool param_widget(const Param& param, std::string_view label = {});

/// Only the field, at ImGui's item width, for grids.
bool param_field(const Param& param);

/// The parameters whose names start with the prefix, less those with a custom widget. What follows the
/// prefix, up to its last dot, is the folding heading that they come under.
bool param_list(const ParamList& list, std::string_view prefix = {});

/// A part of a parameter's name, or a choice, as a label: "gamma_threshold" gives "Gamma threshold".
std::string as_label(std::string_view name);

/// "--set NAME=VALUE", quoted for a shell where it must be.
std::string set_option_text(std::string_view name, const Value& value);

/// Makes a parameter of a value that no scene declares, for the widgets above.
template <class T>
Param bind_value(T& value, const std::type_identity_t<T>& fallback, ParamInfo info) {
  return {std::move(info), fallback, [&value] { return Value(value); },
          [&value](const Value& given) { value = std::get<T>(given); }};
}

}  // namespace vf
