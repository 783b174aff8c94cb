#include "compute/options.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "compute/tokens.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

std::vector<std::string> option_words(std::string_view text) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      quoted = !quoted;
    } else if (!quoted && blanks.find(text[i]) != std::string_view::npos) {
      words.emplace_back();
    } else {
      words.back() += text[quoted && text[i] == '\\' && i + 1 < text.size() ? ++i : i];
    }
  }
  if (quoted) throw Error("A quotation mark is not closed in the build options: {}", text);
  std::erase(words, "");
  return words;
}

void add_define(BuildOptions& options, const std::string& definition) {
  const size_t equals = definition.find('=');
  const std::string name = definition.substr(0, equals);
  const std::string value = equals == std::string::npos ? "1" : definition.substr(equals + 1);
  if (!is_identifier(name.substr(0, name.find('('))) ||
      definition.find_first_of("\r\n") != std::string::npos) {
    throw Error("\"{}\" is not a define: write NAME or NAME=VALUE.", definition);
  }
  // The compiler would take 0,5 for the comma operator, and so for 5, without a word.
  if (std::ranges::count(value, ',') == 1 &&
      value.find_first_not_of("0123456789,+-eEfF") == std::string::npos) {
    throw Error("The define {} has a decimal comma. Write a point, or put a list in brackets.", definition);
  }
  options.defines[name] = value;
}

}  // namespace

BuildOptions parse_build_options(std::string_view text) {
  BuildOptions options;
  const std::vector<std::string> words = option_words(text);
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string flag = words[i].substr(0, 2);
    if (flag != "-D" && flag != "-I") {
      (options.for_driver += ' ') += words[i];
      continue;
    }
    if (words[i] == flag && i + 1 == words.size()) throw Error("The build option {} needs a value.", flag);
    const std::string value = words[i] == flag ? words[++i] : words[i].substr(2);
    if (flag == "-D") {
      add_define(options, value);
    } else {
      options.include_paths.push_back(fs::absolute(value));
    }
  }
  return options;
}

std::string define_options(std::string_view defines) {
  std::string options;
  for (const std::string& word : option_words(defines)) {
    if (word != "-D") options += fmt::format("{}{} ", word.starts_with("-D") ? "" : "-D", quote_option(word));
  }
  return options;
}

std::string quote_option(std::string_view word) {
  if (word.find_first_of(" \t\r\n\"") == std::string_view::npos) return std::string(word);
  std::ostringstream stream;
  stream << std::quoted(word);
  return stream.str();
}

fs::path builtin_options_file() { return user_kernel_folder() / "options.txt"; }

}  // namespace vf
