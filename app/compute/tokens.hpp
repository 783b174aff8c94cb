#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vf {

enum class TokenKind { word, number, literal, comment, symbol };

/// A piece of OpenCL C. It points into the text that it came from.
struct Token {
  TokenKind kind = TokenKind::symbol;
  std::string_view text;
  size_t offset = 0;
};

/// Everything but blanks, in order. A symbol is one character. Any text is accepted.
std::vector<Token> tokenize(std::string_view source);

/// The text with spaces in place of its comments, so that every line and column stays where it was.
std::string without_comments(std::string_view source);

/// Whether it can be part of a name.
bool is_word_character(char c);

bool is_identifier(std::string_view text);

}  // namespace vf
