#include "core/param.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

std::vector<double> parse_components(const ParamInfo& info, std::string_view text, size_t count,
                                     Range limits) {
  const auto pieces = split(text, ", \t");
  std::vector<double> numbers;
  for (const std::string_view piece : pieces) {
    if (const auto number = parse_number(piece)) numbers.push_back(*number);
  }
  if (pieces.size() != count || numbers.size() != count) {
    throw Error("{} takes {}, with a point for decimals, not \"{}\".", info.name,
                count == 1 ? "one number" : fmt::format("{} numbers between commas", count), text);
  }
  for (const double number : numbers) {
    if (number < limits.min || number > limits.max) {
      throw Error("{} must be between {} and {}, not {}.", info.name, limits.min, limits.max, number);
    }
  }
  return numbers;
}

struct ValueParser {
  const ParamInfo& info;
  std::string_view text;
  Range limits = info.limits.value_or(info.range);

  Value operator()(bool /*type*/) const {
    const std::string word = lowercase(trim(text));
    if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "off" || word == "no" || word == "0") return false;
    throw Error("{} takes true or false, not \"{}\".", info.name, text);
  }
  Value operator()(int /*type*/) const {
    const Range whole{std::max<double>(limits.min, INT_MIN), std::min<double>(limits.max, INT_MAX)};
    const double number = parse_components(info, text, 1, whole)[0];
    if (number != std::floor(number)) throw Error("{} takes a whole number, not {}.", info.name, number);
    return static_cast<int>(number);
  }
  Value operator()(double /*type*/) const { return parse_components(info, text, 1, limits)[0]; }
  Value operator()(const glm::dvec2& /*type*/) const {
    const auto n = parse_components(info, text, 2, limits);
    return glm::dvec2(n[0], n[1]);
  }
  Value operator()(const glm::dvec3& /*type*/) const {
    const auto n = parse_components(info, text, 3, limits);
    return glm::dvec3(n[0], n[1], n[2]);
  }
  Value operator()(const Color& /*type*/) const {
    if (const auto color = parse_hex_color(text)) return *color;
    const auto n = parse_components(info, text, 3, limits);
    return Color(n[0], n[1], n[2]);
  }
  Value operator()(const std::string& /*type*/) const {
    if (info.choices.empty()) return std::string(text);
    for (const std::string& choice : info.choices) {
      if (lowercase(choice) == lowercase(trim(text))) return choice;
    }
    throw Error("{} takes one of {}; not \"{}\".", info.name, fmt::join(info.choices, ", "), text);
  }
};

}  // namespace

std::string to_text(const Value& value) {
  return std::visit(
      [](const auto& v) {
        if constexpr (requires { v.z; }) {
          return fmt::format("{},{},{}", v.x, v.y, v.z);
        } else if constexpr (requires { v.y; }) {
          return fmt::format("{},{}", v.x, v.y);
        } else {
          return fmt::format("{}", v);
        }
      },
      value);
}

Value parse_value(const Param& param, std::string_view text) {
  return std::visit(ValueParser{param.info, text}, param.fallback);
}

const Param& find_param(const ParamList& list, std::string_view name) {
  const auto found = std::ranges::find(list, name, [](const Param& p) -> auto& { return p.info.name; });
  if (found != list.end()) return *found;
  if (list.empty()) throw Error("There is no parameter \"{}\": this scene has none.", name);
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const Param& param : list) {
    if (param.info.name.ends_with(fmt::format(".{}", name))) {
      names = {param.info.name};
      break;
    }
    names.push_back(param.info.name);
  }
  throw Error("There is no parameter \"{}\". Did you mean \"{}\"?", name, nearest(name, names));
}

}  // namespace vf
