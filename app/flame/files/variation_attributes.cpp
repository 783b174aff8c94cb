#include "flame/files/elements.hpp"

namespace vf {

std::vector<Variation> read_variations(Attributes& attributes, Dialect dialect,
                                       const VariationCatalogue& catalogue) {
  std::vector<Variation> variations;
  for (const std::string_view name : attributes.names()) {
    const auto named = catalogue.resolve(name, dialect);
    if (!named || parse_one_number(attributes.peek(name).value_or("0")) == 0.0) continue;
    Variation variation{named->type->name, named->stage, attributes.take_number(name).value_or(0)};
    for (const VariationParam& param : named->type->params) {
      for (const std::string& spelling : catalogue.attributes(*named, param, dialect)) {
        if (const auto value = attributes.take_number(spelling)) variation.values[param.name] = *value;
      }
    }
    variations.push_back(std::move(variation));
  }
  return variations;
}

}  // namespace vf
