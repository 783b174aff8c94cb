#include "lab/text_search.hpp"

#include "compute/tokens.hpp"
#include "core/text.hpp"

namespace vf {

std::vector<size_t> find_matches(std::string_view text, const Search& search) {
  const std::string haystack = search.match_case ? std::string(text) : lowercase(text);
  const std::string needle = search.match_case ? search.words : lowercase(search.words);
  const auto splits_word = [&](size_t at) {
    return at > 0 && at < text.size() && is_word_character(text[at - 1]) && is_word_character(text[at]);
  };
  std::vector<size_t> starts;
  for (size_t at = 0; !needle.empty() && (at = haystack.find(needle, at)) != std::string::npos;) {
    const bool counts = !search.whole_words || (!splits_word(at) && !splits_word(at + needle.size()));
    if (counts) starts.push_back(at);
    at += counts ? needle.size() : 1;
  }
  return starts;
}

std::string replace_matches(std::string_view text, std::span<const size_t> starts, size_t length,
                            std::string_view replacement) {
  std::string result;
  size_t done = 0;
  for (const size_t start : starts) {
    result.append(text.substr(done, start - done)).append(replacement);
    done = start + length;
  }
  return result.append(text.substr(done));
}

}  // namespace vf
