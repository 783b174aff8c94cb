#include "compute/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "core/text.hpp"

namespace vf {
namespace {

constexpr std::array<std::pair<std::string_view, Severity>, 4> severity_words{
    {{"error", Severity::error},
     {"warning", Severity::warning},
     {"note", Severity::note},
     {"fatal error", Severity::error}}};

/// Takes "error:" or the like from the front.
Severity take_severity(std::string_view& text) {
  for (const auto& [word, severity] : severity_words) {
    if (lowercase(text.substr(0, word.size())) != word || !text.substr(word.size()).starts_with(':'))
      continue;
    text = trim(text.substr(word.size() + 1));
    return severity;
  }
  return Severity::none;
}

struct LogPlace {
  std::string_view file;
  int line = 0;
  int column = 0;

  /// Drivers give our text all sorts of names, so it is their own headers that are told by name.
  bool is_ours() const {
    return !file.ends_with(".h") && file != "<built-in>" && file != "<command line>" &&
           file != "<scratch space>";
  }
};

/// Takes ":123" from the back.
std::optional<int> take_last_number(std::string_view& text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  int number = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + colon + 1, end, number).ptr != end) return std::nullopt;
  if (number <= 0 || number > 100'000'000) return std::nullopt;
  text = text.substr(0, colon);
  return number;
}

/// Reads "file:line:column".
std::optional<LogPlace> parse_log_place(std::string_view text) {
  const std::optional<int> column = take_last_number(text);
  const std::optional<int> line = take_last_number(text);
  if (!column || !line) return std::nullopt;
  return LogPlace{text, *line, *column};
}

/// Takes "file:line:column: " from the front. PoCL adds where a macro spells the token.
std::optional<LogPlace> take_log_place(std::string_view& text) {
  const size_t end = text.find(": ");
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view head = text.substr(0, end);
  const std::optional<LogPlace> place = parse_log_place(head.substr(0, head.find(" <Spelling=")));
  if (place) text = trim(text.substr(end + 2));
  return place;
}

Diagnostic parse_log_line(std::string_view line, const ExpandedSource* source) {
  std::string_view rest = line;
  Severity severity = take_severity(rest);
  const std::optional<LogPlace> place = take_log_place(rest);
  if (place && severity == Severity::none) severity = take_severity(rest);
  if (severity == Severity::none) {
    const bool linker = line.starts_with("ptxas fatal") || line.starts_with("ptxas error") ||
                        line.starts_with("Cannot find symbol") || line.starts_with("Error(s) while linking");
    return {.severity = linker ? Severity::error : Severity::none, .message = std::string(line)};
  }
  if (!place) return {.severity = severity, .message = std::string(rest)};
  return {severity,
          source && place->is_ours() ? source->place(place->line) : SourcePlace{place->file, place->line},
          place->column, std::string(rest)};
}

std::vector<Diagnostic> parse_log_lines(std::string_view log, const ExpandedSource* source) {
  std::vector<Diagnostic> diagnostics;
  for (const std::string_view line : lines(log)) {
    if (!trim(line).empty()) diagnostics.push_back(parse_log_line(line, source));
  }
  return diagnostics;
}

}  // namespace

std::vector<Diagnostic> parse_build_log(std::string_view log, const ExpandedSource& source) {
  return parse_log_lines(log, &source);
}

std::vector<Diagnostic> parse_diagnostics(std::string_view text) { return parse_log_lines(text, nullptr); }

std::string_view severity_name(Severity severity) {
  const auto* named = std::ranges::find(severity_words, severity, [](auto& pair) { return pair.second; });
  return named == severity_words.end() ? "" : named->first;
}

std::string to_text(const Diagnostic& diagnostic) {
  if (diagnostic.severity == Severity::none) return diagnostic.message;
  std::string place = diagnostic.place.file.string();
  if (diagnostic.place.line > 0) place += fmt::format(":{}:{}", diagnostic.place.line, diagnostic.column);
  return fmt::format("{}{}{}: {}", place, place.empty() ? "" : ": ", severity_name(diagnostic.severity),
                     diagnostic.message);
}

std::string to_text(const std::vector<Diagnostic>& log) {
  std::string text;
  for (const Diagnostic& diagnostic : log) (text += text.empty() ? "" : "\n") += to_text(diagnostic);
  return text;
}

}  // namespace vf
