#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/image_file.hpp"
#include "flame/files/attributes.hpp"
#include "flame/files/markup.hpp"
#include "flame/framing.hpp"
#include "flames.hpp"
#include "palette/flame_palettes.hpp"

namespace vf::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view small_flame = R"(<flame name="a"><xform weight="1" linear="1"/></flame>)";

std::vector<std::string> lacks(const Flame& flame) { return unsupported(flame, *catalogue()); }

/// The opacity before gamma where this share of the iterations falls on a unit of area.
double log_density(const Tone& tone, double density) {
  return 268.0 / 256 * tone.contrast * tone.brightness * std::log(1 + density / tone.contrast);
}

TEST(Reading, TakesAnyRootOrNone) {
  for (const std::string root : {"flames", "Flames", "pick", "sheep", "test"}) {
    EXPECT_EQ(scene_of(fmt::format("<{0} x='1'>{1}{1}</{0}>", root, small_flame)).library.size(), 2) << root;
  }
  EXPECT_EQ(scene_of(fmt::format("{0}\n{0}<!-- {0} --><![CDATA[{0}]]>", small_flame)).library.size(), 2);
}

TEST(Reading, GivesOneResultInEveryEncoding) {
  const TempFolder folder;
  const std::string latin =
      "<?xml version='1.0' encoding='x'?>\r\n<flame name='\xE9t\xE9' gamma='2,5'>\r\n</flame>";
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : latin) {
    little += {c, 0};
    big += {0, c};
  }
  for (const std::string& bytes :
       {latin, little, big, std::string("\xEF\xBB\xBF<flame name='été' gamma='2.5'/>")}) {
    const Flame flame = open_flames(folder.write("a b é.FLAME", bytes)).flame;
    EXPECT_EQ(flame.name, "été");
    EXPECT_EQ(flame.tone.gamma, 2.5);
  }
}

TEST(Reading, KeepsTheNeighboursOfAGarbledFlame) {
  for (const std::string broken :
       {"<flame>\n<xform weight=\"1 /></flame>", "<flame>\n<xform weight='heavy'/></flame>",
        "<flame>\n<xform coefs='1 0'/></flame>", "<flame>\n<xform/>", "<flame>\n<!-- </flame>"}) {
    const FlameScene scene = scene_of(fmt::format("<flames>\n{0}\n{1}{0}</flames>", small_flame, broken));
    EXPECT_EQ(scene.library.size(), 2) << broken;
    EXPECT_THAT(scene.problems, ElementsAre(AllOf(HasSubstr("test.flame:3:"), HasSubstr("line 4"))));
    const std::string saved = flames_to_xml(scene);
    EXPECT_THAT(saved, HasSubstr(broken));
    EXPECT_EQ(flames_to_xml(scene_of(saved)), saved);
  }
}

TEST(Reading, RefusesWhatIsPastItsLimits) {
  const auto repeated = [](std::string_view text, size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
  };
  const auto refusal = [](const std::string& xml) { return error_of([&] { scene_of(xml); }); };
  EXPECT_THAT(refusal("hello"), AllOf(HasSubstr("test.flame"), HasSubstr("no <flame>")));
  EXPECT_THAT(refusal(repeated("<flame/>", max_flames + 1)), HasSubstr("20000"));
  EXPECT_THAT(refusal("<flame>" + repeated("<xform/>", max_xforms + 1) + "</flame>"), HasSubstr("4096"));
  EXPECT_THAT(refusal("<flame><symmetry kind='2000000000'/></flame>"), HasSubstr("4096"));
  EXPECT_THAT(refusal("<flame>" + repeated("<e>", 50000) + repeated("</e>", 50000) + "</flame>"),
              HasSubstr("nest"));
  EXPECT_THAT(refusal(repeated("<flame><symmetry kind='4000'/></flame>", 10000)), HasSubstr("500000"));
  EXPECT_THAT(refusal("<flame>" + repeated("<e/>", max_tags_in_flame) + "</flame>"),
              HasSubstr("200000 tags"));
  EXPECT_THAT(refusal("<flame><xform" + repeated(" a=''", max_attributes + 1) + "/></flame>"),
              HasSubstr("10000"));
  EXPECT_THAT(refusal("<flame><xform chaos='" + repeated("1 ", max_numbers + 1) + "'/></flame>"),
              HasSubstr("16384"));
  EXPECT_THAT(
      refusal("<flame><palette>" + repeated("00 ", 3 * max_palette_entries + 1) + "</palette></flame>"),
      HasSubstr("4096"));
  EXPECT_THAT(refusal("<flame size='1e9 5'/>"), HasSubstr("size"));
  EXPECT_THAT(refusal("<flame supersample='99'/>"), HasSubstr("16"));
  EXPECT_THAT(refusal("<flame gamma='nan'/>"), HasSubstr("gamma"));
  EXPECT_THAT(refusal("<flame><color index='1e9' rgb='0 0 0'/></flame>"), HasSubstr("index"));
}

