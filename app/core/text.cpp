#include "core/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace vf {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  constexpr size_t longest = 80;  // The time grows as the product of the lengths.
  a = a.substr(0, longest);
  b = b.substr(0, longest);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return result;
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  const std::string_view word(text.begin(), std::ranges::find_first_of(text, separators));
  text.remove_prefix(word.size());
  return word;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(),
                              std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::string_view word; !(word = take_word(text, separators)).empty();) pieces.push_back(word);
  return pieces;
}

std::vector<std::string_view> lines(std::string_view text) {
  std::vector<std::string_view> result;
  while (!text.empty()) result.push_back(take_line(text));
  return result;
}

bool holds_more(std::string_view text, char character, size_t count) {
  size_t at = text.find(character);
  for (; at != std::string_view::npos && count > 0; --count) at = text.find(character, at + 1);
  return at != std::string_view::npos;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
  return value;
}

std::optional<Color> parse_hex_color(std::string_view text) {
  if (text.size() != 7 || text[0] != '#') return {};
  unsigned rgb = 0;
  if (std::from_chars(&text[1], text.data() + text.size(), rgb, 16).ptr != text.data() + text.size())
    return {};
  return Color(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0F;
}

std::string nearest(std::string_view name, std::span<const std::string> candidates) {
  const auto best =
      std::ranges::min_element(candidates, {}, [&](const std::string& c) { return edit_distance(name, c); });
  return best == candidates.end() ? std::string() : *best;
}

}  // namespace vf
