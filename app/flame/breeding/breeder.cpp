#include "flame/breeding/breeder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

#include "flame/framing.hpp"
#include "flame/renderer.hpp"
#include "palette/flame_palettes.hpp"

namespace vf {
namespace {

constexpr int probe_side = 96;
constexpr double tone_gain = 268.0 / 256;

/// The flame's own shape, at about probe_side pixels a side.
glm::ivec2 probe_size(const Flame& flame) {
  const double shape = std::sqrt(std::clamp(1.0 * flame.size.x / flame.size.y, 0.1, 10.0));
  return glm::dvec2(shape, 1 / shape) * (1.0 * probe_side);
}

struct PixelBox {
  glm::dvec2 min{0};
  glm::dvec2 max{0};
  glm::dvec2 size() const { return max - min; }
};

/// Leaves this much of the whole outside each edge.
PixelBox box_of(const std::vector<double>& shares, double left_out) {
  PixelBox box;
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<double> sums(probe_side);
    for (size_t i = 0; i < shares.size(); ++i) sums[axis == 0 ? i % probe_side : i / probe_side] += shares[i];
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    box.min[axis] =
        static_cast<double>(std::ranges::upper_bound(sums, left_out * sums.back()) - sums.begin());
    box.max[axis] =
        static_cast<double>(std::ranges::lower_bound(sums, (1 - left_out) * sums.back()) - sums.begin()) + 1;
  }
  return box;
}

/// All of a flame that has an edge, and the body of one that thins out for ever.
PixelBox subject_of(const std::vector<double>& shares) {
  const PixelBox all = box_of(shares, 0.001);
  const PixelBox body = box_of(shares, 0.04);
  return glm::length(all.size()) < 1.8 * glm::length(body.size()) ? all : body;
}

double luminance(const glm::vec4& color) {
  return glm::dot(glm::min(Color(color), 1.0F), Color(0.3, 0.55, 0.15));
}

}  // namespace

Breeder::Breeder(Context& context, std::shared_ptr<const VariationCatalogue> variations,
                 std::unique_ptr<RendererOf<FlameScene>> renderer)
    : context_(context),
      variations_(std::move(variations)),
      renderer_(renderer ? std::move(renderer) : make_flame_renderer(context)),
      palettes_(flame_palettes()) {}

FloatImage Breeder::draw(Flame flame, glm::ivec2 size, double quality) {
  flame.camera.scale *= std::exp2(std::exchange(flame.camera.zoom, 0));
  flame.sampling = {.filter_radius = 0, .estimator_radius = 0};
  flame.tone.background = Color(0);
  renderer_->set({.flame = std::move(flame), .variations = variations_}, {.size = size, .quality = quality});
  while (!renderer_->status().finished) renderer_->step(0.1);
  const Target target = make_target(context_, size, PixelFormat::rgba_float);
  renderer_->resolve(target);
  return read_float_target(context_, target);
}

std::vector<double> Breeder::shares(Flame flame, glm::ivec2 size, double quality) {
  // In white, and with this tone, a pixel is ln(1 + density / contrast) / 32.
  const double pixels_in_unit = std::pow(pixels_per_unit(flame, size), 2);
  const double contrast = pixels_in_unit / (size.x * size.y);
  flame.palette = {};
  flame.tone = {
      .brightness = 1 / (32 * tone_gain * contrast), .contrast = contrast, .gamma = 1, .gamma_threshold = 0};
  const FloatImage picture = draw(std::move(flame), size, quality);
  std::vector<double> result;
  result.reserve(picture.pixels.size());
  for (const glm::vec4& pixel : picture.pixels)
    result.push_back(std::expm1(32.0 * pixel.x) / (size.x * size.y));
  return result;
}

bool Breeder::frame(Flame& flame, double closeness) {
  const glm::ivec2 size(probe_side);
  Flame probe = flame;
  probe.size = size;
  probe.camera.zoom = 0;
  probe.camera.center = {};
  // Start from the narrowest view that holds most of what the widest does.
  double start = 0;
  double most = 0;
  for (double width = 24; width < 1e5 && most < 0.9; width *= 12) {
    probe.camera.scale = probe_side / width;
    const std::vector<double> seen = shares(probe, size, 2);
    const double share = std::reduce(seen.begin(), seen.end());
    if (share > 1.2 * most) {
      most = share;
      start = probe.camera.scale;
    }
  }
  if (start == 0) return false;
  probe.camera.scale = start;
  for (int pass = 0; pass < 6; ++pass) {
    const std::vector<double> seen = shares(probe, size, 6);
    if (std::reduce(seen.begin(), seen.end()) == 0) break;
    const PixelBox box = subject_of(seen);
    const double span = std::max(box.size().x, box.size().y);
    const Affine to_pixels = plane_to_pixels(probe, size);
    probe.camera.center = inverse(to_pixels)((box.min + box.max) / 2.0);
    if (pass < 5 && (span < probe_side / 4.0 || span > probe_side * 0.8)) {
      probe.camera.scale *= probe_side / (2.5 * span);
      continue;
    }
    // Most flames that are nearly centred on the origin are exactly so.
    const bool centred = glm::length(probe.camera.center) * probe.camera.scale < 0.05 * span;
    const glm::dvec2 room = glm::dvec2(flame.size) / box.size();
    flame.camera.center = centred ? glm::dvec2(0) : probe.camera.center;
    flame.camera.scale =
        probe.camera.scale * std::min(room.x, room.y) * 0.95 * closeness / std::exp2(flame.camera.zoom);
    return true;
  }
  return false;
}

