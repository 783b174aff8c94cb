#include "flame/xform_code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "flame/framing.hpp"

namespace vf {
namespace {

struct KnownVariation {
  const Variation* settings;
  const VariationType* type;
};

/// In the order in which they run.
std::vector<KnownVariation> known_variations(const Xform& xform, const VariationCatalogue& catalogue) {
  std::vector<KnownVariation> known;
  for (const Variation& variation : xform.variations) {
    if (const VariationType* type = catalogue.find(variation.name)) known.push_back({&variation, type});
  }
  std::ranges::sort(known, {}, [](const KnownVariation& v) {
    return std::tuple(v.settings->stage, v.type->code.last, v.settings);
  });
  return known;
}

Affine post_of(const Xform& xform) { return xform.localized ? inverse(xform.affine) : xform.post; }

/// JWildfire spreads the colours from 0 to 1 over all but the last entry of a palette, and takes the nearest.
/// Points only ever blend their xforms' colours, so moving those moves them all.
double palette_place(double color, const Flame& flame) {
  const FlamePalette& palette = flame.palette;
  if (flame.dialect != Dialect::jwildfire || palette.image || palette.entries < 256) return color;
  return (color * (palette.entries - 2) + (palette.mode == PaletteMode::step ? 0.5 : 0)) / palette.entries;
}

bool passes_z(const VariationCode& code, const Flame& flame) {
  if (code.z == ZRule::kept) return true;
  if (code.z == ZRule::own || !flame.preserve_z) return false;
  if (flame.dialect == Dialect::jwildfire) return true;
  return code.z == ZRule::passed &&
         (code.passing_z.empty() || std::ranges::count(code.passing_z, flame.dialect) > 0);
}

/// Writes the statements of an xform, and packs the numbers that they read. `t` is the point that
/// pre and post variations are given, `input` that of the normal ones, and `sum` gathers their results.
class XformWriter {
 public:
  explicit XformWriter(const Flame& flame) : flame_(flame) {}

  /// Those that enter_xform and leave_xform read, in kernels/flame/prelude.cl.
  void common_numbers(const Xform& xform) {
    affine(xform.affine);
    affine(xform.post_depth == DepthAffines() ? post_of(xform) : Affine());
    number(1 - xform.color_speed);
    number(palette_place(xform.color, flame_) * xform.color_speed);
    number(xform.color2 * xform.color_speed);
  }

  /// Takes `t` from the result of an affine in xy to that of all three planes.
  void depth_affines(const Affine& flat, const DepthAffines& depth) {
    statement(fmt::format("t.x -= {};", number(flat.origin.x)));
    statement(fmt::format("t.y -= {};", number(flat.origin.y)));
    map_plane('y', 'z', {depth.yz.x, depth.yz.y, {0, 0}});
    map_plane('x', 'z',
              {depth.zx.x, depth.zx.y, depth.zx.origin + glm::dvec2(flat.origin.x, depth.yz.origin.y)});
    statement(fmt::format("t.y += {};", number(flat.origin.y + depth.yz.origin.x)));
    code_.reads_z = true;
  }

  /// Applies the affine to two of t's coordinates.
  void map_plane(char across, char down, const Affine& map) {
    statement(fmt::format(
        "{{\n  const Point in_plane = {{t.{0}, t.{1}, 0}}, moved = through_affine(in_plane, n + {2});\n"
        "  t.{0} = moved.x, t.{1} = moved.y;\n}}",
        across, down, code_.numbers.size()));
    affine(map);
  }

  /// Numbers are read before the test of the weight, so that a CPU needs no masked loads.
  void variation(const KnownVariation& variation) {
    const auto& [settings, type] = variation;
    if (type->code.derived > 0)
      code_.prepare += fmt::format("{}_prepare(n, {});\n", type->name, code_.numbers.size());
    const std::string weight = number(settings->weight);
    const std::string members = parameters(variation);
    code_.apply += fmt::format(
        "{{\n"
        "  const float w = {0};\n"
        "  const {1}_numbers k = {{{2}}};\n"
        "  if (w != 0) {{\n"
        "    const Point v = {1}_variation(p, &sum, &input, {3}, {4}, {6}.x, {6}.y, {6}.z, w, k);\n"
        "    {5}\n"
        "  }}\n"
        "}}\n",
        weight, type->name, members, static_cast<int>(settings->stage), static_cast<int>(flame_.dialect),
        use_of_result(variation), settings->stage == Stage::normal ? "input" : "t");
    for (const std::string& definition : type->code.definitions) {
      if (std::ranges::count(code_.definitions, definition) == 0) code_.definitions.push_back(definition);
    }
    code_.reads_z |= type->code.reads_z;
  }