TEST(Reading, UnderstandsEachWayToGiveColourSpeed) {
  EXPECT_EQ(flame_of("", "symmetry='0.5'").xforms[0].color_speed, 0.25);
  EXPECT_FALSE(flame_of("", "symmetry='0.5'").xforms[0].animate);
  EXPECT_TRUE(flame_of("", "color_speed='0.1'").xforms[0].animate);
  EXPECT_EQ(flame_of("version='EMBER-1'", "color_speed='0.1' symmetry='1'").xforms[0].color_speed, 0.1);
  EXPECT_EQ(flame_of("version='Fractron9000 0.3'", "f9k_colorweight='0.2'").xforms[0].color_speed, 0.2);
  const std::string_view jwildfire = "version='JWildfire V7'";
  EXPECT_EQ(flame_of(jwildfire, "symmetry='0' color_type='NONE'").xforms[0].color_speed, 0);
  EXPECT_EQ(flame_of(jwildfire, "", "<finalxform symmetry='0'/>").finals[0].color_speed, 0);
}

TEST(Reading, UnderstandsOldAndApophysisSwitches) {
  EXPECT_EQ(flame_of("version='Apophysis 7x' estimator_radius='9' enable_de='0'").sampling.estimator_radius,
            0);
  EXPECT_EQ(flame_of("", "plotmode='off'").xforms[0].opacity, 0);
  EXPECT_EQ(flame_of("soloxform='1'", "", "<xform/>").xforms[0].opacity, 0);
  EXPECT_EQ(flame_of("soloxform='0'", "opacity='0.5'").xforms[0].opacity, 0.5);
  EXPECT_EQ(flame_of("", "var1='2'").xforms[0].variations.at(0).name, "spherical");
  EXPECT_EQ(flame_of("", "var='0 0.5 0 1'").xforms[0].variations.at(1).name, "swirl");
  EXPECT_EQ(flame_of("", "", "<finalxform/><finalxform/><finalxform enabled='0'/>").finals.size(), 2);
  EXPECT_EQ(
      flame_of("", "oscilloscope='1' oscope_damping='3'").xforms[0].variations.at(0).values.at("damping"), 3);
}

TEST(Reading, ExpandsSymmetry) {
  const Flame flame = flame_of("", "", "<symmetry kind='-4'/>");
  ASSERT_EQ(flame.xforms.size(), 5);
  EXPECT_EQ(flame.xforms[1].affine({1, 2}), glm::dvec2(-1, 2));
  EXPECT_EQ(flame.xforms[2].affine({1, 0}), glm::dvec2(0, 1));
  EXPECT_EQ(flame.xforms[3].color, 0.5);
}

TEST(Reading, TakesNamesThatAreNotXml) {
  const Flame flame =
      flame_of("version='JWildfire V7'", R"(julian="1" julian_power="2" julian#1#="3" julian#1#_power="4"
      bubble="1" bubble_fx_priority="-1" odd_Red Fac.="0")");
  const Xform& xform = flame.xforms[0];
  ASSERT_EQ(xform.variations.size(), 3);
  EXPECT_EQ(xform.variations[1].weight, 3);
  EXPECT_EQ(xform.variations[1].values.at("power"), 4);
  EXPECT_EQ(xform.variations[2].stage, Stage::pre);
  EXPECT_TRUE(xform.variations[2].added);
  EXPECT_EQ(xform.foreign.attribute("odd_Red Fac."), "0");
  expect_same(saved_and_read(flame), flame);
}

