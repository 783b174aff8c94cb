#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/text.hpp"
#include "flame/files/dialect.hpp"
#include "flame/files/elements.hpp"
#include "flame/files/markup.hpp"
#include "flame/scene.hpp"

namespace vf {
namespace {

/// An attribute that changes the picture unless it is blank or has its idle value.
struct FeatureSwitch {
  std::string_view attribute;
  std::string_view idle;
  std::string_view feature;
};

constexpr std::array<FeatureSwitch, 17> flame_switches{{
    {"logscale_k2", "0", "a fixed density scale"},
    {"cam_dist", "1", "camera distance"},
    {"saturation", "1", "saturation"},
    {"cam_pos_x", "0", "camera position"},
    {"cam_pos_y", "0", "camera position"},
    {"cam_pos_z", "0", "camera position"},
    {"cam_zdimish", "0", "depth fading"},
    {"post_symmetry_type", "NONE", "post symmetry"},
    {"post_blur_radius", "0", "post blur"},
    {"mixer_mode", "OFF", "channel mixer"},
    {"sld_render_enabled", "0", "solid rendering"},
    {"shading_shading", "FLAT", "shading"},
    {"stereo3d_mode", "NONE", "stereo"},
    {"cam_dof", "0", "JWildfire's depth of field"},
    {"motion_blur_length", "0", "JWildfire's motion blur"},
    {"background_image", "", "background image"},
    {"gradient_map", "", "gradient map"},
}};

constexpr std::array<FeatureSwitch, 4> layer_switches{{
    {"weight", "1", "layer weight"},
    {"density", "1", "layer density"},
    {"visible", "1", "hidden layer"},
    {"gradient_map", "", "gradient map"},
}};

constexpr std::array<FeatureSwitch, 6> xform_switches{{
    {"color_type", "DIFFUSION", "colouring by target, distance or cycle"},
    {"mod_gamma", "0", "colour modifiers"},
    {"mod_contrast", "0", "colour modifiers"},
    {"mod_saturation", "0", "colour modifiers"},
    {"mod_hue", "0", "colour modifiers"},
    {"wfield_type", "NONE", "weighting field"},
}};

/// Numbers on an xform that are no variations: they serve an editor, an animation or a switch above,
/// or are left from a parameter that had no effect.
constexpr std::array<std::string_view, 16> setting_prefixes{
    "material",  "mod_",         "wfield_",          "mirror_pre_post", "antialias_",  "motion_",
    "animate",   "enabled",      "flam3h_",          "symmetry",        "color_speed", "targetcolor",
    "voxflame_", "linear_blend", "auger_half_scale", "heart_wf_scale_t"};

using NameSet = std::set<std::string, std::less<>>;

/// What comes before the suffix; empty if the name does not end in it.
std::string_view stem(std::string_view name, std::string_view suffix) {
  return name.ends_with(suffix) ? name.substr(0, name.size() - suffix.size()) : "";
}

bool is_idle(std::string_view value, std::string_view idle) {
  const auto numbers = parse_number_list(value);
  return trim(value).empty() || trim(value) == idle || (numbers && numbers == parse_number_list(idle));
}

class Shortfall {
 public:
  Shortfall(const Flame& flame, const VariationCatalogue& catalogue) : flame_(flame), catalogue_(catalogue) {}

  void add(std::string feature) {
    if (seen_.insert(feature).second) features.push_back(std::move(feature));
  }

  void check(const Foreign& foreign, std::span<const FeatureSwitch> switches) {
    for (const FeatureSwitch& one : switches) {
      if (!is_idle(foreign.attribute(one.attribute), one.idle)) add(std::string(one.feature));
    }
    for (const auto& [name, value] : foreign.attributes) {
      if (name.ends_with("_enabled") && value == "true" && !lowercase(name).starts_with("grad"))
        add("JWildfire's motion curves");
    }
  }

  void check_xform(const Xform& xform) {
    for (const Variation& variation : xform.variations) {
      const VariationType* type = catalogue_.find(variation.name);
      if (!type) add(staged_name(variation));
      for (const VariationParam& param : type ? std::span(type->params) : std::span<const VariationParam>()) {
        if (variation.value(param.name, param.fallback) == param.lacking)
          add(fmt::format("{}_{}={}", staged_name(variation), param.name, *param.lacking));
      }
    }
    check(xform.foreign, xform_switches);
    for (const std::string& element : xform.foreign.elements) {
      if (first_element(element) == "variationGroup") add("variation groups");
    }
    check_attributes(xform);
  }

