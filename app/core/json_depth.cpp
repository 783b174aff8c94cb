#include "core/json_depth.hpp"

#include "core/error.hpp"

namespace vf {

void check_json_depth(std::string_view text) {
  constexpr int max_depth = 16;
  int depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > max_depth)
      throw Error("It is nested deeper than the limit of {}.", max_depth);
  }
}

}  // namespace vf
