#pragma once

#include <string>

namespace vf {

/// Three digits and a prefix: "12.3 M".
std::string count_text(double count);

/// "4.2 ms", "12 s", "3 min 5 s" or "2 h 10 min".
std::string duration_text(double seconds);

/// "512 B", "1.5 MiB".
std::string bytes_text(double bytes);

}  // namespace vf