TEST(Reading, FollowsJWildfireWherePreAndPostVariationsAreSummed) {
  Flame flame =
      flame_of("version='JWildfire'",
               "pre_blur='1' pre_blur_fx_priority='0' linear='1' post_curl='1' post_curl_fx_priority='0'");
  ASSERT_EQ(flame.xforms[0].variations.size(), 2);
  EXPECT_EQ(flame.xforms[0].variations[1].stage, Stage::post);
  EXPECT_THAT(lacks(flame), IsEmpty());
  expect_same(saved_and_read(flame), flame);
  flame.xforms[0].variations.push_back(
      flame_of("version='JWildfire'", "pre_blur='2'").xforms[0].variations.at(0));
  EXPECT_EQ(saved_and_read(flame).xforms[0].variations, flame.xforms[0].variations);
  EXPECT_THAT(lacks(flame_of("version='JWildfire'", "post_curl='1' post_curl_fx_priority='0' linear='1'")),
              ElementsAre("post_curl_fx_priority"));
}

TEST(Reading, UnderstandsEveryFormOfPalette) {
  const auto color = [](const Flame& flame, int at) {
    return glm::ivec3(palette_colors(flame.palette).at(at, 0) * 255.0F + 0.5F);
  };
  EXPECT_EQ(color(flame_of("palette='0'"), 0), glm::ivec3(0xb9, 0xea, 0xeb));
  EXPECT_EQ(color(flame_of("palette='0' hue='0.3333333'"), 0), glm::ivec3(0xeb, 0xb9, 0xea));
  EXPECT_EQ(color(flame_of("", "", "<palette index0='0' index1='5' blend='0'/>"), 0),
            glm::ivec3(0xb9, 0xea, 0xeb));
  EXPECT_EQ(color(flame_of("hue='0.5'", "", "<color index='7' rgb='1 2 3'/>"), 7), glm::ivec3(1, 2, 3));
  EXPECT_EQ(color(flame_of("", "", "<colors count='2' data='00010203 00040506'/>"), 1), glm::ivec3(4, 5, 6));
  const Flame wide =
      flame_of("", "", fmt::format("<palette count='1024' format='RGB'>{:0>6144}</palette>", "0a0B0c"));
  EXPECT_EQ(color(wide, 1023), glm::ivec3(10, 11, 12));
  EXPECT_EQ(color(wide, 1022), glm::ivec3(0));
  EXPECT_THAT(error_of([] { flame_of("palette='9999'"); }), HasSubstr("9999"));
}

TEST(Reading, FindsAnImagePaletteOnlyBesideTheFile) {
  const TempFolder folder;
  Image image({3, 2});
  std::ranges::fill(image.pixels, glm::u8vec4(9, 8, 7, 255));
  image.at(2, 1) = {1, 2, 3, 255};
  write_image(folder / "Sky.png", image);
  const auto xml =
      R"(<flame version="Fractron9000 0.3"><xform/><palette src="C:\palettes\sky.PNG"/></flame>)";
  const Flame flame = scene_of(xml, folder / "a.flame").flame;
  EXPECT_EQ(*flame.palette.image, image);
  expect_same(saved_and_read(flame), flame);
  const Flame lost = scene_of(xml, folder / "elsewhere/a.flame").flame;
  EXPECT_THAT(lacks(lost), ElementsAre(HasSubstr("sky.PNG")));
  expect_same(saved_and_read(lost), lost);
}

TEST(Dialects, FractronHasItsOwnToneOrientationAndWheel) {
  const Flame flame =
      flame_of("version='Fractron9000 0.3' size='200 200' scale='100' zoom='0' rotate='90' brightness='3'",
               "coefs='2 0 0 2 1 0' post='0.5 0 0 0.5 -0.5 0'");
  EXPECT_NEAR(log_density(flame.tone, 0.7), 0.5 * 3 * std::log10(1 + 64 * 0.7), 1e-12);
  // The camera turns a quarter to the left, so that the y axis lies to the right and x downwards.
  EXPECT_NEAR(plane_to_pixels(flame, flame.size)({0, 1}).x, 200, 1e-9);
  EXPECT_NEAR(plane_to_pixels(flame, flame.size)({1, 0}).y, 200, 1e-9);
  EXPECT_TRUE(flame.xforms[0].localized);
  EXPECT_EQ(flame.xforms[0].variations.at(0).name, "linear");

  EXPECT_EQ(flame.palette.image->at(127, 63), glm::u8vec4(255, 2, 0, 255));  // half a row above red
}

