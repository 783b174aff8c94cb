#pragma once

#include "core/param.hpp"
#include "lab/number_type.hpp"

namespace vf {

/// A comment of the form "Help. @kind word word = default".
struct Annotation {
  std::string help;
  std::string kind;  ///< Lower case; empty if the comment has none.
  std::vector<std::string> words;
  std::optional<std::string> fallback;
};

Annotation parse_annotation(std::string_view comment);

/// For a comment that may hold several, as in "@once @over 64".
std::vector<Annotation> parse_annotations(std::string_view comment);

/// A kernel's argument that the user sets.
struct LabSetting {
  ParamInfo info;
  Value fallback;
};

/// From @slider, @color, @checkbox, @choice or no annotation. Throws an Error if it does not suit the type.
LabSetting number_setting(const std::string& name, const NumberType& type, const Annotation& annotation);

/// What the kernel receives for a value of this setting.
std::vector<double> setting_numbers(const LabSetting& setting, const Value& value);

}  // namespace vf
