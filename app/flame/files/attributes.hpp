#pragma once

#include <array>
#include <optional>
#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/param.hpp"

namespace vf {

inline constexpr size_t max_attributes = 10000;
inline constexpr size_t max_numbers =
    16384;  ///< In one attribute: four for each colour of the largest palette.

using AttributeList = std::vector<std::pair<std::string, std::string>>;

/// The numbers between blanks, with a point or a comma for decimals. Nothing if anything else is there,
/// or there are too many.
std::optional<std::vector<double>> parse_number_list(std::string_view text);

/// The text as one number, as parse_number_list reads it.
std::optional<double> parse_one_number(std::string_view text);

/// An element's attributes, which remember whether they have been understood.
class Attributes {
 public:
  explicit Attributes(pugi::xml_node element);

  std::optional<std::string_view> peek(std::string_view name) const;
  std::optional<std::string_view> take(std::string_view name);
  /// Empty if the attribute is absent or blank. Throws an Error if it holds anything but numbers.
  std::vector<double> numbers(std::string_view name) const;
  std::vector<double> take_numbers(std::string_view name);
  std::optional<double> number(std::string_view name) const;
  std::optional<double> take_number(std::string_view name);
  /// The names not yet taken, in the file's order.
  std::vector<std::string_view> names() const;
  AttributeList rest() const;

 private:
  std::vector<std::string_view> order_;
  std::unordered_map<std::string_view, std::string_view> values_;
};

/// When an attribute is written.
enum class Written { always, if_changed, never };

/// How an attribute stands for a field: field = attribute * scale + offset.
struct FieldRule {
  Written written = Written::always;
  double scale = 1;
  double offset = 0;
  Range limits{-1e300, 1e300};  ///< An attribute outside these is refused.
};

inline constexpr FieldRule if_changed{Written::if_changed};
inline constexpr FieldRule only_read{Written::never};

/// Reads fields from attributes or writes them, so that one function describes both directions.
class Fields {
 public:
  explicit Fields(Attributes& source) : source_(&source) {}
  /// Writes. What is Written::if_changed is left out where `usual` wrote the same.
  explicit Fields(const Fields* usual) : usual_(usual) {}

  void operator()(std::string_view name, std::span<double* const> fields, const FieldRule& rule = {});
  void operator()(std::string_view name, double& field, const FieldRule& rule = {});
  void operator()(std::string_view name, int& field, const FieldRule& rule = {});
  void operator()(std::string_view name, bool& field, const FieldRule& rule = {});
  void operator()(std::string_view name, glm::dvec2& field, const FieldRule& rule = {});
  void operator()(std::string_view name, glm::dvec3& field, const FieldRule& rule = {});
  void operator()(std::string_view name, Color& field, const FieldRule& rule = {});
  void operator()(std::string_view name, std::vector<double>& field, const FieldRule& rule = {});
  void operator()(std::string_view name, std::string& field, const FieldRule& rule = {});

  /// An enum by the names of its values. A name that is not among them is left untaken.
  template <class Enum>
  void choice(std::string_view name, Enum& field, std::span<const std::string_view> names,
              const FieldRule& rule = {}) {
    field = static_cast<Enum>(choose(name, static_cast<size_t>(field), names, rule));
  }

  bool reading() const { return source_ != nullptr; }
  const AttributeList& written() const { return written_; }

 private:
  size_t choose(std::string_view name, size_t index, std::span<const std::string_view> names,
                const FieldRule& rule);
  void write(std::string_view name, std::string text, const FieldRule& rule);

  Attributes* source_ = nullptr;
  const Fields* usual_ = nullptr;
  AttributeList written_;
};

/// What `describe` writes of the value, less what is Written::if_changed and the same in the usual one.
template <class T, class Describe>
AttributeList attributes_of(const T& value, const T& usual, const Describe& describe) {
  std::array copies{value, usual};  // describing a field also tidies it
  Fields unchanged(nullptr);
  describe(unchanged, copies[1]);
  Fields fields(&unchanged);
  describe(fields, copies[0]);
  return fields.written();
}

/// Appends those whose names the element does not have yet.
void append_attributes(pugi::xml_node element, const AttributeList& attributes);

}  // namespace vf