TEST(Dialects, JWildfireHasItsOwnToneAndCamera) {
  const Flame flame = flame_of(
      "version='JWildfire V7' size='200 200' scale='50' cam_zoom='2' brightness='3' contrast='0.8' "
      "rotate='90' cam_pitch='0.1' center='0 1'");
  EXPECT_NEAR(log_density(flame.tone, 0.7), 2 * 0.8 * 3 * std::log10(1 + 0.7 / 0.8), 1e-12);
  EXPECT_EQ(flame.camera.scale, 100);
  EXPECT_NEAR(flame.camera.center.x, 1, 1e-12);
  EXPECT_NEAR(flame_of("version='0.16 (06.11.2011)' cam_zoom='1' rotate='-1'").camera.rotate,
              180 / std::numbers::pi, 1e-12);
}

TEST(Dialects, JWildfireHasItsOwnDefaults) {
  EXPECT_EQ(flame_of("version='0.16 (06.11.2011)' cam_zoom='1'", "pdj='1'")
                .xforms[0]
                .variations.at(0)
                .values.at("d"),
            4);
  EXPECT_EQ(flame_of("", "pdj='1'").xforms[0].variations.at(0).values.at("d"), 0);
}

TEST(Dialects, StraightCurvesAreNone) {
  std::string apophysis;
  for (int i = 0; i < 4; ++i) apophysis += "0 0 1 0 0 1 1 1 1 1 1 1 ";
  EXPECT_THAT(flame_of(fmt::format("version='Apophysis 7x' curves='{}'", apophysis)).tone.curves[0],
              IsEmpty());
  EXPECT_THAT(flame_of("red_curve='0 0 1 1 0.5 0.25'").tone.curves[1],
              ElementsAre(glm::dvec2(0), glm::dvec2(0.5, 0.25), glm::dvec2(1)));
}

TEST(Unsupported, NamesWhatWouldChangeThePicture) {
  EXPECT_THAT(lacks(flame_of("", "novel='1' novel_size='2' blur='1' blur_novel='1'")),
              ElementsAre("novel", "blur_novel"));
  EXPECT_THAT(lacks(flame_of("", "", "<finalxform post_novel='-1'/>")), ElementsAre("post_novel"));
  EXPECT_THAT(lacks(flame_of("", "julian='1' julian_extra='2'")), ElementsAre("julian_extra"));
  EXPECT_THAT(lacks(flame_of("", "", "<color index='0' rgba='1 1 1 9'/>")),
              ElementsAre("palette transparency"));
  EXPECT_THAT(lacks(flame_of("version='JWildfire' post_symmetry_type='POINT' sld_render_enabled='1'",
                             "mod_hue='0.2'")),
              ElementsAre("colour modifiers", "post symmetry", "solid rendering"));
  EXPECT_THAT(lacks(scene_of("<jwf-flame><layer><xform/></layer><layer/></jwf-flame>").flame),
              ElementsAre("layers"));
  EXPECT_THAT(
      lacks(flame_of("version='JWildfire'", "custom_wf='0' custom_wf_fx_priority='0' custom_wf_code='4142'")),
      ElementsAre("custom_wf"));
}

TEST(Unsupported, NamesJWildfiresSmoothingWhereItIsStrong) {
  EXPECT_THAT(lacks(flame_of("version='JWildfire' low_density_brightness='-4' antialias_amount='0.2' "
                             "antialias_radius='3' filter='2' filter_kernel='SINEPOW5'",
                             "")),
              ElementsAre("wide antialiasing", "filter kernel SINEPOW5"));
  EXPECT_THAT(lacks(flame_of("version='JWildfire' low_density_brightness='0.24' antialias_amount='0.25' "
                             "antialias_radius='0.5' filter='1.2' filter_kernel='MITCHELL_SMOOTH'",
                             "")),
              IsEmpty());
}

TEST(Unsupported, PassesOverWhatWouldNot) {
  EXPECT_THAT(
      lacks(flame_of(
          "nick='me' temporal_samples='1.0' saturation='1.0'",
          "oscope_damping='2' pre_curl_c1='1' novel='0' novel_size='2' julian_power='3' curl='0' curl_c1='1' "
          "material='0.4' "
          "mod_hue='0.0' mod_hue_speed='1' var_color='1' note='hi' zxPost='1.0 0.0 0.0 1.0 0.0 0.0'")),
      IsEmpty());
}

}  // namespace
}  // namespace vf::test
