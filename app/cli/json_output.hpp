#pragma once

#include <cstdio>
#include <nlohmann/json.hpp>

namespace vf {

using JsonReport = nlohmann::ordered_json;

/// Names in users' files need not be UTF-8, so bytes that are not are replaced.
inline void print_json(const JsonReport& report) {
  std::puts(report.dump(2, ' ', false, JsonReport::error_handler_t::replace).c_str());
}

}  // namespace vf
