#include "lab/signatures.hpp"

#include <algorithm>
#include <span>

#include "core/text.hpp"
#include "lab/conditions.hpp"

namespace vf {
namespace {

using TypeAliases = std::map<std::string_view, std::string>;

std::string_view without_underscores(std::string_view word) {
  return word.starts_with("__") ? word.substr(2) : word;
}

std::string_view comment_words(std::string_view comment) {
  if (comment.starts_with("/*") && comment.size() >= 4 && comment.ends_with("*/")) comment.remove_suffix(2);
  return trim(comment.substr(std::min(comment.find_first_not_of("/* \t"), comment.size())));
}

/// Reads the words of a type into the argument.
void read_type(std::span<const LineToken> words, const TypeAliases& aliases, DeclaredArgument& argument) {
  bool is_unsigned = false;
  for (const LineToken& token : words) {
    const std::string_view word = without_underscores(token.text);
    if (word == "*") {
      argument.is_pointer = true;
      break;  // What follows qualifies the pointer, and not its data.
    }
    if (word == "const" || word == "constant" || word == "read_only") {
      argument.read_only = true;
    } else if (word == "write_only") {
      argument.write_only = true;
    } else if (word == "local") {
      argument.is_local = true;
    } else if (word == "unsigned") {
      is_unsigned = true;
    } else if (token.kind == TokenKind::word && word != "global" && word != "private" && word != "volatile" &&
               word != "signed" && argument.type.empty()) {
      const auto alias = aliases.find(token.text);
      argument.type = alias == aliases.end() ? std::string(token.text) : alias->second;
    }
  }
  if (is_unsigned) argument.type = 'u' + (argument.type.empty() ? "int" : argument.type);
}

class SignatureReader {
 public:
  explicit SignatureReader(const ExpandedSource& source)
      : source_(source), tokens_(live_tokens(source.text)) {}

  std::vector<DeclaredKernel> read() {
    std::vector<DeclaredKernel> kernels;
    std::vector<std::string> comments;
    while (at_ < tokens_.size()) {
      const LineToken& token = tokens_[at_++];
      if (token.kind == TokenKind::comment) {
        for (const std::string_view line : lines(token.text)) comments.emplace_back(comment_words(line));
      } else if (token.text == "#") {
        read_directive();
      } else if (token.text == "typedef") {
        read_typedef();
      } else if (without_underscores(token.text) == "kernel") {
        DeclaredKernel kernel{.comments = std::exchange(comments, {}), .place = source_.place(token.line)};
        if (read_kernel(kernel)) kernels.push_back(std::move(kernel));
      } else if (token.text == ";" || token.text == "}") {
        comments.clear();
      }
    }
    return kernels;
  }

 private:
  /// Takes tokens while they pass, and returns those that are not comments.
  template <class Test>
  std::vector<LineToken> take_while(const Test& passes) {
    std::vector<LineToken> taken;
    for (; at_ < tokens_.size() && passes(tokens_[at_]); ++at_) {
      if (tokens_[at_].kind != TokenKind::comment) taken.push_back(tokens_[at_]);
    }
    return taken;
  }

  /// The first meaning wins, as a -D option does over an #ifndef default.
  void add_alias(std::string_view name, std::span<const LineToken> words) {
    DeclaredArgument meaning;
    read_type(words, aliases_, meaning);
    if (!meaning.type.empty() && !meaning.is_pointer) aliases_.try_emplace(name, meaning.type);
  }

  void read_directive() {
    const auto words = directive_at(std::span(tokens_).subspan(at_ - 1));
    at_ += words.size() - 1;
    if (words.size() > 3 && words[1].text == "define") add_alias(words[2].text, words.subspan(3));
  }

  void read_typedef() {
    const auto words =
        take_while([](const LineToken& token) { return token.text != ";" && token.text != "{"; });
    if (words.size() > 1) add_alias(words.back().text, std::span(words).first(words.size() - 1));
  }

  bool read_kernel(DeclaredKernel& kernel) {
    const std::vector<LineToken> head =
        take_while([](const LineToken& token) { return token.text != "{" && token.text != ";"; });
    if (at_ == tokens_.size() || tokens_[at_].text != "{") return false;
    int depth = 0;
    std::vector<LineToken> words;
    std::vector<std::pair<size_t, int>> ends;  // Of each argument: its offset and line.
    size_t opening = 0;
    for (size_t i = 1; i < head.size(); ++i) {
      const std::string_view text = head[i].text;
      if (text == "(" && depth++ == 0 && kernel.name.empty() &&
          !head[i - 1].text.starts_with("__attribute")) {
        kernel.name = head[i - 1].text;
        opening = head[i].offset;
        continue;
      }
      if (text == ")") --depth;
      if (kernel.name.empty()) continue;
      if (depth > 1 || (depth == 1 && text != ",")) {
        words.push_back(head[i]);
        continue;
      }
      add_argument(kernel, words);
      if (!words.empty()) ends.resize(kernel.arguments.size(), {words.back().offset, words.back().line});
      words.clear();
      if (depth <= 0) break;
    }
    attach_comments(kernel, ends, opening);
    return !kernel.name.empty();
  }

  void add_argument(DeclaredKernel& kernel, std::span<const LineToken> words) const {
    if (words.empty() || (words.size() == 1 && words[0].text == "void")) return;
    DeclaredArgument argument{.name = std::string(words.back().text),
                              .place = source_.place(words.back().line)};
    if (argument.name == "OUTPUT") {
      kernel.arguments.push_back(
          {.name = "output_pixels", .type = "float4", .is_pointer = true, .place = argument.place});
      kernel.arguments.push_back({.name = "output_region", .type = "int4", .place = argument.place});
      return;
    }
    read_type(words.first(words.size() - 1), aliases_, argument);
    kernel.arguments.push_back(std::move(argument));
  }

  /// A comment belongs to the argument before it on its line, or else to the next one.
  void attach_comments(DeclaredKernel& kernel, std::span<const std::pair<size_t, int>> ends,
                       size_t opening) const {
    auto token = std::ranges::upper_bound(tokens_, opening, {}, &LineToken::offset);
    for (; !ends.empty() && token != tokens_.end() && token->line <= ends.back().second; ++token) {
      if (token->offset > ends.back().first && without_underscores(token->text) == "kernel") break;
      if (token->kind != TokenKind::comment) continue;
      size_t owner = std::ranges::lower_bound(ends, std::pair(token->offset, 0)) - ends.begin();
      if (owner > 0 && ends[owner - 1].second == token->line) --owner;
      if (owner < ends.size()) (kernel.arguments[owner].comment += comment_words(token->text)) += ' ';
    }
  }

  const ExpandedSource& source_;
  std::vector<LineToken> tokens_;
  size_t at_ = 0;
  TypeAliases aliases_;
};

}  // namespace

std::vector<DeclaredKernel> declared_kernels(const ExpandedSource& source) {
  return SignatureReader(source).read();
}

}  // namespace vf
