#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vf {

struct Search {
  std::string words;
  bool match_case = false;
  bool whole_words = false;  ///< No match begins or ends inside a name or a number.
};

/// Where the matches begin, in order. They do not overlap, and each is as long as the words.
std::vector<size_t> find_matches(std::string_view text, const Search& search);

/// The text with the replacement in place of this many bytes at each start. The starts are in order.
std::string replace_matches(std::string_view text, std::span<const size_t> starts, size_t length,
                            std::string_view replacement);

}  // namespace vf
