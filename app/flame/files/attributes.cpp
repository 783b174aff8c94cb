#include "flame/files/attributes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

double to_field(double attribute, const FieldRule& rule) { return attribute * rule.scale + rule.offset; }

double checked_field(std::string_view name, double attribute, const FieldRule& rule) {
  if (attribute < rule.limits.min)
    throw Error("{} is {}, and may be no less than {}.", name, attribute, rule.limits.min);
  if (attribute > rule.limits.max)
    throw Error("{} is {}, past the limit of {}.", name, attribute, rule.limits.max);
  return to_field(attribute, rule);
}

/// The shortest number that reads back as exactly this field, so that saving never drifts.
std::string attribute_text(double field, const FieldRule& rule) {
  const double exact = (field - rule.offset) / rule.scale + 0.0;
  if (rule.scale == 1 && rule.offset == 0) return fmt::format("{}", exact);
  for (int digits = 1; digits < 17; ++digits) {
    const double rounded = parse_number(fmt::format("{:.{}g}", exact, digits)).value_or(0);
    if (to_field(rounded, rule) == field) return fmt::format("{}", rounded);
  }
  for (const double close : {std::nextafter(exact, -HUGE_VAL), std::nextafter(exact, HUGE_VAL)}) {
    if (to_field(close, rule) == field) return fmt::format("{}", close);
  }
  return fmt::format("{}", exact);
}

}  // namespace

std::optional<double> parse_one_number(std::string_view text) {
  constexpr size_t longest_number = 400;  // The largest double, with every digit written out.
  text = trim(text);
  if (text.size() > longest_number) return {};
  if (const auto number = parse_number(text)) return number;
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  return parse_number(pointed);
}

std::optional<std::vector<double>> parse_number_list(std::string_view text) {
  std::vector<double> numbers;
  for (std::string_view word; !(word = take_word(text)).empty();) {
    const auto number = parse_one_number(word);
    if (!number || numbers.size() == max_numbers) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

Attributes::Attributes(pugi::xml_node element) {
  if (std::cmp_greater(std::ranges::distance(element.attributes()), max_attributes))
    throw Error("<{}> has more than {} attributes.", element.name(), max_attributes);
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (values_.insert_or_assign(attribute.name(), attribute.value()).second)
      order_.emplace_back(attribute.name());
  }
}

std::optional<std::string_view> Attributes::peek(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string_view> Attributes::take(std::string_view name) {
  const auto value = peek(name);
  values_.erase(name);
  return value;
}

std::vector<double> Attributes::numbers(std::string_view name) const {
  const std::string_view text = peek(name).value_or("");
  auto list = parse_number_list(text);
  if (!list) {
    throw Error("{}=\"{:.60}\" is not made of {}finite numbers between spaces.", name, text,
                text.size() > 2 * max_numbers ? fmt::format("at most {} ", max_numbers) : "");
  }
  return std::move(*list);
}

std::vector<double> Attributes::take_numbers(std::string_view name) {
  std::vector<double> list = numbers(name);
  take(name);
  return list;
}

std::optional<double> Attributes::number(std::string_view name) const {
  const std::vector<double> list = numbers(name);
  return list.empty() ? std::nullopt : std::optional(list.front());
}

std::optional<double> Attributes::take_number(std::string_view name) {
  const auto value = number(name);
  take(name);
  return value;
}

std::vector<std::string_view> Attributes::names() const {
  std::vector<std::string_view> result;
  for (const std::string_view name : order_) {
    if (values_.contains(name)) result.push_back(name);
  }
  return result;
}

AttributeList Attributes::rest() const {
  AttributeList result;
  for (const std::string_view name : names()) result.emplace_back(name, values_.at(name));
  return result;
}

void Fields::operator()(std::string_view name, std::span<double* const> fields, const FieldRule& rule) {
  if (!reading()) {
    std::vector<std::string> texts;
    for (const double* field : fields) texts.push_back(attribute_text(*field, rule));
    write(name, fmt::format("{}", fmt::join(texts, " ")), rule);
    return;
  }
  const std::vector<double> numbers = source_->take_numbers(name);
  if (numbers.empty()) return;
  if (numbers.size() < fields.size()) {
    throw Error("{} needs {} numbers, and has {}.", name, fields.size(), numbers.size());
  }
  for (size_t i = 0; i < fields.size(); ++i) *fields[i] = checked_field(name, numbers[i], rule);
}

void Fields::operator()(std::string_view name, double& field, const FieldRule& rule) {
  (*this)(name, std::array{&field}, rule);
}

void Fields::operator()(std::string_view name, int& field, const FieldRule& rule) {
  double number = field;
  (*this)(name, number, rule);
  field = static_cast<int>(std::clamp(number, -1e9, 1e9));
}

void Fields::operator()(std::string_view name, bool& field, const FieldRule& rule) {
  double number = field ? 1 : 0;
  (*this)(name, number, rule);
  field = number != 0;
}

void Fields::operator()(std::string_view name, glm::dvec2& field, const FieldRule& rule) {
  (*this)(name, std::array{&field.x, &field.y}, rule);
}

void Fields::operator()(std::string_view name, glm::dvec3& field, const FieldRule& rule) {
  (*this)(name, std::array{&field.x, &field.y, &field.z}, rule);
}

void Fields::operator()(std::string_view name, Color& field, const FieldRule& rule) {
  if (!reading()) {
    write(name, fmt::format("{} {} {}", field.x, field.y, field.z), rule);
    return;
  }
  glm::dvec3 wide(field);
  (*this)(name, wide, {.limits = {-1e6, 1e6}});
  field = wide;
}

void Fields::operator()(std::string_view name, std::vector<double>& field, const FieldRule& rule) {
  if (!reading()) {
    write(name, fmt::format("{}", fmt::join(field, " ")), rule);
  } else if (source_->peek(name)) {
    field = source_->take_numbers(name);
    for (double& number : field) number = checked_field(name, number, rule);
  }
}

void Fields::operator()(std::string_view name, std::string& field, const FieldRule& rule) {
  if (!reading()) {
    write(name, field, rule);
  } else if (const auto text = source_->take(name)) {
    field = *text;
  }
}

size_t Fields::choose(std::string_view name, size_t index, std::span<const std::string_view> names,
                      const FieldRule& rule) {
  if (!reading()) {
    write(name, std::string(names[index]), rule);
    return index;
  }
  const std::string text = lowercase(trim(source_->peek(name).value_or("")));
  const auto found = std::ranges::find(names, text, lowercase);
  if (found == names.end()) return index;
  source_->take(name);
  return found - names.begin();
}

void Fields::write(std::string_view name, std::string text, const FieldRule& rule) {
  if (rule.written == Written::never) return;
  AttributeList::value_type attribute(name, std::move(text));
  if (rule.written == Written::if_changed && usual_ && std::ranges::count(usual_->written_, attribute) > 0)
    return;
  written_.push_back(std::move(attribute));
}

void append_attributes(pugi::xml_node element, const AttributeList& attributes) {
  std::unordered_set<std::string_view> present;
  for (const pugi::xml_attribute attribute : element.attributes()) present.insert(attribute.name());
  for (const auto& [name, value] : attributes) {
    if (present.insert(name).second) element.append_attribute(name.c_str()) = value.c_str();
  }
}

}  // namespace vf
