#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/files.hpp"
#include "core/param.hpp"
#include "flame/genome.hpp"

namespace vf {

struct VariationParam {
  std::string name;  ///< Without the variation's prefix: "power".
  std::string help;
  double fallback = 0;
  Range range;
  bool whole = false;
};

/// One variation, as its .cl source declares it.
struct VariationType {
  std::string name;  ///< Unique. Where programs disagree on a formula, each formula has a name of its own.
  std::string help;
  std::vector<VariationParam> params;
  bool in_flam3 = false;
};

/// What an xform's attribute turned out to name.
struct VariationName {
  const VariationType* type = nullptr;
  Stage stage = Stage::normal;
};

/// The built-in variations and the user's own.
class VariationCatalogue {
 public:
  const std::vector<VariationType>& types() const { return types_; }

  /// By VariationType::name; null if there is none.
  const VariationType* find(std::string_view name) const;

  /// The variation that an attribute such as "pre_julian" means in a file of this dialect.
  std::optional<VariationName> resolve(std::string_view attribute, Dialect dialect) const;

  /// The attribute that resolve() takes back to this variation in this dialect.
  std::string attribute(const VariationName& variation, Dialect dialect) const;

  /// Every attribute that may hold a parameter's value, with the one to write first.
  std::vector<std::string> attributes(const VariationName& variation, const VariationParam& param,
                                      Dialect dialect) const;

 private:
  std::vector<VariationType> types_;
};

std::shared_ptr<const VariationCatalogue> load_variations();

}  // namespace vf
