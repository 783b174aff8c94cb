#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/color.hpp"

namespace vf {

/// A choice is held as its name.
using Value = std::variant<bool, int, double, glm::dvec2, glm::dvec3, Color, std::string>;

struct Range {
  double min = 0;
  double max = 1;
  bool operator==(const Range&) const = default;
};

inline constexpr Range any_number{-1e30, 1e30};
inline constexpr Range not_negative{0, 1e30};

/// A parameter's one declaration. Its widget, --set, the scene file, animation and the reference
/// pages all come from this.
struct ParamInfo {
  std::string name;  ///< Lower case, with dots between groups: "tone.gamma".
  std::string help;  ///< A sentence.
  std::string unit;
  Range range;                  ///< What a slider spans.
  std::optional<Range> limits;  ///< What may be typed, where that is more than the slider spans.
  bool logarithmic = false;
  std::vector<std::string> choices;  ///< For an enum, in the order of its values.
  bool custom_widget = false;        ///< A panel of its own edits it, so lists of widgets leave it out.
  bool is_path = false;              ///< Its text names a file.
};

/// A parameter bound to one scene. It points into that scene, so use it before the scene changes shape.
struct Param {
  ParamInfo info;
  Value fallback;  ///< The default.
  std::function<Value()> get;
  std::function<void(const Value&)> set;  ///< Takes a value of the default's type, within the limits.
};

using ParamList = std::vector<Param>;

/// Declares the fields of one struct as parameters. Their defaults are the struct's own.
template <class Owner>
class Binder {
 public:
  /// The prefix is put before each name, and ends in a dot unless it is empty.
  Binder(ParamList& list, std::string prefix, Owner& owner)
      : list_(list), prefix_(std::move(prefix)), owner_(owner) {}

  template <class T>
  void operator()(T Owner::* member, ParamInfo info) const {
    info.name = prefix_ + info.name;
    T* field = &(owner_.*member);
    if constexpr (std::is_enum_v<T>) {
      const std::vector<std::string> names = info.choices;
      list_.push_back({std::move(info), names.at(static_cast<size_t>(defaults_.*member)),
                       [=] { return Value(names.at(static_cast<size_t>(*field))); },
                       [=](const Value& value) {
                         for (size_t i = 0; i < names.size(); ++i) {
                           if (names[i] == std::get<std::string>(value)) *field = static_cast<T>(i);
                         }
                       }});
    } else {
      list_.push_back({std::move(info), defaults_.*member, [=] { return Value(*field); },
                       [=](const Value& value) { *field = std::get<T>(value); }});
    }
  }

 private:
  ParamList& list_;
  std::string prefix_;
  Owner& owner_;
  Owner defaults_{};
};

/// Text that parse_value reads back exactly.
std::string to_text(const Value& value);

/// Throws an Error that names the parameter if the text is not of its type or is outside its limits.
Value parse_value(const Param& param, std::string_view text);

/// Throws an Error that suggests the nearest name if there is no such parameter.
const Param& find_param(const ParamList& list, std::string_view name);

}  // namespace vf
