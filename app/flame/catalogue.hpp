#pragma once

#include <map>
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
  double fallback = 0;  ///< What a file that leaves it out means.
  double initial = 0;   ///< What it starts at when the variation is added to an xform.
  Range range;
  bool whole = false;
  bool extra = false;  ///< Only some programs know it, so it is written only where it is not the fallback.
  std::optional<double> lacking;  ///< A value that the variation's author defined and that we do not render.
  std::vector<std::string> spellings;  ///< In files, without the prefix. The first is the one to write.
};

/// Another name that files have for a variation.
struct VariationAlias {
  std::string name;
  Stage stage = Stage::normal;    ///< Where this is not normal, the name stands for that stage alone.
  std::vector<Dialect> dialects;  ///< In these it is the name to write. If empty, it is only read, in all.
};

/// What becomes of z in a variation.
enum class ZRule {
  planar,  ///< Dropped, except under JWildfire's preserve_z.
  passed,  ///< Scaled by the weight where the flame preserves z.
  kept,    ///< Scaled by the weight in every flame.
  own      ///< The variation returns it.
};

/// What the generator of an xform's code knows of a variation.
struct VariationCode {
  std::vector<std::string> definitions;  ///< The helpers that it uses, then its own functions.
  int derived = 0;                       ///< How many numbers it derives from its parameters.
  ZRule z = ZRule::planar;
  std::vector<Dialect> passing_z;  ///< Where ZRule::passed holds; empty for everywhere.
  bool unscaled = false;           ///< It applies the weight itself.
  bool adds = false;               ///< Its pre and post forms add to the point instead of replacing it.
  bool last = false;               ///< It changes the sum, so it runs after the others of its stage.
  bool reads_z = false;
  bool sets_color = false;
};

/// One variation, as its .cl source declares it.
struct VariationType {
  std::string name;  ///< Unique. Where programs disagree on a formula, each formula has a name of its own.
  std::string help;
  std::vector<VariationParam> params;
  bool in_flam3 = false;
  bool users_own = false;
  std::vector<VariationAlias> aliases;
  std::vector<VariationAlias> prefixes;  ///< Others that files put before its parameters, such as "oscope_".
  fs::path file;
  int line = 0;
  VariationCode code;
};

/// What an xform's attribute turned out to name.
struct VariationName {
  const VariationType* type = nullptr;
  Stage stage = Stage::normal;
  bool operator==(const VariationName&) const = default;
};

struct VariationFile {
  fs::path path;
  std::string text;
  bool users_own = false;  ///< Other files cannot call its helpers.
};

/// The built-in variations and the user's own.
class VariationCatalogue {
 public:
  VariationCatalogue() = default;
  /// The problems are those that were met in reading the files.
  explicit VariationCatalogue(const std::vector<VariationFile>& files,
                              std::vector<std::string> problems = {});

  /// In order of name, whatever its letter case.
  const std::vector<VariationType>& types() const { return types_; }

  /// Why a file or a variation was left out, each as "path:line:column: error: message".
  const std::vector<std::string>& problems() const { return problems_; }

  /// By VariationType::name; null if there is none.
  const VariationType* find(std::string_view name) const;

  /// The variation that an attribute such as "pre_julian" means in a file of this dialect.
  std::optional<VariationName> resolve(std::string_view attribute, Dialect dialect) const;

  /// The attribute that resolve() takes back to this variation in this dialect.
  std::string attribute(const VariationName& variation, Dialect dialect) const;

  /// Every attribute that may hold a parameter's value, with the one to write first.
  std::vector<std::string> attributes(const VariationName& variation, const VariationParam& param,
                                      Dialect dialect) const;

  /// Whether the attribute is one of those for any parameter of any variation.
  bool names_parameter(std::string_view attribute, Dialect dialect) const;

 private:
  std::optional<VariationName> look_up(std::string_view name, Dialect dialect) const;

  std::vector<VariationType> types_;
  std::vector<std::string> problems_;
  std::map<std::string, size_t, std::less<>> by_name_;
  std::multimap<std::string, std::pair<size_t, VariationAlias>, std::less<>> by_alias_;
  std::vector<size_t> with_prefixes_;
};

/// What lies before each underscore of an attribute: the names that it could be a parameter of.
std::vector<std::string_view> possible_owners(std::string_view attribute);

/// Reads the files anew: ours, or the user's copies of them, then the user's own.
std::shared_ptr<const VariationCatalogue> load_variations();

}  // namespace vf
