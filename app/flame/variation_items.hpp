#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace vf {

/// A fault in a file of variations. Whoever catches it knows the file.
class VariationError : public Error {
 public:
  template <class... Args>
  VariationError(int line, fmt::format_string<Args...> cause, Args&&... args)
      : Error(cause, std::forward<Args>(args)...), line_(line) {}
  int line() const { return line_; }

 private:
  int line_;
};

struct SourceLine {
  int number = 0;
  std::string_view text;
};

/// One thing at the top level of OpenCL source: a function, a type, a constant or a directive.
struct SourceItem {
  std::string_view name;  ///< What it defines; empty for an #include or a #pragma.
  std::string_view text;
  int line = 0;
  std::vector<SourceLine> comment;      ///< The /// lines before it, without the slashes.
  std::vector<std::string_view> words;  ///< Its identifiers, but for members' names.
};

/// The items point into the text. Throws a VariationError where brackets do not match.
std::vector<SourceItem> source_items(std::string_view text);

/// As SourceItem::words.
std::vector<std::string_view> source_words(std::string_view text);

}  // namespace vf
