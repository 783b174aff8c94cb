#include "flame/variation_items.hpp"

#include <algorithm>
#include <utility>

#include "compute/tokens.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

/// Whether the token is an identifier that does not name a member.
bool is_own_word(std::string_view text, const Token& token) {
  if (token.kind != TokenKind::word) return false;
  const std::string_view before = text.substr(0, token.offset);
  return !before.ends_with('.') && !before.ends_with("->");
}

class ItemReader {
 public:
  explicit ItemReader(std::string_view text) : text_(text), tokens_(tokenize(text)) {}

  std::vector<SourceItem> items() {
    std::vector<SourceItem> items;
    SourceItem item;
    for (; at_ < tokens_.size(); ++at_) {
      const Token& first = tokens_[at_];
      if (first.text.starts_with("///")) item.comment.push_back({line(), trim(first.text.substr(3))});
      if (first.kind == TokenKind::comment || first.text == ";") continue;
      item.line = line();
      first.text == "#" ? read_directive(item) : read_definition(item);
      item.text = text_.substr(first.offset, tokens_[at_].offset + tokens_[at_].text.size() - first.offset);
      items.push_back(std::exchange(item, {}));
    }
    return items;
  }

 private:
  /// Of the token in hand.
  int line() {
    const char* const here = tokens_[at_].text.data();
    line_ += static_cast<int>(std::count(std::exchange(counted_, here), here, '\n'));
    return line_;
  }

  /// Each of these two stops with the item's last token in hand.
  void read_directive(SourceItem& item) {
    for (int last_line = item.line; ++at_ < tokens_.size() && line() <= last_line;) {
      const Token& token = tokens_[at_];
      if (token.text == "\\") ++last_line;
      if (is_own_word(text_, token)) item.words.push_back(token.text);
    }
    --at_;
    const std::string_view kind = item.words.empty() ? "" : item.words[0];
    if (kind == "define" && item.words.size() > 1) {
      item.name = item.words[1];
    } else if (kind != "include" && kind != "pragma") {
      throw VariationError(item.line, "#{} may only stand inside a function in a file of variations", kind);
    }
  }

  void read_definition(SourceItem& item) {
    int depth = 0;
    bool is_function = false;
    for (; at_ < tokens_.size(); ++at_) {
      const Token& token = tokens_[at_];
      if (is_own_word(text_, token)) item.words.push_back(token.text);
      if (token.kind != TokenKind::symbol) continue;
      const char mark = token.text[0];
      const bool follows_name = depth == 0 && (mark == '(' || mark == '[' || mark == '=' || mark == ';');
      if (follows_name && item.name.empty() && !item.words.empty() && item.words.back() != "__attribute__") {
        item.name = item.words.back();
        is_function = mark == '(';
      }
      if (mark == '(' || mark == '{' || mark == '[') ++depth;
      if (mark == ')' || mark == '}' || mark == ']') --depth;
      if (depth < 0) throw VariationError(line(), "this '{}' closes nothing", mark);
      if (depth == 0 && (mark == ';' || (mark == '}' && is_function))) return;
    }
    throw VariationError(item.line, "what starts here never ends: a closing bracket or a ';' is missing");
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  size_t at_ = 0;
  const char* counted_ = text_.data();
  int line_ = 1;
};

}  // namespace

std::vector<SourceItem> source_items(std::string_view text) { return ItemReader(text).items(); }

std::vector<std::string_view> source_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (const Token& token : tokenize(text)) {
    if (is_own_word(text, token)) words.push_back(token.text);
  }
  return words;
}

}  // namespace vf
