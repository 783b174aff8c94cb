#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "flame/files/elements.hpp"

namespace vf {
namespace {

/// Lists variations of weight 0 that are to stay. To other programs, 0 means absent.
constexpr const char* idle_attribute = "voxflame_idle";

/// In the order that the oldest files count them.
constexpr std::array numbered_variations{
    "linear",  "sinusoidal", "spherical",   "swirl",   "horseshoe", "polar", "handkerchief", "heart",
    "disc",    "spiral",     "hyperbolic",  "diamond", "ex",        "julia", "bent",         "waves",
    "fisheye", "popcorn",    "exponential", "power",   "cosine",    "rings", "fan"};

/// JWildfire's first releases saved no parameters, so its own defaults are part of those flames.
constexpr std::array<std::pair<std::string_view, double>, 21> jwildfire_defaults{{{"blob_low", 0.3},
                                                                                  {"blob_high", 1.2},
                                                                                  {"blob_waves", 6},
                                                                                  {"curl_c1", 0.1},
                                                                                  {"fan2_x", 0.5},
                                                                                  {"fan2_y", 1.2},
                                                                                  {"ngon_circle", 1},
                                                                                  {"ngon_corners", 2},
                                                                                  {"ngon_power", 3},
                                                                                  {"ngon_sides", 5},
                                                                                  {"pdj_a", 1},
                                                                                  {"pdj_b", 2},
                                                                                  {"pdj_c", 3},
                                                                                  {"pdj_d", 4},
                                                                                  {"perspective_angle", 0.62},
                                                                                  {"perspective_dist", 2.2},
                                                                                  {"pie_rotation", 0},
                                                                                  {"radial_blur_angle", 0.5},
                                                                                  {"rectangles_x", 0.3},
                                                                                  {"rectangles_y", 0.2},
                                                                                  {"rings2_val", 0.01}}};

/// What a file means by leaving the parameter out.
double unstated_value(const VariationType& type, const VariationParam& param, Dialect dialect) {
  if (dialect != Dialect::jwildfire) return param.fallback;
  const auto* found = std::ranges::find(jwildfire_defaults, type.name + '_' + param.name,
                                        &std::pair<std::string_view, double>::first);
  return found == jwildfire_defaults.end() ? param.fallback : found->second;
}

/// One attribute that names a variation.
struct VariationUse {
  std::string attribute;
  VariationName name;
};

std::vector<std::string> parameter_attributes(const VariationUse& use, const VariationParam& param,
                                              Dialect dialect, const VariationCatalogue& catalogue) {
  std::vector<std::string> names = catalogue.attributes(use.name, param, dialect);
  const std::string plain = without_repeat_mark(use.attribute);
  if (plain == use.attribute) return names;
  std::erase_if(names, [&](const std::string& name) { return !name.starts_with(plain); });
  for (std::string& name : names) name.replace(0, plain.size(), use.attribute);
  if (names.empty()) names.push_back(use.attribute + '_' + param.name);
  return names;
}

bool is_summed(const Attributes& attributes, std::string_view attribute) {
  return parse_one_number(attributes.peek(std::string(attribute) + priority_suffix).value_or("")) == 0.0;
}

/// An attribute that could be a variation is not one if it is a parameter of another that is there.
std::vector<VariationUse> variation_uses(const Attributes& attributes, Dialect dialect,
                                         const VariationCatalogue& catalogue) {
  std::set<std::string_view> idle;
  std::string_view idle_names = attributes.peek(idle_attribute).value_or("");
  while (!idle_names.empty() && idle.size() < max_variations) idle.insert(take_word(idle_names));
  std::vector<VariationUse> uses;
  std::set<std::string> parameters;
  for (const std::string_view attribute : attributes.names()) {
    const auto name = catalogue.resolve(without_repeat_mark(attribute), dialect);
    // JWildfire runs a pre variation that is among the summed ones on a copy that it throws away.
    if (!name || (name->stage == Stage::pre && is_summed(attributes, attribute))) continue;
    const bool absent = dialect != Dialect::jwildfire && parse_one_number(*attributes.peek(attribute)) == 0.0;
    if (absent && !idle.contains(attribute)) continue;
    if (uses.size() == max_variations) throw Error("An xform has more than {} variations.", max_variations);
    uses.push_back({std::string(attribute), *name});
    for (const VariationParam& param : name->type->params) {
      for (std::string& own : parameter_attributes(uses.back(), param, dialect, catalogue))
        parameters.insert(std::move(own));
    }
  }
  std::erase_if(uses, [&](const VariationUse& use) { return parameters.contains(use.attribute); });
  return uses;
}

/// JWildfire can move any variation before or after the others. Priorities past 1 are left untaken.
void read_priority(Attributes& attributes, const std::string& attribute, Variation& variation) {
  const std::string name = attribute + priority_suffix;
  const auto priority = parse_one_number(attributes.peek(name).value_or(""));
  if (!priority || std::abs(*priority) > 1) return;
  const auto stage = static_cast<Stage>(static_cast<int>(*priority) + 1);
  if (stage != variation.stage && variation.stage != Stage::normal) return;
  attributes.take(name);
  variation.added = stage != variation.stage;
  variation.stage = stage;
}

void read_numbered_variations(Attributes& attributes, Dialect dialect, const VariationCatalogue& catalogue,
                              std::vector<Variation>& variations) {
  for (const std::string_view attribute : {"var1", "var", "vars"}) {
    auto weights = parse_number_list(attributes.peek(attribute).value_or("")).value_or(std::vector<double>());
    if (attribute == "var1" && !weights.empty()) {
      const auto index = static_cast<size_t>(std::clamp<double>(weights[0], 0, numbered_variations.size()));
      weights.assign(index, 0);
      weights.push_back(1);
    }
    while (!weights.empty() && weights.back() == 0) weights.pop_back();
    if (weights.empty() || weights.size() > numbered_variations.size()) continue;
    attributes.take(attribute);
    for (size_t i = 0; i < weights.size(); ++i) {
      const auto name = catalogue.resolve(numbered_variations[i], dialect);
      if (name && weights[i] != 0) variations.push_back({name->type->name, name->stage, weights[i]});
    }
  }
}

}  // namespace

std::string without_repeat_mark(std::string_view attribute) {
  std::string name(attribute);
  const size_t open = name.find('#');
  const size_t close = name.find('#', open + 1);
  if (close != std::string::npos) name.erase(open, close + 1 - open);
  return name;
}

std::vector<Variation> read_variations(Attributes& attributes, Dialect dialect,
                                       const VariationCatalogue& catalogue) {
  std::vector<Variation> variations;
  std::vector<std::string> taken;  // only at the end, since two variations may share a parameter
  const std::vector<VariationUse> uses = variation_uses(attributes, dialect, catalogue);
  for (const VariationUse& use : uses) {
    // A post variation among the summed ones acts on the sum so far, which at the end is all of it.
    const bool last =
        std::ranges::none_of(&use + 1, uses.data() + uses.size(),
                             [](const VariationUse& later) { return later.name.stage == Stage::normal; });
    if (use.name.stage == Stage::post && last && is_summed(attributes, use.attribute))
      attributes.take(use.attribute + priority_suffix);
    Variation variation{use.name.type->name, use.name.stage,
                        attributes.take_number(use.attribute).value_or(0)};
    read_priority(attributes, use.attribute, variation);
    for (const VariationParam& param : use.name.type->params) {
      std::optional<double> value;
      for (std::string& name : parameter_attributes(use, param, dialect, catalogue)) {
        if (!value) value = attributes.number(name);
        taken.push_back(std::move(name));
      }
      variation.values[param.name] = value ? *value : unstated_value(*use.name.type, param, dialect);
    }
    variations.push_back(std::move(variation));
  }
  for (const std::string& name : taken) attributes.take(name);
  attributes.take(idle_attribute);
  if (variations.empty()) read_numbered_variations(attributes, dialect, catalogue, variations);
  return variations;
}

AttributeList variation_attributes(const std::vector<Variation>& variations, Dialect dialect,
                                   const VariationCatalogue& catalogue) {
  AttributeList attributes;
  std::map<std::string, int> repeats;
  std::vector<std::string> idle;
  for (const Variation& variation : variations) {
    const VariationType* type = catalogue.find(variation.name);
    const VariationType lacking{.name = variation.name};
    VariationUse use{.name = {type ? type : &lacking, variation.added ? Stage::normal : variation.stage}};
    use.attribute = type ? catalogue.attribute(use.name, dialect) : staged_name(variation);
    if (const int earlier = repeats[use.attribute]++; earlier > 0)
      use.attribute += fmt::format("#{}#", earlier);
    attributes.emplace_back(use.attribute, fmt::format("{}", variation.weight));
    if (variation.weight == 0 && dialect != Dialect::jwildfire) idle.push_back(use.attribute);
    if (variation.added || (dialect == Dialect::jwildfire && variation.stage == Stage::pre))
      attributes.emplace_back(use.attribute + priority_suffix, variation.stage == Stage::pre ? "-1" : "1");
    for (const VariationParam& param : use.name.type->params) {
      if (param.extra && variation.value(param.name, param.fallback) == param.fallback) continue;
      attributes.emplace_back(parameter_attributes(use, param, dialect, catalogue).front(),
                              fmt::format("{}", variation.value(param.name, param.fallback)));
    }
    if (type) continue;
    for (const auto& [name, value] : variation.values)
      attributes.emplace_back(use.attribute + '_' + name, fmt::format("{}", value));
  }
  if (!idle.empty()) attributes.emplace_back(idle_attribute, fmt::format("{}", fmt::join(idle, " ")));
  return attributes;
}

}  // namespace vf
