#pragma once

#include "compute/renderer.hpp"
#include "flame/breeding/changes.hpp"
#include "flame/breeding/recipes.hpp"
#include "flame/scene.hpp"

namespace vf {

/// Makes new flames. It draws small pictures of several tries, frames each, and keeps the one that looks
/// best. Every call may build a program, so none belongs on the UI thread.
class Breeder {
 public:
  Breeder(Context& context, std::shared_ptr<const VariationCatalogue> variations,
          std::unique_ptr<RendererOf<FlameScene>> renderer = nullptr);

  Flame random(const Recipe& recipe, uint64_t seed);
  Flame mutant(const Flame& parent, Mutation kind, double strength, uint64_t seed);
  Flame child(const Flame& mother, const Flame& father, uint64_t seed);

  /// Centres and scales the camera on what the flame draws. Returns false if nothing is to be found.
  bool frame(Flame& flame, double closeness = 1);

  /// From 0, for a blank, a blot or a few threads, towards 1 for a frame that is full of detail and colour.
  double appeal(const Flame& flame);

 private:
  struct Look {
    double closeness = 1;  ///< As Recipe::closeness.
    double light = 0.8;    ///< The opacity before gamma of the brighter pixels.
  };

  FloatImage draw(Flame flame, glm::ivec2 size, double quality);
  /// The share of the iterations that each pixel gets.
  std::vector<double> shares(Flame flame, glm::ivec2 size, double quality);
  /// The opacity before gamma of the flame's brighter pixels, for each unit of its brightness.
  double exposure(const Flame& flame);
  void compose(Flame& flame, const Look& look);
  /// With a look, each try is framed and exposed afresh.
  Flame best_of(int tries, uint64_t seed, std::optional<Look> look, const std::function<Flame(Luck&)>& make);

  Context& context_;
  std::shared_ptr<const VariationCatalogue> variations_;
  std::unique_ptr<RendererOf<FlameScene>> renderer_;
  std::vector<Gradient> palettes_;
};

}  // namespace vf
