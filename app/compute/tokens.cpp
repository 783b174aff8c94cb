#include "compute/tokens.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace vf {
namespace {

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

/// The length up to the closing character or the end of the line. A backslash hides either.
size_t escaped_length(std::string_view rest, char closing) {
  for (size_t i = 1; i < rest.size(); ++i) {
    if (rest[i] == '\n' || rest[i] == '\r') return i;
    if (rest[i] == closing) return i + 1;
    if (rest[i] == '\\') i += rest.substr(i + 1).starts_with("\r\n") ? 2 : 1;
  }
  return rest.size();
}

Token first_token(std::string_view rest) {
  if (rest.starts_with("//")) return {TokenKind::comment, rest.substr(0, escaped_length(rest, '\n'))};
  if (rest.starts_with("/*")) {
    return {TokenKind::comment, rest.substr(0, std::min(rest.find("*/", 2), rest.size()) + 2)};
  }
  if (rest[0] == '"' || rest[0] == '\'') {
    return {TokenKind::literal, rest.substr(0, escaped_length(rest, rest[0]))};
  }
  if (!is_word_character(rest[0])) return {TokenKind::symbol, rest.substr(0, 1)};
  const bool number = is_decimal_digit(rest[0]);
  size_t length = 1;
  while (length < rest.size() && (is_word_character(rest[length]) || (number && rest[length] == '.')))
    ++length;
  return {number ? TokenKind::number : TokenKind::word, rest.substr(0, length)};
}

template <class Visit>
void for_each_token(std::string_view source, const Visit& visit) {
  for (size_t at = source.find_first_not_of(blanks); at < source.size();) {
    Token token = first_token(source.substr(at));
    token.offset = at;
    visit(token);
    at = source.find_first_not_of(blanks, at + token.text.size());
  }
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  for_each_token(source, [&](const Token& token) { tokens.push_back(token); });
  return tokens;
}

std::string without_comments(std::string_view source) {
  std::string code(source);
  for_each_token(source, [&](const Token& token) {
    if (token.kind != TokenKind::comment) return;
    for (size_t i = token.offset; i < token.offset + token.text.size(); ++i) {
      if (code[i] != '\n' && code[i] != '\r') code[i] = ' ';
    }
  });
  return code;
}

bool is_word_character(char c) {
  return is_decimal_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_decimal_digit(text[0]) && std::ranges::all_of(text, is_word_character);
}

}  // namespace vf
