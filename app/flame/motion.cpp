#include "flame/motion.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "core/error.hpp"
#include "flame/files/dialect.hpp"
#include "flame/files/elements.hpp"
#include "flame/files/markup.hpp"

namespace vf {
namespace {

/// The share of a motion's numbers that is added. Each wave is 0 at whole times; the saw is Fractorium's.
double motion_wave(std::string_view function, double time) {
  const double angle = 2 * std::numbers::pi * time;
  if (function == "sin") return std::sin(angle);
  if (function == "triangle") return 1 - 4 * std::abs(glm::fract(time + 0.25) - 0.5);
  if (function == "saw") return 2 * glm::fract(time + 0.5) - 1;
  if (function == "hill" || function.empty()) return (1 - std::cos(angle)) / 2;
  throw Error("motion_function=\"{:.40}\" is not sin, triangle, hill or saw.", function);
}

void move_affine(Affine& map, const std::vector<double>& steps, double share) {
  const std::array parts{&map.x, &map.y, &map.origin};
  for (size_t i = 0; i < std::min<size_t>(steps.size(), 6); ++i)
    (*parts.at(i / 2))[static_cast<int>(i % 2)] += share * steps[i];
}

/// A motion may bring in a variation that its xform lacks, with the parameters that the xform names.
void add_moved_variations(Xform& xform, pugi::xml_node motion, Dialect dialect,
                          const VariationCatalogue& catalogue) {
  Attributes attributes(motion);
  for (Variation variation : read_variations(attributes, dialect, catalogue)) {
    if (std::ranges::count(xform.variations, staged_name(variation), staged_name) > 0) continue;
    const VariationName name{catalogue.find(variation.name), variation.stage};
    for (const VariationParam& param : name.type->params) {
      const std::string attribute = catalogue.attributes(name, param, dialect).front();
      variation.values[param.name] =
          parse_one_number(xform.foreign.attribute(attribute)).value_or(param.fallback);
    }
    variation.weight = 0;
    xform.variations.push_back(std::move(variation));
  }
}

void move_xform_by(Xform& xform, pugi::xml_node motion, double turns, Dialect dialect,
                   const VariationCatalogue& catalogue) {
  const Attributes steps(motion);
  const double time =
      steps.number("motion_frequency").value_or(0) * (turns + steps.number("motion_offset").value_or(0));
  const double share = motion_wave(steps.peek("motion_function").value_or(""), time);
  const auto step = [&](std::string_view attribute) { return share * steps.number(attribute).value_or(0); };
  xform.weight += step("weight");
  xform.color += step("color");
  xform.color_speed += step("color_speed");
  xform.opacity += step("opacity");
  move_affine(xform.affine, steps.numbers("coefs"), share);
  move_affine(xform.post, steps.numbers("post"), share);
  add_moved_variations(xform, motion, dialect, catalogue);
  for (Variation& variation : xform.variations) {
    const VariationName name{catalogue.find(variation.name), variation.stage};
    if (!name.type) continue;
    variation.weight += step(catalogue.attribute(name, dialect));
    for (const VariationParam& param : name.type->params) {
      double value = variation.value(param.name, param.fallback);
      for (const std::string& attribute : catalogue.attributes(name, param, dialect))
        value += step(attribute);
      variation.values[param.name] = value;
    }
  }
}

/// The elements are used up, as their work is done: a frame that is saved does not move twice as far.
void apply_motions(Xform& xform, double turns, Dialect dialect, const VariationCatalogue& catalogue) {
  const auto is_motion = [](const std::string& element) { return first_element(element) == "motion"; };
  for (const std::string& element : xform.foreign.elements) {
    if (is_motion(element))
      move_xform_by(xform, parse_markup(element, 1).first_child(), turns, dialect, catalogue);
  }
  if (std::erase_if(xform.foreign.elements, is_motion) == 0) return;
  xform.weight = std::max(xform.weight, 0.0);
  xform.color = std::clamp(xform.color, 0.0, 1.0);
}

}  // namespace

Flame with_motion(Flame flame, double turns, const VariationCatalogue& catalogue) {
  const Dialect dialect = naming_dialect(flame);
  try {
    for (const auto list : {&Flame::xforms, &Flame::finals}) {
      for (Xform& xform : flame.*list) apply_motions(xform, turns, dialect, catalogue);
    }
  } catch (const Error& error) {
    throw Error("A <motion> of the flame \"{}\" cannot be read. {}", flame.name, error.what());
  }
  return flame;
}

}  // namespace vf
