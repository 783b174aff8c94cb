#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace vf {

inline constexpr int max_markup_depth = 1000;

struct FoundFlames {
  /// Where each <flame> or <jwf-flame> element lies. One that is never closed runs up to the next.
  std::vector<std::string_view> texts;
  size_t xforms = 0;
};

/// It stops as soon as it has found more flames or xforms than these.
FoundFlames find_flames(std::string_view text, size_t most_flames, size_t most_xforms);

/// The name of the first element that starts in the text; empty if none does.
std::string_view first_element(std::string_view text);

/// Parses one element, allowing attribute names that are not XML. Throws an Error that gives the line.
pugi::xml_document parse_markup(std::string_view text, size_t first_line);

void append_markup(pugi::xml_node parent, const std::vector<std::string>& elements);

/// The element as text that parse_markup reads back.
std::string to_markup(pugi::xml_node element);

}  // namespace vf
