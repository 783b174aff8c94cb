#include "flame/variation_declaration.hpp"

#include <algorithm>

#include "compute/tokens.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

using DeclaredWords = std::vector<std::string_view>;

std::pair<std::string_view, std::string_view> cut_at(std::string_view text, std::string_view mark) {
  const size_t at = text.find(mark);
  if (at == std::string_view::npos) return {trim(text), {}};
  return {trim(text.substr(0, at)), trim(text.substr(at + mark.size()))};
}

std::string declared_name(int line, std::string_view text) {
  if (!is_identifier(text)) throw VariationError(line, "'{}' is not a name of letters, digits and _", text);
  return std::string(text);
}

double declared_number(int line, std::string_view text) {
  if (const auto number = parse_number(text)) return *number;
  throw VariationError(line, "'{}' is not a number", text);
}

VariationParam declared_param(int line, std::string_view text) {
  const auto [head, help] = cut_at(text, ":");
  const DeclaredWords words = split(head);
  if (words.size() < 3 || words[2].find("..") == std::string_view::npos)
    throw VariationError(line, "write a parameter as '@param NAME DEFAULT MIN..MAX: Help.'");

  VariationParam param;
  const auto [name, spellings] = cut_at(words[0], "|");
  param.name = declared_name(line, name);
  for (const std::string_view spelling : split(spellings.empty() ? name : spellings, "|"))
    param.spellings.emplace_back(spelling);
  if (param.spellings.empty()) throw VariationError(line, "a spelling is missing after '|'");
  param.help = help;
  param.initial = param.fallback = declared_number(line, words[1]);
  const auto [min, max] = cut_at(words[2], "..");
  param.range = {declared_number(line, min), declared_number(line, max)};
  if (param.range.min >= param.range.max) throw VariationError(line, "the range {} is empty", words[2]);
  for (const std::string_view option : std::span(words).subspan(3)) {
    if (option == "whole") {
      param.whole = true;
    } else if (option == "extra") {
      param.extra = true;
    } else if (option.starts_with("start=")) {
      param.initial = declared_number(line, cut_at(option, "=").second);
    } else if (option.starts_with("lacks=")) {
      param.lacking = declared_number(line, cut_at(option, "=").second);
    } else {
      throw VariationError(line, "'{}' is not 'whole', 'extra', 'start=N' or 'lacks=N'; help follows a ':'",
                           option);
    }
  }
  return param;
}

std::vector<Dialect> declared_dialects(int line, std::string_view text) {
  std::vector<Dialect> dialects;
  for (const std::string_view name : split(text)) {
    const auto* const found = std::ranges::find(dialect_names, name);
    if (found == dialect_names.end())
      throw VariationError(line, "'{}' is not a program that writes flames", name);
    dialects.push_back(static_cast<Dialect>(found - dialect_names.begin()));
  }
  return dialects;
}

void declare_aliases(int line, std::string_view text, std::vector<VariationAlias>& aliases) {
  const auto [names, programs] = cut_at(text, " in ");
  const std::vector<Dialect> dialects = declared_dialects(line, programs);
  for (const std::string_view name : split(names))
    aliases.push_back({name == "none" ? "" : declared_name(line, name), stage_of(name), dialects});
}

void declare_flag(int line, std::string_view flag, VariationType& type) {
  if (flag == "@flam3") {
    type.in_flam3 = true;
  } else if (flag == "@passes_z") {
    type.code.z = ZRule::passed;
  } else if (flag == "@keeps_z") {
    type.code.z = ZRule::kept;
  } else if (flag == "@3d") {
    type.code.z = ZRule::own;
  } else if (flag == "@unscaled") {
    type.code.unscaled = true;
  } else if (flag == "@adds") {
    type.code.adds = true;
  } else if (flag == "@last") {
    type.code.last = true;
  } else {
    throw VariationError(line, "'{}' is not something that a variation can declare", flag);
  }
}

void check_new_member(int line, std::string_view name, const VariationDeclaration& declaration) {
  if (std::ranges::count(declaration.type.params, name, &VariationParam::name) > 0 ||
      std::ranges::count(declaration.derived, name, &VariationDeclaration::Derived::name) > 0)
    throw VariationError(line, "'{}' is declared twice", name);
}

void check_variation_name(int line, std::string_view name) {
  constexpr std::array<std::string_view, 12> xform_attributes{
      "weight", "color", "color_speed", "symmetry", "opacity",   "coefs",
      "post",   "chaos", "name",        "animate",  "var_color", "plotmode"};
  if (stage_of(name) != Stage::normal)
    throw VariationError(line, "leave the prefix off '{}': every variation gets pre_ and post_ forms", name);
  if (std::ranges::count(xform_attributes, name) > 0)
    throw VariationError(line, "'{}' has another meaning in a flame file", name);
}

void declare_line(int line, std::string_view text, VariationDeclaration& declaration) {
  VariationType& type = declaration.type;
  const std::string_view keyword = text.substr(0, text.find_first_of(blanks));
  const std::string_view rest = trim(text.substr(keyword.size()));
  if (!keyword.starts_with('@')) {
    if (!type.help.empty()) type.help += ' ';
    type.help += text;
  } else if (keyword == "@param") {
    VariationParam param = declared_param(line, rest);
    check_new_member(line, param.name, declaration);
    type.params.push_back(std::move(param));
  } else if (keyword == "@derived") {
    const auto [name, expression] = cut_at(rest, "=");
    if (expression.empty()) throw VariationError(line, "write '@derived NAME = EXPRESSION'");
    check_new_member(line, declared_name(line, name), declaration);
    declaration.derived.push_back({line, name, expression});
  } else if (keyword == "@alias") {
    declare_aliases(line, rest, type.aliases);
  } else if (keyword == "@passes_z" && rest.starts_with("in ")) {
    type.code.z = ZRule::passed;
    type.code.passing_z = declared_dialects(line, rest.substr(3));
  } else if (keyword == "@prefix") {
    declare_aliases(line, rest, type.prefixes);
  } else {
    for (const std::string_view flag : split(text)) declare_flag(line, flag, type);
  }
}

}  // namespace

VariationDeclaration read_declaration(const SourceItem& item) {
  VariationDeclaration declaration;
  const std::string_view head = cut_at(item.text, ")").first;
  declaration.type.name = declared_name(item.line, cut_at(head, "(").second);
  declaration.type.line = item.line;
  check_variation_name(item.line, declaration.type.name);
  for (const auto& [line, text] : item.comment) declare_line(line, text, declaration);
  declaration.type.code.derived = static_cast<int>(declaration.derived.size());
  return declaration;
}

}  // namespace vf
