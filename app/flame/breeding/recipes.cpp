#include "flame/breeding/recipes.hpp"

#include "flame/handles.hpp"
#include "flame/symmetry.hpp"

namespace vf {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

Affine similarity(double radians, double scale, glm::dvec2 origin = {}) {
  return turned({.origin = origin}, radians, scale);
}

Variation plain(const char* name, double weight = 1) { return {name, Stage::normal, weight}; }

Variation roots_of(const char* name, double weight, double power, double dist) {
  return {name, Stage::normal, weight, {{"power", power}, {"dist", dist}}};
}

Variation soften(double weight) { return {"gaussian_blur", Stage::pre, weight}; }

/// A glowing ball, which the other xforms repeat into the gaps of the fractal.
Xform pearl(Dice& dice, double weight, double size, glm::dvec2 at = {}) {
  return {.weight = weight,
          .color_speed = dice.between(0.7, 1),
          .animate = false,
          .post = {.origin = at},
          .variations = {soften(dice.between(1, 4)), plain("bubble", size)}};
}

void julian_crown(Flame& flame, Luck& luck) {
  Dice& n = luck.numbers;
  const double ring = n.between(0.2, 0.45);
  flame.xforms = {{.weight = n.between(3, 7),
                   .color_speed = n.between(0.15, 0.35),
                   .affine = similarity(n.angle(), n.between(0.6, 1.1), n.away(0.15, 0.45)),
                   .variations = {roots_of("julian", 1, 2, -1)}},
                  pearl(n, n.between(0.2, 0.4), ring * n.between(0.3, 0.5))};
  for (int i = luck.structure.whole(1, 2); i > 0; --i) {
    flame.xforms.push_back(
        {.weight = n.between(0.6, 1.2),
         .color_speed = 0.7,
         .affine = similarity(n.angle(), 1, n.away(0, 0.1)),
         .variations = {roots_of("julian", ring * (i == 1 ? 1 : 0.6), n.whole(4, 12), -1)}});
  }
  if (luck.structure.chance(0.5)) {
    const int power = n.whole(2, 4);
    flame.finals = {{.color_speed = 0,
                     .animate = false,
                     .variations = {roots_of("julian", 1, power, power * n.between(0.6, 1))}}};
  }
}

void julian_disc(Flame& flame, Luck& luck) {
  Dice& n = luck.numbers;
  flame.xforms = {{.weight = n.between(4, 9),
                   .color_speed = n.between(0.08, 0.2),
                   .affine = similarity(n.angle(), n.between(0.9, 1.1), n.away(0, 0.15)),
                   .variations = {plain("disc")}},
                  {.color_speed = 0.9,
                   .animate = false,
                   .variations = {roots_of("julian", n.between(0.3, 0.8), n.whole(6, 24), n.sign()),
                                  plain("gaussian_blur", n.between(0.005, 0.03))}}};
  const int power = n.whole(2, 6);
  flame.finals = {{.color_speed = 0,
                   .animate = false,
                   .variations = {roots_of("julian", 1, power, power * n.between(0.4, 0.8))}}};
}

void gasket(Flame& flame, Luck& luck) {
  Dice& n = luck.numbers;
  const double step = n.one_of({2.0, 2.0, 3.0});
  flame.xforms = {{.weight = n.between(3, 6),
                   .color_speed = n.between(0.15, 0.4),
                   .affine = similarity(quarter_turn, 1, {n.between(0.8, 1.1), 0}),
                   .variations = {plain("spherical")}},
                  {.weight = n.between(3, 6),
                   .color_speed = n.between(0.15, 0.4),
                   .affine = similarity(quarter_turn, 1),
                   .variations = {plain("spherical")}},
                  {.weight = 0.6,
                   .color_speed = 0.3,
                   .animate = false,
                   .affine = {.origin = {0, step}},
                   .variations = {plain("linear")}},
                  {.weight = 0.6,
                   .color_speed = 0.3,
                   .animate = false,
                   .affine = {.origin = {0, -step}},
                   .variations = {plain("linear")}},
                  pearl(n, 0.4, n.between(0.15, 0.3))};
  const int power = n.whole(2, 4);
  flame.finals = {{.color_speed = 0,
                   .animate = false,
                   .variations = {roots_of("julian", 1, power, power * n.sign() * n.between(0.5, 0.8))}}};
}

void nautilus(Flame& flame, Luck& luck) {
  Dice& n = luck.numbers;
  const int arms = n.whole(1, 8);
  const double turn = 4 * quarter_turn / arms + n.sign() * n.between(0.3, 0.55) / arms;
  const double shrink = 1 - n.between(0.04, 0.1) / std::sqrt(arms);
  Variation bud = random_variation(luck);
  bud.weight = n.between(0.15, 0.4);
  flame.xforms = {{.weight = n.between(8, 16),
                   .color_speed = n.between(0.02, 0.08),
                   .affine = similarity(turn, shrink),
                   .variations = {plain("linear")}},
                  {.color_speed = 0.6,
                   .affine = similarity(n.angle(), n.between(0.6, 1.4), n.away(0, 0.5)),
                   .post = {.origin = {1, 0}},
                   .variations = {bud}},
                  pearl(n, 0.15, n.between(0.04, 0.12), {1, 0})};
}

void double_spiral(Flame& flame, Luck& luck) {
  Dice& n = luck.numbers;
  flame.xforms = {
      {.weight = n.between(6, 14),
       .color_speed = n.between(0.03, 0.1),
       .affine = similarity(n.sign() * n.between(0.4, 2.6), n.between(0.86, 0.95), n.away(0.2, 0.6)),
       .variations = {plain("linear")}},
      {.color_speed = 0.7,
       .affine = similarity(n.angle(), n.between(0.8, 1.3), n.away(0.3, 1.2)),
       .variations = {plain("spherical", n.between(0.15, 0.6))}}};
  if (luck.structure.chance(0.5)) flame.finals = {random_lens(luck)};
}

void elliptic_splits(Flame& flame, Luck& luck) {
  Dice& n = luck.numbers;
  const double gap = n.between(0.6, 1.1);
  flame.xforms = {{.weight = 2,
                   .color_speed = n.between(0.1, 0.4),
                   .affine = similarity(n.one_of({0.0, quarter_turn}), n.between(0.8, 1.6)),
                   .variations = {plain("elliptic")}},
                  {.weight = 2,
                   .color_speed = n.between(0.1, 0.4),
                   .affine = similarity(quarter_turn, n.between(1, 1.8)),
                   .variations = {{"splits", Stage::normal, 1, {{"x", gap}, {"y", 0}}}}},
                  {.weight = 0.3,
                   .color_speed = 0.9,
                   .animate = false,
                   .post = {{gap * n.between(0.1, 0.5), 0}, {0, 1}},
                   .variations = {soften(2), plain("cylinder")}}};
  if (luck.structure.chance(0.7)) flame.finals = {random_lens(luck)};
}

void gnarl(Flame& flame, Luck& luck) {
  Dice& n = luck.numbers;
  const double frequency = n.between(3, 8);
  const double height = n.between(0.15, 0.4) / frequency;
  flame.xforms = {{.weight = n.between(40, 90),
                   .color_speed = n.between(0.01, 0.03),
                   .affine = similarity(n.whole(1, 3) * quarter_turn + n.between(-0.03, 0.03),
                                        n.between(0.985, 0.997), n.away(0, 1)),
                   .variations = {{"waves2",
                                   Stage::normal,
                                   1,
                                   {{"freqx", frequency},
                                    {"freqy", frequency},
                                    {"scalex", height},
                                    {"scaley", n.sign() * height}}}}},
                  {.color_speed = 1,
                   .animate = false,
                   .variations = {roots_of("julian", n.between(1.5, 3), n.whole(20, 60), 1)}}};
}

void rosette(Flame& flame, Luck& luck) {
  Dice& n = luck.numbers;
  const int order = luck.structure.whole(3, 8);
  Variation petal = random_variation(luck);
  petal.weight = n.between(0.9, 1.6) / (order + 1);
  flame.xforms = {
      {.weight = n.between(2, 4) * order / 3,
       .color_speed = 0.25,
       .affine = similarity(n.chance(0.5) ? 2 * quarter_turn / order : n.angle(), n.between(0.65, 0.85)),
       .variations = {plain("linear")}},
      {.weight = 1.5,
       .color_speed = 0.6,
       .affine = similarity(n.whole(0, 3) * quarter_turn, n.between(0.7, 1.5), {0, n.between(0, 0.6)}),
       .post = {.origin = {0, 1}},
       .variations = {petal}},
      pearl(n, 0.2, petal.weight / 3, {0, 1})};
  add_symmetry(flame, order);
}

void kaleidoscope(Flame& flame, Luck& luck) {
  Dice& n = luck.numbers;
  const double ring = n.between(0.4, 0.8);
  flame.xforms = {
      {.weight = n.between(3, 6),
       .color_speed = 0.25,
       .affine = similarity(n.whole(0, 7) * quarter_turn / 2, n.between(0.9, 1.2), {n.between(0.2, 0.8), 0}),
       .variations = {roots_of("juliascope", 1, 2, n.sign())}},
      {.weight = n.between(1, 2),
       .color_speed = 0.5,
       .variations = {roots_of("juliascope", ring, 2 * n.whole(2, 5), n.between(0.5, 1.2))}},
      {.weight = 0.4,
       .color_speed = 0.8,
       .animate = false,
       .variations = {plain(luck.structure.one_of({"bubble", "eyefish", "sinusoidal"}), ring / 3)}}};
}

void julia_set(Flame& flame, Luck& luck) {
  Dice& n = luck.numbers;
  // Constants near the rim of the Mandelbrot set's main body give the richest sets.
  const double angle = n.between(0.5, 3);
  const double radius = n.between(1, 1.1);
  const glm::dvec2 c = similarity(angle, radius / 2).x - similarity(2 * angle, radius * radius / 4).x;
  flame.xforms = {{.weight = n.between(8, 20),
                   .color_speed = n.between(0.05, 0.15),
                   .affine = {.origin = -c},
                   .variations = {roots_of("julian", 1, 2, 1)}},
                  pearl(n, 0.5, n.between(0.06, 0.2))};
}

constexpr std::array<Recipe, 10> all_recipes{{{"Crown", julian_crown, 1.1},
                                              {"Disc", julian_disc},
                                              {"Gasket", gasket, 1.1},
                                              {"Nautilus", nautilus},
                                              {"Spiral", double_spiral, 1.3},
                                              {"Arches", elliptic_splits, 1.3},
                                              {"Gnarl", gnarl, 2.2},
                                              {"Rosette", rosette},
                                              {"Kaleidoscope", kaleidoscope, 1.1},
                                              {"Julia", julia_set}}};

}  // namespace

