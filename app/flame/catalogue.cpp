#include "flame/catalogue.hpp"

#include <strings.h>

#include <algorithm>

#include "compute/kernel_files.hpp"
#include "core/error.hpp"
#include "flame/variation_source.hpp"

namespace vf {
namespace {

/// Before a variation's own name, where a dialect gives that name to another formula.
constexpr std::string_view own_name_mark = "voxflame_";

/// The alias as an attribute for this stage; empty if it stands for another stage.
std::string alias_attribute(const VariationAlias& alias, Stage stage) {
  if (alias.stage == Stage::normal) return stage_prefix(stage) + alias.name;
  return alias.stage == stage ? alias.name : "";
}

}  // namespace

VariationCatalogue::VariationCatalogue(const std::vector<VariationFile>& files,
                                       std::vector<std::string> problems)
    : problems_(std::move(problems)) {
  types_ = read_variations(files, problems_);
  std::ranges::sort(types_, [](const VariationType& a, const VariationType& b) {
    const int order = strcasecmp(a.name.c_str(), b.name.c_str());
    return order != 0 ? order < 0 : a.name < b.name;
  });
  for (size_t i = 0; i < types_.size(); ++i) {
    by_name_.emplace(types_[i].name, i);
    if (!types_[i].prefixes.empty()) with_prefixes_.push_back(i);
    for (const VariationAlias& alias : types_[i].aliases) by_alias_.emplace(alias.name, std::pair(i, alias));
  }
}

const VariationType* VariationCatalogue::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &types_[found->second];
}

std::optional<VariationName> VariationCatalogue::look_up(std::string_view name, Dialect dialect) const {
  std::optional<VariationName> meaning;
  for (auto [at, end] = by_alias_.equal_range(name); at != end; ++at) {
    const auto& [index, alias] = at->second;
    const VariationName aliased{&types_[index], alias.stage};
    if (std::ranges::count(alias.dialects, dialect) > 0) return aliased;
    if (alias.dialects.empty()) meaning = aliased;
  }
  if (name.starts_with(own_name_mark)) name.remove_prefix(own_name_mark.size());
  if (const VariationType* type = find(name)) return VariationName{type, Stage::normal};
  return meaning;
}

std::optional<VariationName> VariationCatalogue::resolve(std::string_view attribute, Dialect dialect) const {
  if (const auto whole = look_up(attribute, dialect)) return whole;
  const Stage stage = stage_of(attribute);
  const auto base = look_up(attribute.substr(stage_prefix(stage).size()), dialect);
  if (!base || base->stage != Stage::normal) return std::nullopt;
  return VariationName{base->type, stage};
}

std::string VariationCatalogue::attribute(const VariationName& variation, Dialect dialect) const {
  for (const VariationAlias& alias : variation.type->aliases) {
    if (std::ranges::count(alias.dialects, dialect) == 0) continue;
    std::string name = alias_attribute(alias, variation.stage);
    if (resolve(name, dialect) == variation) return name;
  }
  const std::string prefix = stage_prefix(variation.stage);
  const std::string& name = variation.type->name;
  const bool taken = resolve(prefix + name, dialect) != variation;
  return fmt::format("{}{}{}", prefix, taken ? own_name_mark : "", name);
}

std::vector<std::string> VariationCatalogue::attributes(const VariationName& variation,
                                                        const VariationParam& param, Dialect dialect) const {
  const std::string stage = stage_prefix(variation.stage);
  std::vector<std::string> prefixes{attribute(variation, dialect) + '_'};
  const auto add_name = [&](const std::string& name) {
    if (resolve(name, dialect) == variation) prefixes.push_back(name + '_');
  };
  add_name(stage + variation.type->name);
  for (const VariationAlias& alias : variation.type->aliases)
    add_name(alias_attribute(alias, variation.stage));
  for (const VariationAlias& prefix : variation.type->prefixes) {
    const bool written = std::ranges::count(prefix.dialects, dialect) > 0;
    prefixes.insert(written ? prefixes.begin() : prefixes.end(), stage + prefix.name);
  }

  std::vector<std::string> spellings;
  for (const std::string& spelling : param.spellings) {
    const bool written =
        spelling.starts_with(fmt::format("{}=", dialect_names.at(static_cast<size_t>(dialect))));
    spellings.insert(written ? spellings.begin() : spellings.end(), spelling.substr(spelling.find('=') + 1));
  }

  std::vector<std::string> names;
  for (const std::string& prefix : prefixes) {
    for (const std::string& spelling : spellings) {
      if (std::ranges::count(names, prefix + spelling) == 0) names.push_back(prefix + spelling);
    }
  }
  return names;
}

bool VariationCatalogue::names_parameter(std::string_view attribute, Dialect dialect) const {
  const auto owns = [&](const VariationName& variation) {
    return std::ranges::any_of(variation.type->params, [&](const VariationParam& param) {
      const auto ends_it = [&](std::string_view end) {
        return attribute.ends_with(end.substr(end.find('=') + 1));
      };
      return std::ranges::any_of(param.spellings, ends_it) &&
             std::ranges::count(attributes(variation, param, dialect), attribute) > 0;
    });
  };
  for (const std::string_view owner : possible_owners(attribute)) {
    if (const auto variation = resolve(owner, dialect); variation && owns(*variation)) return true;
  }
  return std::ranges::any_of(with_prefixes_,
                             [&](size_t i) { return owns({&types_[i], stage_of(attribute)}); });
}

std::vector<std::string_view> possible_owners(std::string_view attribute) {
  constexpr size_t longest_name = 128;
  std::vector<std::string_view> owners;
  for (size_t end = attribute.find('_'); end <= longest_name; end = attribute.find('_', end + 1))
    owners.push_back(attribute.substr(0, end));
  return owners;
}

std::shared_ptr<const VariationCatalogue> load_variations() {
  std::vector<VariationFile> files;
  std::vector<std::string> problems;
  for (const fs::path& name : built_in_variation_files()) read_variation_file(name, false, files, problems);
  for (const fs::path& path : kernel_files_in(user_variation_folder()))
    read_variation_file(path, true, files, problems);
  return std::make_shared<const VariationCatalogue>(files, std::move(problems));
}

}  // namespace vf
