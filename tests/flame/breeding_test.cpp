#include <algorithm>
#include <set>

#include "flame/breeding/breeder.hpp"
#include "flame/editing.hpp"
#include "flame/xform_code.hpp"
#include "flames.hpp"
#include "palette/flame_palettes.hpp"

namespace vf::test {
namespace {

std::set<std::string> structures(const Flame& flame) {
  std::set<std::string> texts;
  for (const auto* xforms : {&flame.xforms, &flame.finals}) {
    for (const Xform& xform : *xforms) texts.insert(xform_code(xform, flame, *catalogue()).apply);
  }
  return texts;
}

Flame from_recipe(const Recipe& recipe, uint64_t structure, uint64_t numbers) {
  Flame flame = blank_flame();
  Luck luck{Dice(structure), Dice(numbers)};
  recipe.make(flame, luck);
  return flame;
}

/// Sierpinski's triangle, which spans the square of this side from the corner.
Flame triangle_at(glm::dvec2 corner, double side) {
  Flame flame = blank_flame();
  flame.size = {1000, 1000};
  flame.palette.gradient = flame_palettes().front();
  for (const glm::dvec2 tip : {glm::dvec2(0, 0), glm::dvec2(1, 0), glm::dvec2(0, 1)}) {
    find_xform(flame, add_xform(flame, false))->affine.origin = (corner + side * tip) / 2.0;
  }
  return flame;
}

TEST(Breeding, RecipesUseRealVariationsAndTheirTriesShareAProgram) {
  for (const Recipe& recipe : recipes()) {
    for (uint64_t seed = 0; seed < 12; ++seed) {
      const Flame flame = from_recipe(recipe, seed, 1);
      EXPECT_THAT(unsupported(flame, *catalogue()), testing::IsEmpty()) << recipe.name;
      EXPECT_EQ(structures(flame), structures(from_recipe(recipe, seed, 2))) << recipe.name;
      EXPECT_EQ(flame, from_recipe(recipe, seed, 1));
      for (const Xform& xform : flame.xforms) {
        for (const Variation& variation : xform.variations) {
          for (const auto& [name, value] : variation.values) {
            EXPECT_EQ(
                std::ranges::count(catalogue()->find(variation.name)->params, name, &VariationParam::name), 1)
                << name;
          }
        }
      }
    }
  }
}

TEST(Breeding, MutantsDifferAndOnlyStructureNeedsANewProgram) {
  const Flame parent = from_recipe(recipes().front(), 0, 0);
  for (const Mutation kind : {Mutation::shape, Mutation::variations, Mutation::colors, Mutation::structure}) {
    for (uint64_t seed = 0; seed < 8; ++seed) {
      Luck luck{Dice(seed), Dice(seed + 100)};
      const Flame mutant = mutated(parent, kind, 0.4, *catalogue(), flame_palettes(), luck);
      EXPECT_NE(mutant, parent);
      EXPECT_TRUE(kind == Mutation::structure || structures(mutant) == structures(parent));
    }
  }
}

TEST(Breeding, AChildKeepsItsMothersXaosAndHasAVariationOfItsFathers) {
  const Flame mother = flame_of("", "swirl='1' chaos='2'");
  const Flame father = flame_of("", "bubble='1' chaos='3'");
  for (uint64_t seed = 0; seed < 16; ++seed) {
    Luck luck{Dice(seed), Dice(2)};
    const Flame child = crossed(mother, father, luck);
    EXPECT_THAT(child.xforms.at(0).xaos, testing::ElementsAre(2));
    EXPECT_THAT(flame_to_xml(child, *catalogue()), testing::HasSubstr(" bubble="));
  }
}

TEST(Breeding, FramesAFlameOfAnySizeAnywhere) {
  Context context(test_device());
  Breeder breeder(context, catalogue());
  for (const auto& [corner, side] :
       {std::pair{glm::dvec2(0.3, -2), 1.0}, {{5, 5}, 0.01}, {{-60, 40}, 30.0}, {{-4, -4}, 200.0}}) {
    Flame flame = triangle_at(corner, side);
    ASSERT_TRUE(breeder.frame(flame));
    EXPECT_NEAR(flame.camera.center.x, corner.x + side / 2, 0.05 * side);
    EXPECT_NEAR(flame.camera.center.y, corner.y + side / 2, 0.05 * side);
    EXPECT_NEAR(flame.camera.scale * side, 950, 60);
  }
  Flame hidden = triangle_at({0, 0}, 1);
  solo_xform(hidden, -1);
  EXPECT_FALSE(breeder.frame(hidden));
  EXPECT_EQ(breeder.appeal(hidden), 0);
}

TEST(Breeding, ARandomFlameFillsItsFrameWithDetail) {
  Context context(test_device());
  Breeder breeder(context, catalogue());
  EXPECT_GT(breeder.appeal(breeder.random(recipes().front(), 7)), 0.35);
}

TEST(Presets, AreADozenThatWeRenderInFull) {
  const FlameScene scene = preset_flames();
  EXPECT_GE(scene.library.size(), 12);
  EXPECT_THAT(scene.problems, testing::IsEmpty());
  for (const auto& flame : scene.library)
    EXPECT_THAT(unsupported(*flame, *catalogue()), testing::IsEmpty()) << flame->name;
}

}  // namespace
}  // namespace vf::test