  void statement(std::string_view text) { (code_.apply += text) += '\n'; }

  std::string number(double value) {
    code_.numbers.push_back(static_cast<float>(value));
    return fmt::format("n[{}]", code_.numbers.size() - 1);
  }

  XformCode finish() { return std::move(code_); }

 private:
  void affine(const Affine& map) {
    for (const double value : {map.x.x, map.x.y, map.y.x, map.y.y, map.origin.x, map.origin.y}) number(value);
  }

  std::string parameters(const KnownVariation& variation) {
    std::string list;
    for (const VariationParam& param : variation.type->params)
      list += number(variation.settings->value(param.name, param.fallback)) + ", ";
    for (int i = 0; i < variation.type->code.derived; ++i) list += number(0) + ", ";
    return list.empty() ? "0" : list;
  }

  std::string use_of_result(const KnownVariation& variation) const {
    const VariationCode& code = variation.type->code;
    const bool normal = variation.settings->stage == Stage::normal;
    const bool adds = normal || code.adds || (variation.settings->added && !code.last);
    // The pre and post variations of JWildfire leave z alone, as do those that only scatter the point.
    const bool leaves_z = !normal && (code.adds || (!adds && flame_.dialect == Dialect::jwildfire));
    const std::string_view target = normal ? "sum" : "t";
    const std::string_view assign = adds ? "+=" : "=";
    const std::string_view scale = code.unscaled ? "" : "w * ";
    std::string text = fmt::format("{0}.x {1} {2}v.x, {0}.y {1} {2}v.y", target, assign, scale);
    if (code.z == ZRule::own) {
      text += fmt::format(", {}.z {} {}v.z", target, assign, scale);
    } else if (passes_z(code, flame_) && !leaves_z) {
      text += fmt::format(", {}.z {} w * (t.z + v.z)", target, assign);
    }
    return text + ';';
  }

  const Flame& flame_;
  XformCode code_;
};

}  // namespace

XformCode xform_code(const Xform& xform, const Flame& flame, const VariationCatalogue& catalogue) {
  const std::vector<KnownVariation> known = known_variations(xform, catalogue);
  XformWriter writer(flame);
  const auto write_stage = [&](Stage stage) {
    int count = 0;
    for (const KnownVariation& variation : known) {
      if (variation.settings->stage != stage) continue;
      writer.variation(variation);
      ++count;
    }
    return count;
  };
  const bool direct_color = std::ranges::any_of(known, [](auto v) { return v.type->code.sets_color; });

  writer.common_numbers(xform);
  writer.statement("Point t = p->at;");
  if (xform.depth != DepthAffines()) writer.depth_affines(xform.affine, xform.depth);
  if (direct_color) writer.statement("const float own_color = p->color;");
  // Adding to minus zero changes nothing, so the compiler drops the first sum.
  writer.statement("Point sum = {-0.0f, -0.0f, -0.0f};");
  writer.statement("Point input = t;");
  const int before = write_stage(Stage::pre);
  if (before > 0) writer.statement("input = t;");
  const int summed = write_stage(Stage::normal);
  // Fractorium hands on the result of pre variations where there is nothing to sum.
  if (summed > 0 || before == 0 || flame.dialect != Dialect::fractorium) writer.statement("t = sum;");
  write_stage(Stage::post);
  if (xform.post_depth != DepthAffines()) {  // These follow the post affine, which therefore moves in here.
    writer.map_plane('x', 'y', post_of(xform));
    writer.depth_affines(post_of(xform), xform.post_depth);
  }
  writer.statement("p->at = t;");
  if (direct_color) {
    writer.statement(fmt::format("p->color = own_color + {} * (p->color - own_color);",
                                 writer.number(xform.direct_color)));
    writer.statement("p->color = fabs(p->color) < 1e10f ? p->color : 0;");
  }
  return writer.finish();
}

}  // namespace vf
