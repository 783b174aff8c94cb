#include "core/image_file.hpp"
#include "palette/flame_palettes.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

TEST(FlamePalettes, UltraFractalGradientsAreRingsOfBlueGreenRed) {
  const TempFolder folder;
  const auto gradients = read_gradients(folder.write(
      "pack.UGR",
      "a {\r\ngradient:\r\n title=\"index=3 {x}\" smooth=no\r\n index=100 color=255\r\n index=-100 "
      "color=16711680\r\n"
      "opacity:\r\n index=0 opacity=255\r\n}\r\n\r\nb {\r\ngradient:\r\n index=0 color=65280 }"));
  ASSERT_EQ(gradients.size(), 2);
  EXPECT_EQ(gradients[0].name, "index=3 {x}");
  EXPECT_EQ(gradients[0].at(100.0 / 399), Color(1, 0, 0));
  EXPECT_EQ(gradients[0].at(300.0 / 399), Color(0, 0, 1));
  EXPECT_NEAR(gradients[0].at(0).x, 0.5, 1e-6);
  EXPECT_EQ(gradients[1].name, "b");
  EXPECT_EQ(gradients[1].at(0.9), Color(0, 1, 0));
}

TEST(FlamePalettes, MapsHaveAColourOnEachLine) {
  const TempFolder folder;
  const auto gradients = read_gradients(folder.write("dusk.map", "0 0 0 black\n\n255\t51 0 ; warm\n"));
  EXPECT_EQ(gradients.at(0), even_gradient("dusk", {{0, 0, 0}, {1, 0.2F, 0}}));
  EXPECT_THAT(error_of([&] { read_gradients(folder.write("bad.map", "0 0 0\n1 x 3")); }),
              testing::AllOf(testing::HasSubstr("bad.map"), testing::HasSubstr("Line 2")));
  EXPECT_THAT(error_of([&] { read_gradients(folder.write("none.ugr", "")); }),
              testing::HasSubstr("no palette"));
}

TEST(FlamePalettes, OneOfFlam3sIsTheSameAloneAsInTheList) {
  const std::vector<Gradient> all = flam3_palettes();
  ASSERT_GE(all.size(), 700);
  for (const int number : {0, 1, 10, 699}) EXPECT_EQ(flam3_palette(number), all[number]);
}

TEST(FlamePalettes, ALargeImageIsReduced) {
  const TempFolder folder;
  Image image({2 * max_palette_side, 1});
  for (int x = 0; x < image.size.x; ++x) image.at(x, 0) = {x % 2 * 200, 0, 0, 255};
  write_image(folder / "wide.png", image);
  const auto palette = read_palette_image(folder / "wide.png");
  EXPECT_EQ(palette->size, glm::ivec2(max_palette_side, 1));
  EXPECT_EQ(palette->at(7, 0).x, 100);
}

TEST(FlamePalettes, RealPacksOpen) {
  SKIP_WITHOUT_CORPUS();
  const auto feldspar = read_gradients(corpus() / "colormaps/flame-gradients/Feldspar_Group.ugr");
  EXPECT_EQ(feldspar.at(0).name, "Albite");
  EXPECT_EQ(to_hex(std::vector{feldspar[0].at(0)}), "818284");
  EXPECT_GT(read_gradients(corpus() / "colormaps/flame-gradients/tatasz_pack_02_dark.gradient").size(), 10);
}

}  // namespace
}  // namespace vf::test