double Breeder::exposure(const Flame& flame) {
  const glm::ivec2 size = probe_size(flame);
  std::vector<double> lit = shares(flame, size, 10);
  std::erase_if(lit, [](double share) { return share <= 0; });
  if (lit.empty()) return 0;
  const auto bright = lit.begin() + std::ssize(lit) * 9 / 10;
  std::ranges::nth_element(lit, bright);
  const double density = *bright * std::pow(pixels_per_unit(flame, size), 2);
  return tone_gain * flame.tone.contrast * std::log1p(density / flame.tone.contrast);
}

void Breeder::compose(Flame& flame, const Look& look) {
  if (!frame(flame, look.closeness)) return;
  if (const double light = exposure(flame); light > 0)
    flame.tone.brightness = std::clamp(look.light / light, 0.01, 1e4);
}

double Breeder::appeal(const Flame& flame) {
  const FloatImage picture = draw(flame, probe_size(flame), 30);
  double lit = 0;
  double detail = 0;
  glm::dvec3 tint(0);
  double tint_squared = 0;
  for (int y = 1; y < picture.size.y; ++y) {
    for (int x = 1; x < picture.size.x; ++x) {
      const glm::vec4 pixel = picture.at(x, y);
      const double light = luminance(pixel);
      const double step = std::abs(light - luminance(picture.at(x - 1, y))) +
                          std::abs(light - luminance(picture.at(x, y - 1)));
      if (light < 0.08) continue;
      const glm::dvec3 hue = glm::normalize(glm::dvec3(pixel));
      lit += 1;
      detail += std::min(step, 0.3);
      tint += hue;
      tint_squared += glm::dot(hue, hue);
    }
  }
  if (lit == 0) return 0;
  const double filled = std::min(lit / (0.4 * static_cast<double>(picture.pixels.size())), 1.0);
  const double variety = std::sqrt(std::max(tint_squared / lit - glm::dot(tint, tint) / (lit * lit), 0.0));
  return filled * (detail / lit / 0.3) * std::min(0.5 + 2 * variety, 1.0);
}

Flame Breeder::best_of(int tries, uint64_t seed, std::optional<Look> look,
                       const std::function<Flame(Luck&)>& make) {
  Dice seeds(seed);
  const uint64_t structure = seeds.seed();
  Flame best;
  double best_appeal = -1;
  for (int i = 0; i < tries; ++i) {
    Luck luck{Dice(structure), Dice(seeds.seed())};
    Flame flame = make(luck);
    if (look) compose(flame, *look);
    if (const double score = appeal(flame); score > best_appeal) {
      best_appeal = score;
      best = std::move(flame);
    }
  }
  return best;
}

Flame Breeder::random(const Recipe& recipe, uint64_t seed) {
  Flame plain = blank_flame();
  Dice dice(~seed);
  plain.palette.gradient = dice.among(palettes_);  // one for all tries, or the gaudiest would always win
  plain.name = fmt::format("{} {}", recipe.name, seed % 10000);
  return best_of(6, seed, Look{recipe.closeness}, [&](Luck& luck) {
    Flame flame = plain;
    recipe.make(flame, luck);
    recolor(flame, {}, luck.numbers);
    return flame;
  });
}

Flame Breeder::mutant(const Flame& parent, Mutation kind, double strength, uint64_t seed) {
  std::optional<Look> look;
  if (kind == Mutation::structure) {
    look = Look{.closeness = 1.1};
    if (const double light = parent.tone.brightness * exposure(parent); light > 0) look->light = light;
  }
  return best_of(kind == Mutation::colors ? 2 : 3, seed, look,
                 [&](Luck& luck) { return mutated(parent, kind, strength, *variations_, palettes_, luck); });
}

Flame Breeder::child(const Flame& mother, const Flame& father, uint64_t seed) {
  return best_of(4, seed, std::nullopt, [&](Luck& luck) { return crossed(mother, father, luck); });
}

}  // namespace vf
