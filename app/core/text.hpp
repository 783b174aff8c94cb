#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/color.hpp"

namespace vf {

inline constexpr std::string_view blanks = " \t\r\n";

std::string_view trim(std::string_view text);

/// Lowers ASCII letters only, whatever the locale.
std::string lowercase(std::string_view text);

/// The non-empty pieces between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = blanks);

/// Every line, empty ones too, without its LF, CRLF or CR.
std::vector<std::string_view> lines(std::string_view text);

/// These remove the first piece or line from the text and return it, for text too long to list them all.
std::string_view take_word(std::string_view& text, std::string_view separators = blanks);
std::string_view take_line(std::string_view& text);

/// Whether the character occurs more often than this. It stops counting there.
bool holds_more(std::string_view text, char character, size_t count);

/// The whole text as a finite number, whatever the locale. Blanks around it and a plus sign are allowed.
std::optional<double> parse_number(std::string_view text);

/// From "#rrggbb".
std::optional<Color> parse_hex_color(std::string_view text);

/// The candidate with the least edit distance from the name; empty if there are no candidates.
std::string nearest(std::string_view name, std::span<const std::string> candidates);

}  // namespace vf
