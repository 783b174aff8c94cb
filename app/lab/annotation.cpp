#include "lab/annotation.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

/// The @ of an address begins no word, and so no annotation.
size_t find_annotation(std::string_view comment, size_t from) {
  size_t at = comment.find('@', from);
  while (at != std::string_view::npos && at > 0 && blanks.find(comment[at - 1]) == std::string_view::npos) {
    at = comment.find('@', at + 1);
  }
  return at;
}

void require_width(const Annotation& annotation, bool suits, std::string_view wanted) {
  if (!suits) throw Error("@{} takes {}.", annotation.kind.empty() ? "slider" : annotation.kind, wanted);
}

Range slider_range(std::span<const std::string> words, const NumberType& type) {
  if (words.empty()) return {0, type.is_real ? 1.0 : 100.0};
  const std::optional<double> low = parse_number(words.front());
  const std::optional<double> high = parse_number(words.back());
  if (words.size() != 2 || !low || !high || *low >= *high || *low < -1e9 || *high > 1e9) {
    throw Error("@slider takes its lower and upper end, with a point for decimals, as in: @slider 0 2.5 = 1");
  }
  return type.is_real ? Range{*low, *high} : Range{std::floor(*low), std::ceil(*high)};
}

void make_slider(LabSetting& setting, const NumberType& type, const Annotation& annotation) {
  require_width(annotation, type.width <= (type.is_real ? 3 : 1), "an int, a float, a float2 or a float3");
  std::vector<std::string> words = annotation.words;
  ParamInfo& info = setting.info;
  info.logarithmic = std::erase(words, "log") > 0;
  info.range = slider_range(words, type);
  if (info.logarithmic && info.range.min <= 0) throw Error("A log slider must start above 0.");
  // A whole number is often an index or a count of turns, so its ends hold for typed values too.
  if (type.is_real || words.empty()) info.limits = any_number;
  const double middle = (info.range.min + info.range.max) / 2;
  setting.fallback = !type.is_real ? Value(static_cast<int>(std::clamp(1.0, info.range.min, info.range.max)))
                     : type.width == 1 ? Value(middle)
                     : type.width == 2 ? Value(glm::dvec2(middle))
                                       : Value(glm::dvec3(middle));
}

}  // namespace

Annotation parse_annotation(std::string_view comment) {
  const size_t at = find_annotation(comment, 0);
  Annotation annotation{.help = std::string(trim(comment.substr(0, at)))};
  if (at == std::string_view::npos) return annotation;
  const std::string_view rest = comment.substr(at + 1);
  const size_t equals = rest.find('=');
  if (equals != std::string_view::npos) annotation.fallback = trim(rest.substr(equals + 1));
  for (const std::string_view word : split(rest.substr(0, equals))) {
    if (annotation.kind.empty()) {
      annotation.kind = lowercase(word);
    } else {
      annotation.words.emplace_back(word);
    }
  }
  if (annotation.kind == "colour") annotation.kind = "color";
  return annotation;
}

std::vector<Annotation> parse_annotations(std::string_view comment) {
  std::vector<Annotation> annotations;
  for (size_t at = find_annotation(comment, 0); at != std::string_view::npos;) {
    const size_t next = find_annotation(comment, at + 1);
    annotations.push_back(parse_annotation(comment.substr(at, next - at)));
    at = next;
  }
  return annotations;
}

LabSetting number_setting(const std::string& name, const NumberType& type, const Annotation& annotation) {
  LabSetting setting{.info = {.name = name, .help = annotation.help}};
  if (setting.info.help.empty()) setting.info.help = fmt::format("The kernel's argument {}.", name);
  if (annotation.kind == "color") {
    require_width(annotation, type.is_real && (type.width == 3 || type.width == 4), "a float3 or a float4");
    setting.fallback = Color(1);
  } else if (annotation.kind == "checkbox") {
    require_width(annotation, type.width == 1, "an int");
    setting.fallback = false;
  } else if (annotation.kind == "choice") {
    require_width(annotation, type.width == 1 && !annotation.words.empty(),
                  "an int, and the names of its choices");
    setting.info.choices = annotation.words;
    setting.fallback = annotation.words.front();
  } else {
    make_slider(setting, type, annotation);
  }
  if ((annotation.kind == "color" || annotation.kind == "checkbox") && !annotation.words.empty()) {
    throw Error("@{} takes its default after an equals sign.", annotation.kind);
  }
  if (annotation.fallback)
    setting.fallback = parse_value({setting.info, setting.fallback}, *annotation.fallback);
  return setting;
}

std::vector<double> setting_numbers(const LabSetting& setting, const Value& value) {
  return std::visit(
      [&]<class T>(const T& v) -> std::vector<double> {
        if constexpr (std::is_same_v<T, std::string>) {
          return {
              static_cast<double>(std::ranges::find(setting.info.choices, v) - setting.info.choices.begin())};
        } else if constexpr (requires { v.z; }) {
          return {v.x, v.y, v.z, 1};
        } else if constexpr (requires { v.y; }) {
          return {v.x, v.y};
        } else {
          return {static_cast<double>(v)};
        }
      },
      value);
}

}  // namespace vf