  void check_elements(const Foreign& foreign) {
    for (const std::string& element : foreign.elements) {
      const std::string_view tag = first_element(element);
      if (tag == "layer") add("layers");
      if (tag == "bgxform") add("background xforms");
      if (tag == "symmetry") add("random symmetry");
      if (tag != "palette" && tag != "color") continue;
      const pugi::xml_document document = parse_markup(element, 1);
      const pugi::xml_attribute source = document.first_child().attribute("src");
      add(source ? fmt::format("palette image {}", source.value()) : "palette transparency");
    }
  }

  void check_background() {
    const std::string_view type = flame_.foreign.attribute("background_type");
    if (!type.starts_with("GRADIENT")) return;
    for (const std::string_view place : {"ur", "ll", "lr", "cc"}) {
      if (place == "cc" && !type.ends_with("_C")) continue;
      if (!is_idle(flame_.foreign.attribute(fmt::format("background_{}", place)),
                   flame_.foreign.attribute("background_ul"))) {
        add("background gradient");
      }
    }
  }

  /// At their usual strength, these of JWildfire's settings only treat stray points and the edges of pixels.
  void check_smoothing() {
    const auto size_of = [&](std::string_view name) {
      return std::abs(parse_one_number(flame_.foreign.attribute(name)).value_or(0));
    };
    if (size_of("antialias_amount") > 0 && size_of("antialias_radius") > 1) add("wide antialiasing");
    const std::string_view kernel = flame_.foreign.attribute("filter_kernel");
    if (!kernel.empty() && kernel != "MITCHELL_SMOOTH" && flame_.sampling.filter_radius > 1)
      add(fmt::format("filter kernel {}", kernel));
  }

  std::vector<std::string> features;

 private:
  /// Any number left over is a variation that we lack, unless it can be shown to be something else.
  void check_attributes(const Xform& xform) {
    NameSet owners;  // what follows one of these and an underscore is its own
    NameSet inert;   // pre variations that JWildfire has among the summed ones
    for (const auto& [attribute, value] : xform.foreign.attributes) {
      const std::string_view before_priority = stem(attribute, priority_suffix);
      if (before_priority.starts_with("pre_") && value == "0") inert.emplace(before_priority);
      if (const auto owner = stem(attribute, "_point_count"); !owner.empty()) owners.emplace(owner);
      if (parse_one_number(value)) owners.insert(attribute);
    }
    for (const auto& [attribute, value] : xform.foreign.attributes) {
      const std::string name = without_repeat_mark(attribute);
      if (is_setting(name) || has_owner(attribute, owners)) continue;
      const auto is_inert = [&](std::string_view owner) { return inert.contains(owner); };
      if (is_inert(attribute) || std::ranges::any_of(possible_owners(attribute), is_inert)) continue;
      const auto number = parse_one_number(value);
      const bool named_variation = owners.contains(attribute + priority_suffix);
      if (name.ends_with(priority_suffix)) {
        add(name);
      } else if (number ? *number != 0 || named_variation
                        : !value.empty() && is_of_used_variation(name, xform)) {
        // Editors leave the parameters of variations that are gone.
        if (named_variation || !catalogue_.names_parameter(name, dialect_)) add(name);
      }
    }
  }

  static bool is_setting(std::string_view name) {
    return std::ranges::any_of(setting_prefixes, [&](auto prefix) { return name.starts_with(prefix); }) ||
           std::ranges::count(xform_switches, name, &FeatureSwitch::attribute) > 0;
  }

  /// A variation that we know and that has weight 0 owns only its declared parameters.
  bool has_owner(std::string_view name, const NameSet& owners) const {
    return std::ranges::any_of(possible_owners(name), [&](std::string_view owner) {
      return owners.contains(owner) && !catalogue_.resolve(owner, dialect_);
    });
  }

  bool is_of_used_variation(std::string_view name, const Xform& xform) const {
    return std::ranges::any_of(xform.variations, [&](const Variation& variation) {
      const VariationType* type = catalogue_.find(variation.name);
      return type && name.starts_with(catalogue_.attribute({type, variation.stage}, dialect_) + '_');
    });
  }

  const Flame& flame_;
  const VariationCatalogue& catalogue_;
  Dialect dialect_ = naming_dialect(flame_);
  std::set<std::string> seen_;
};

}  // namespace

std::vector<std::string> unsupported(const Flame& flame, const VariationCatalogue& catalogue) {
  Shortfall shortfall(flame, catalogue);
  for (const Xform& xform : flame.xforms) shortfall.check_xform(xform);
  for (const Xform& xform : flame.finals) shortfall.check_xform(xform);
  shortfall.check(flame.foreign, flame_switches);
  shortfall.check_background();
  shortfall.check_smoothing();
  shortfall.check_elements(flame.foreign);
  shortfall.check_elements(flame.palette.foreign);
  if (flame.layer) {
    shortfall.check(*flame.layer, layer_switches);
    shortfall.check_elements(*flame.layer);
  }
  return std::move(shortfall.features);
}

}  // namespace vf
