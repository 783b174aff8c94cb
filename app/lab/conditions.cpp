#include "lab/conditions.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <utility>

namespace vf {
namespace {

/// Empty where only the compiler can tell.
using Known = std::optional<long>;

struct Macro {
  Known defined;
  Known value;
};

using Macros = std::map<std::string_view, Macro>;

Known negated(Known a) { return a ? Known(*a == 0) : Known(); }
Known both(Known a, Known b) { return a == 0 || b == 0 ? Known(0) : a && b ? Known(1) : Known(); }
Known either(Known a, Known b) { return negated(both(negated(a), negated(b))); }

Macro macro_named(const Macros& macros, std::string_view name) {
  if (const auto found = macros.find(name); found != macros.end()) return found->second;
  constexpr std::string_view predefined[] = {"_",     "cl_",     "CL_",           "FP_",
                                             "M_",    "FLT_",    "DBL_",          "DEVICE_CPU",
                                             "POCL_", "NVIDIA_", "IMAGE_TARGETS", "true"};
  const bool may_exist = std::ranges::any_of(predefined, [&](auto start) { return name.starts_with(start); });
  return may_exist ? Macro{} : Macro{.defined = 0, .value = 0};
}

/// Reads numbers, macros, `defined`, brackets, comparisons and logic.
class Condition {
 public:
  Condition(std::span<const Token> words, const Macros& macros) : rest_(words), macros_(macros) {}

  Known value() {
    constexpr size_t most_words = 200;  // It bounds the recursion.
    if (rest_.size() > most_words) return {};
    const Known result = any();
    return rest_.empty() ? result : Known();
  }

 private:
  /// Takes the operator, each character of which is a token.
  bool take(std::string_view symbols) {
    const auto is = [](char symbol, const Token& token) {
      return token.text == std::string_view(&symbol, 1);
    };
    if (std::ranges::mismatch(symbols, rest_, is).in1 != symbols.end()) return false;
    rest_ = rest_.subspan(symbols.size());
    return true;
  }

  std::string_view take_word() {
    if (rest_.empty() || rest_[0].kind == TokenKind::symbol) return {};
    return std::exchange(rest_, rest_.subspan(1))[0].text;
  }

  Known any() {
    Known result = all();
    while (take("||")) result = either(result, all());
    return result;
  }

  Known all() {
    Known result = comparison();
    while (take("&&")) result = both(result, comparison());
    return result;
  }

  Known comparison() {
    const Known left = term();
    for (const std::string_view sign : {"==", "!=", "<=", ">=", "<", ">"}) {
      if (!take(sign)) continue;
      const Known right = term();
      if (!left || !right) return {};
      if (sign == "!=") return *left != *right;
      return *left == *right ? sign.back() == '=' : sign.front() == (*left < *right ? '<' : '>');
    }
    return left;
  }

  Known term() {
    if (take("!")) return negated(term());
    if (take("(")) {
      const Known inner = any();
      return take(")") ? inner : Known();
    }
    const std::string_view word = take_word();
    if (word == "defined") {
      const bool bracketed = take("(");
      const Known defined = macro_named(macros_, take_word()).defined;
      return !bracketed || take(")") ? defined : Known();
    }
    if (is_identifier(word)) return macro_named(macros_, word).value;
    long number = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    const bool is_octal = word.size() > 1 && word[0] == '0';
    return error == std::errc() && end == word.end() && !is_octal ? Known(number) : Known();
  }

  std::span<const Token> rest_;
  const Macros& macros_;
};

/// Follows the directives of a source in order.
class Branches {
 public:
  bool is_dead() const { return live() == 0; }

  /// Returns whether it is #if or one of its kin.
  bool follow(std::span<const LineToken> directive) {
    std::vector<Token> words;
    for (const Token& token : directive.subspan(1)) {
      if (token.kind != TokenKind::comment && token.text != "\\") words.push_back(token);
    }
    if (words.empty()) return false;
    const std::string_view word = words[0].text;
    const std::span<const Token> rest = std::span(words).subspan(1);
    if ((word == "define" || word == "undef") && !rest.empty()) define(rest, word == "define");
    if (word.starts_with("if")) open_.push_back({.untaken = live()});
    if (open_.empty() || !(word.starts_with("if") || word.starts_with("el") || word == "endif")) return false;
    if (word == "endif") {
      open_.pop_back();
      return true;
    }
    const Known holds = condition(word, rest);
    const Known untaken = open_.back().untaken;
    open_.back() = {.live = both(untaken, holds), .untaken = both(untaken, negated(holds))};
    return true;
  }

 private:
  struct OpenIf {
    Known live;
    Known untaken;  ///< Whether the compiler comes this far without having taken a branch.
  };

  Known live() const { return open_.empty() ? 1 : open_.back().live; }

  Known condition(std::string_view word, std::span<const Token> rest) const {
    if (word == "else") return 1;
    if (!word.ends_with("def")) return Condition(rest, macros_).value();
    const Known defined = rest.empty() ? Known() : macro_named(macros_, rest[0].text).defined;
    return word.ends_with("ndef") ? negated(defined) : defined;
  }

  /// A body of more than one token is text that its use may regroup, and a name in it may change meaning.
  void define(std::span<const Token> words, bool defined) {
    if (is_dead()) return;
    const bool is_number = words.size() == 2 && words[1].kind == TokenKind::number;
    Macro macro{.defined = defined, .value = defined ? Known() : 0};
    if (is_number) macro.value = Condition(words.subspan(1), macros_).value();
    macros_[words[0].text] = live() ? macro : Macro{};
  }

  Macros macros_;
  std::vector<OpenIf> open_;
};

std::vector<LineToken> numbered_tokens(std::string_view source) {
  std::vector<LineToken> tokens;
  int line = 1;
  size_t counted = 0;
  for (const Token& token : tokenize(source)) {
    line += static_cast<int>(std::ranges::count(source.substr(counted, token.offset - counted), '\n'));
    counted = token.offset;
    tokens.push_back({token, line});
  }
  return tokens;
}

}  // namespace

std::span<const LineToken> directive_at(std::span<const LineToken> tokens) {
  size_t count = 0;
  for (int last_line = tokens[0].line; count < tokens.size() && tokens[count].line <= last_line; ++count) {
    if (tokens[count].text == "\\") last_line = tokens[count].line + 1;
  }
  return tokens.first(count);
}

std::vector<LineToken> live_tokens(std::string_view source) {
  const std::vector<LineToken> tokens = numbered_tokens(source);
  std::vector<LineToken> live;
  Branches branches;
  for (std::span<const LineToken> rest = tokens; !rest.empty();) {
    const bool is_directive = rest[0].text == "#";
    const std::span<const LineToken> taken = is_directive ? directive_at(rest) : rest.first(1);
    const bool is_conditional = is_directive && branches.follow(taken);
    if (!is_conditional && !branches.is_dead()) live.insert(live.end(), taken.begin(), taken.end());
    rest = rest.subspan(taken.size());
  }
  return live;
}

}  // namespace vf
