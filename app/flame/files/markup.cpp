#include "flame/files/markup.hpp"

#include <algorithm>
#include <sstream>

#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

constexpr size_t nowhere = std::string_view::npos;

/// Finds tags, and passes over comments and CDATA. One that never ends is taken for plain text.
class TagFinder {
 public:
  explicit TagFinder(std::string_view text)
      : text_(text), last_comment_end_(text.rfind("-->")), last_cdata_end_(text.rfind("]]>")) {}

  size_t next(size_t at) const {
    while ((at = text_.find('<', at)) != nowhere) {
      if (opens(at, "<!--", last_comment_end_)) {
        at = text_.find("-->", at);
      } else if (opens(at, "<![CDATA[", last_cdata_end_)) {
        at = text_.find("]]>", at);
      } else {
        break;
      }
    }
    return at;
  }

  /// With the slash, for an end tag.
  std::string_view name(size_t at) const {
    const std::string_view rest = text_.substr(at + 1, 64);
    return rest.substr(0, rest.find_first_of(" \t\r\n/>", 1));
  }

 private:
  bool opens(size_t at, std::string_view opening, size_t last_end) const {
    return last_end != nowhere && at < last_end && text_.substr(at).starts_with(opening);
  }

  std::string_view text_;
  size_t last_comment_end_;
  size_t last_cdata_end_;
};

bool names_flame(std::string_view tag) { return tag == "flame" || tag == "jwf-flame"; }

bool names_element(std::string_view tag) { return !tag.empty() && tag.find_first_of("/?!") != 0; }

bool legal_in_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-' ||
         c == '.' || c == ':' || static_cast<unsigned char>(c) > 127;
}

/// Overwrites what XML forbids in the attribute names of one start tag, and lists the true names.
size_t mask_names(std::string& text, size_t at, std::vector<std::string>& names) {
  while (true) {
    const size_t equals = text.find_first_of("=<>\"", at);
    if (equals == nowhere || text[equals] != '=') return equals;
    const std::string_view name = trim(std::string_view(text).substr(at, equals - at));
    const size_t open = text.find_first_not_of(blanks, equals + 1);
    if (name.empty() || open == nowhere || (text[open] != '"' && text[open] != '\'')) return equals;
    names.emplace_back(name);
    char* const first = text.data() + (name.data() - text.data());
    std::replace_if(first, first + name.size(), [](char c) { return c != '\n' && !legal_in_name(c); }, '_');
    *first = '_';
    at = text.find(text[open], open + 1);
    if (at++ == nowhere) return nowhere;
  }
}

class NameRestorer : public pugi::xml_tree_walker {
 public:
  explicit NameRestorer(const std::vector<std::string>& names) : names_(names) {}

  bool for_each(pugi::xml_node& node) override {
    for (pugi::xml_attribute attribute : node.attributes()) {
      if (next_ < names_.size()) attribute.set_name(names_[next_++].c_str());
    }
    return depth() < max_markup_depth;
  }

 private:
  const std::vector<std::string>& names_;
  size_t next_ = 0;
};

}  // namespace

FoundFlames find_flames(std::string_view text, size_t most_flames, size_t most_xforms) {
  const TagFinder tags(text);
  FoundFlames found;
  size_t start = nowhere;
  const auto close = [&](size_t end) {
    if (start != nowhere) found.texts.push_back(text.substr(start, end - start));
    start = nowhere;
  };
  for (size_t at = tags.next(0); at != nowhere; at = tags.next(at + 1)) {
    if (found.texts.size() > most_flames || found.xforms > most_xforms) break;
    const std::string_view tag = tags.name(at);
    if (tag == "xform") {
      ++found.xforms;
    } else if (names_flame(tag)) {
      close(at);
      start = at;
    } else if (tag.starts_with('/') && names_flame(tag.substr(1))) {
      const size_t end = text.find_first_not_of(blanks, at + 1 + tag.size());
      close(end != nowhere && text[end] == '>' ? end + 1 : at);
    } else if (tag == "/flames" || tag == "/Flames") {
      close(at);
    }
  }
  close(text.size());
  return found;
}

std::string_view first_element(std::string_view text) {
  const TagFinder tags(text);
  for (size_t at = tags.next(0); at != nowhere; at = tags.next(at + 1)) {
    if (names_element(tags.name(at))) return tags.name(at);
  }
  return {};
}

pugi::xml_document parse_markup(std::string_view text, size_t first_line) {
  constexpr unsigned options = pugi::parse_default | pugi::parse_comments | pugi::parse_fragment;
  pugi::xml_document document;
  std::vector<std::string> names;
  pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8);
  if (!result) {
    std::string masked(text);
    const TagFinder tags(text);
    for (size_t at = tags.next(0); at != nowhere;) {
      const std::string_view tag = tags.name(at);
      at = tags.next(names_element(tag) ? mask_names(masked, at + 1 + tag.size(), names) : at + 1);
    }
    result = document.load_buffer(masked.data(), masked.size(), options, pugi::encoding_utf8);
  }
  if (!result) {
    const std::string_view before = text.substr(0, result.offset);
    throw Error("Its XML is broken at line {} ({}).", first_line + std::ranges::count(before, '\n'),
                lowercase(result.description()));
  }
  NameRestorer restorer(names);
  if (!document.traverse(restorer)) throw Error("Its elements nest more than {} deep.", max_markup_depth);
  return document;
}

void append_markup(pugi::xml_node parent, const std::vector<std::string>& elements) {
  for (const std::string& element : elements) parent.append_copy(parse_markup(element, 1).first_child());
}

std::string to_markup(pugi::xml_node element) {
  std::ostringstream text;
  element.print(text, "", pugi::format_raw);
  return std::move(text).str();
}

}  // namespace vf
