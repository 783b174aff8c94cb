#include "flame/files/markup.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"
#include "flame/scene.hpp"

namespace vf {
namespace {

constexpr size_t nowhere = std::string_view::npos;

/// Finds tags, and passes over comments and CDATA. One that never ends is taken for plain text.
class TagFinder {
 public:
  explicit TagFinder(std::string_view text) : text_(text) {}

  size_t next(size_t at) {
    while ((at = text_.find('<', at)) != nowhere && (skip(comment_, at) || skip(cdata_, at))) {
    }
    return at;
  }

  /// With the slash, for an end tag.
  std::string_view name(size_t at) const {
    const std::string_view rest = text_.substr(at + 1, 64);
    const auto ends_name = [](char c) { return c == '/' || c == '>' || c == '<' || (c >= 0 && c <= ' '); };
    return {rest.begin(), std::find_if(rest.begin() + (rest.empty() ? 0 : 1), rest.end(), ends_name)};
  }

 private:
  struct Section {
    std::string_view opening;
    std::string_view closing;
    bool ends = true;  ///< False once a search for the closing has failed, so that none is repeated.
  };

  /// Moves to the end of the section, if one opens here.
  bool skip(Section& section, size_t& at) const {
    if (!section.ends || !text_.substr(at).starts_with(section.opening)) return false;
    // memmem stays fast in a text that is full of the closing's first character.
    const void* end = memmem(&text_[at], text_.size() - at, section.closing.data(), section.closing.size());
    section.ends = end != nullptr;
    if (section.ends) at = static_cast<const char*>(end) - text_.data();
    return section.ends;
  }

  std::string_view text_;
  Section comment_{"<!--", "-->"};
  Section cdata_{"<![CDATA[", "]]>"};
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

/// How many xforms the <symmetry> element at the start of the text stands for; at least 1.
size_t symmetry_size(std::string_view text) {
  pugi::xml_document document;  // It keeps what it has read when it comes to the cut.
  document.load_buffer(text.data(), std::min<size_t>(text.size(), 100), pugi::parse_minimal,
                       pugi::encoding_utf8);
  const long kind = document.first_child().attribute("kind").as_int();
  return std::clamp<long>(kind < 0 ? -kind : kind - 1, 1, max_xforms);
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

std::vector<std::string_view> find_flames(std::string_view text) {
  TagFinder tags(text);
  std::vector<std::string_view> flames;
  size_t tag_count = 0;
  size_t xforms = 0;
  size_t start = nowhere;
  const auto close = [&](size_t end) {
    if (start == nowhere) return;
    if (flames.size() == max_flames) throw Error("It holds more flames than the limit of {}.", max_flames);
    flames.push_back(text.substr(start, end - start));
    start = nowhere;
  };
  for (size_t at = tags.next(0); at != nowhere; at = tags.next(at + 1)) {
    if (++tag_count > max_tags_in_file)
      throw Error("It holds more tags than the limit of {}.", max_tags_in_file);
    const std::string_view tag = tags.name(at);
    if (tag == "xform" || tag == "finalxform" || tag == "symmetry") {
      xforms += tag == "symmetry" ? symmetry_size(text.substr(at)) : 1;
      if (xforms > max_xforms_in_file)
        throw Error("It holds more xforms than the limit of {}.", max_xforms_in_file);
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
  return flames;
}

std::string_view first_element(std::string_view text) {
  TagFinder tags(text);
  for (size_t at = tags.next(0); at != nowhere; at = tags.next(at + 1)) {
    if (names_element(tags.name(at))) return tags.name(at);
  }
  return {};
}

pugi::xml_document parse_markup(std::string_view text, size_t first_line) {
  // A tree takes up to 20 times the memory of its text, so these come first.
  if (text.size() > max_flame_bytes) throw Error("It is longer than {} MiB.", max_flame_bytes >> 20);
  if (holds_more(text, '<', max_tags_in_flame)) throw Error("It has more than {} tags.", max_tags_in_flame);
  if (holds_more(text, '=', max_attributes_in_flame))
    throw Error("It has more than {} attributes.", max_attributes_in_flame);
  constexpr unsigned options = pugi::parse_default | pugi::parse_comments | pugi::parse_fragment;
  pugi::xml_document document;
  std::vector<std::string> names;
  pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8);
  if (!result) {
    std::string masked(text);
    TagFinder tags(text);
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

std::string to_markup(pugi::xml_node element, bool indented) {
  struct : pugi::xml_writer {
    void write(const void* data, size_t size) override { text.append(static_cast<const char*>(data), size); }
    std::string text;
  } writer;
  element.print(writer, "  ", indented ? pugi::format_indent : pugi::format_raw);
  return std::move(writer.text);
}

}  // namespace vf
