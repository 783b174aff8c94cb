#pragma once

#include <cstdio>
#include <nlohmann/json.hpp>

#include "cli/command.hpp"

namespace vf {

using JsonReport = nlohmann::ordered_json;

/// Names in users' files need not be UTF-8, so bytes that are not are replaced.
inline void print_json(const JsonReport& report) {
  std::puts(report.dump(2, ' ', false, JsonReport::error_handler_t::replace).c_str());
}

/// Ends a command that went on past its failures, and returns its exit status. The failure is empty if there
/// was none.
inline int conclude(const CommonOptions& common, JsonReport result, const std::string& failure) {
  if (!failure.empty()) result["error"] = failure;
  if (common.json) print_json(result);
  return failure.empty() ? 0 : 1;
}

}  // namespace vf
