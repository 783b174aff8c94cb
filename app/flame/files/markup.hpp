#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace vf {

inline constexpr int max_markup_depth = 1000;
inline constexpr size_t max_flame_bytes = size_t{64} << 20;
inline constexpr size_t max_tags_in_flame = 200'000;
inline constexpr size_t max_attributes_in_flame = 1'000'000;

/// Where each <flame> or <jwf-flame> element lies. One that is never closed runs up to the next. Throws an
/// Error as soon as the text proves to be past a limit for a whole file.
std::vector<std::string_view> find_flames(std::string_view text);

/// The name of the first element that starts in the text; empty if none does.
std::string_view first_element(std::string_view text);

/// Parses one element, allowing attribute names that are not XML. Throws an Error that gives the line.
pugi::xml_document parse_markup(std::string_view text, size_t first_line);

void append_markup(pugi::xml_node parent, const std::vector<std::string>& elements);

/// The element as text that parse_markup reads back.
std::string to_markup(pugi::xml_node element, bool indented = false);

}  // namespace vf
