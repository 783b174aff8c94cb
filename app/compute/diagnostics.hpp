#pragma once

#include "compute/source.hpp"

namespace vf {

enum class Severity { none, note, warning, error };

/// One line of a build log.
struct Diagnostic {
  Severity severity = Severity::none;  ///< None for a line such as a source excerpt.
  SourcePlace place;                   ///< Its line is 0 where the log gives none, as for link errors.
  int column = 0;
  std::string message;
  bool operator==(const Diagnostic&) const = default;
};

/// Reads any vendor's log, and gives each place as it is in the user's own files.
std::vector<Diagnostic> parse_build_log(std::string_view log, const ExpandedSource& source);

/// Reads what to_text() wrote.
std::vector<Diagnostic> parse_diagnostics(std::string_view text);

std::string_view severity_name(Severity severity);

/// As "path:line:column: error: message".
std::string to_text(const Diagnostic& diagnostic);

/// One a line, with no line end after the last.
std::string to_text(const std::vector<Diagnostic>& log);

}  // namespace vf