std::span<const Recipe> recipes() { return all_recipes; }

Variation random_variation(Luck& luck) {
  Dice& n = luck.numbers;
  switch (luck.structure.whole(0, 9)) {
    case 0:
    case 1:
      return roots_of(luck.structure.one_of({"julian", "juliascope"}), 1, n.whole(2, 6), n.sign());
    case 2:
      return {"curl", Stage::normal, 1, {{"c1", n.between(0.2, 1)}, {"c2", n.between(0, 0.5)}}};
    case 3:
      return {"bipolar", Stage::normal, 1, {{"shift", 0}}};
    default:
      return plain(luck.structure.one_of({"spherical", "spherical", "eyefish", "bubble", "disc", "elliptic",
                                          "loonie", "scry", "polar", "sinusoidal"}));
  }
}

Xform random_lens(Luck& luck) {
  Dice& n = luck.numbers;
  Xform lens{.color_speed = 0, .animate = false};
  if (luck.structure.chance(0.5)) {
    lens.variations = {roots_of("julian", 1, n.whole(2, 6), n.sign())};
  } else {
    lens.affine.origin = n.away(0, 0.6);
    lens.variations = {plain(luck.structure.one_of({"spherical", "eyefish", "bubble"}))};
  }
  return lens;
}

Flame blank_flame() {
  Flame flame{.size = {1920, 1080}, .preserve_z = true, .camera = {.scale = 400}};
  flame.tone = {.gamma = 2.6, .gamma_threshold = 0.02, .highlight_power = 0.7};
  flame.sampling = {.quality = 500, .supersample = 2, .estimator_radius = 4, .estimator_curve = 0.6};
  flame.palette.mode = PaletteMode::linear;
  return flame;
}

}  // namespace vf
