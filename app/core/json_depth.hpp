#pragma once

#include <string_view>

namespace vf {

/// Throws an Error if the JSON's lists and objects nest deeper than any file that we read. It is a pass of
/// its own because the library's parser, given a callback, takes quadratic time over a list of objects.
void check_json_depth(std::string_view text);

}  // namespace vf
