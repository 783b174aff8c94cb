#include <fmt/format.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "core/image_file.hpp"
#include "core/text.hpp"
#include "flame/files/attributes.hpp"
#include "flame/files/markup.hpp"
#include "flames.hpp"
#include "palette/flame_palettes.hpp"

namespace vf::test {
namespace {

/// Any value within a slider's span.
Value any_value(const Param& param) {
  const auto number = [&] {
    const double share = *rc::gen::resize(100, rc::gen::inRange(0, 99992)) / 99991.0;
    return param.info.range.min + share * (param.info.range.max - param.info.range.min);
  };
  return std::visit(
      [&]<class T>(const T&) -> Value {
        if constexpr (std::is_same_v<T, std::string>) {
          return *rc::gen::elementOf(param.info.choices);
        } else if constexpr (std::is_same_v<T, bool>) {
          return *rc::gen::arbitrary<bool>();
        } else if constexpr (std::is_arithmetic_v<T>) {
          return static_cast<T>(number());
        } else {
          T vector;
          for (int i = 0; i < T::length(); ++i) vector[i] = number();
          return vector;
        }
      },
      param.fallback);
}

using AttributeValues = std::set<std::pair<std::string, std::string>>;

/// Every attribute at or below the node, with numbers to four decimals.
void gather_attributes(pugi::xml_node node, AttributeValues& all) {
  for (const pugi::xml_attribute attribute : node.attributes()) {
    auto numbers = parse_number_list(attribute.value());
    for (size_t i = 0; numbers && i < numbers->size(); ++i)
      (*numbers)[i] = std::round((*numbers)[i] * 1e4) / 1e4 + 0.0;
    all.emplace(attribute.name(), numbers ? fmt::format("{}", fmt::join(*numbers, " ")) : attribute.value());
  }
  for (const pugi::xml_node child : node.children()) gather_attributes(child, all);
}

/// Those of the original that are gone or changed, found without the reader that is under test.
AttributeValues lost_attributes(std::string_view original, std::string_view saved) {
  AttributeValues lost;
  AttributeValues kept;
  gather_attributes(parse_markup(original, 1).first_child(), lost);
  gather_attributes(parse_markup(saved, 1).first_child(), kept);
  // These are saved in another form, or left out at their defaults. So is much that is 0 or 1.
  const auto restated = split(
      "index rgb palette kind curves overall_curve red_curve green_curve blue_curve scale cam_zoom symmetry "
      "animate "
      "filter_shape estimator_radius estimator_curve color_type plotmode pre_gaussian_blur octa_x octa_y "
      "Re_C");
  std::erase_if(lost, [&](const auto& attribute) {
    return kept.contains(attribute) || std::ranges::count(restated, attribute.first) > 0 ||
           attribute.second.find_first_not_of("0 ") == std::string::npos || attribute.second == "1";
  });
  return lost;
}

TEST(Saving, AParameterKeepsItsProgramsSpelling) {
  const Flame flame = flame_of("version='JWildfire'", "sphericalN='1' sphericalN_power='3'");
  EXPECT_THAT(flame_to_xml(flame, *catalogue()), testing::HasSubstr("sphericalN_power=\"3\""));
}

TEST(Saving, KeepsEveryEditInEveryDialect) {
  EXPECT_TRUE(rc::check([] {
    const auto version = *rc::gen::element<std::string>("FLAM3-LNX", "Apophysis 7x", "EMBER-WIN", "Chaotica",
                                                        "JWildfire V7", "Fractron9000");
    FlameScene scene = scene_of(fmt::format(R"(<flame version="{}" name="&lt;a&quot; %s">
        <xform weight="1" julian="1" pre_blur="1" chaos="0 2"/><xform weight="1" cosine="1"/><finalxform curl="1"/>
        <palette count="2" format="RGB">102030 F0E0D0</palette></flame>)",
                                            version));
    for (const Param& param : parameters(scene)) {
      if (*rc::gen::resize(100, rc::gen::inRange(0, 3)) == 0) param.set(any_value(param));
    }
    if (*rc::gen::arbitrary<bool>())
      scene.flame.palette.gradient = {"mine", {{0.1, {0.1F, 0.2F, 0.3F}}, {0.7, {1, 0, 0.123F}}}};
    if (*rc::gen::arbitrary<bool>()) scene.flame.tone.curves[2] = {{0, 0}, {0.3, 0.6}, {1, 1}};
    if (*rc::gen::arbitrary<bool>()) scene.flame.xforms[0].variations[0].weight = 0;
    expect_same(saved_and_read(scene.flame), scene.flame);
    RC_ASSERT(!testing::Test::HasFailure());
  }));
}

TEST(Saving, KeepsWhatItDoesNotUnderstand) {
  FlameScene scene = scene_of(R"(<pick id="7"><!-- mine -->
      <flame nick="a &amp; b"><xform weight="1" novel#1#="2" novel_my size="3"><motion rings="1"/></xform>
      <palette count="1" format="RGB" source_colors="0,1">FFFFFF</palette><edit a="1"><edit/></edit></flame>
      <variationSet><![CDATA[ rm <flame> ]]></variationSet></pick>)");
  scene.flame.tone.gamma = 2;
  const std::string saved = flames_to_xml(scene);
  for (const char* kept :
       {"<pick id=\"7\">", "<!-- mine -->", "nick=\"a &amp; b\"", "novel#1#=\"2\"", "novel_my size=\"3\"",
        "<motion rings=\"1\"", "source_colors=\"0,1\"", "<edit a=\"1\">", "<![CDATA[ rm <flame> ]]>"}) {
    EXPECT_THAT(saved, testing::HasSubstr(kept));
  }
}

TEST(Saving, LeavesUneditedFlamesAsTheyWereWritten) {
  const std::string odd = "<flame name='a'  palette='3' soloxform='0'><symmetry kind='2'/></flame>";
  FlameScene scene = scene_of(fmt::format("<flames>{0}{0}</flames>", odd));
  EXPECT_EQ(flames_to_xml(scene), fmt::format("<flames>\n{0}\n{0}\n</flames>\n", odd));
  select_flame(scene, 1);
  scene.flame.name = "b";
  EXPECT_EQ(flames_to_xml(scene),
            fmt::format("<flames>\n{}\n{}</flames>\n", odd, flame_to_xml(scene.flame, *catalogue())));
}

TEST(Saving, KeepsApophysisCurvesUntilTheyAreEdited) {
  std::string curves = "curves=\"";
  for (int i = 0; i < 4; ++i) curves += "0 0 1 0.2 0.6 1 0.7 1 1 1 1 1 ";
  Flame flame = flame_of("version='Apophysis 7x' " + curves + '"');
  EXPECT_THAT(flame_to_xml(flame, *catalogue()), testing::HasSubstr(curves));
  expect_same(saved_and_read(flame), flame);
  flame.tone.curves[1].clear();
  EXPECT_EQ(saved_and_read(flame).tone, flame.tone);
}

TEST(Saving, KeepsEditsToFlamesNoLongerOnShow) {
  FlameScene scene = scene_of("<flame name='a'></flame><flame name='b'></flame>");
  scene.flame.tone.gamma = 2;
  select_flame(scene, 1);
  scene.flame.tone.gamma = 3;
  const FlameScene again = scene_of(flames_to_xml(scene));
  EXPECT_EQ(again.library.at(0)->tone.gamma, 2);
  EXPECT_EQ(again.library.at(1)->tone.gamma, 3);
}

TEST(Saving, EmbedsAnImagePaletteInAnyFlame) {
  Flame flame = flame_of("");
  flame.palette.image = hue_wheel();
  expect_same(saved_and_read(flame), flame);
}

TEST(Saving, Flam3DrawsWhatWeSaveAsItDrawsTheOriginal) {
  const TempFolder folder;
  const std::string original =
      R"(<flame size="48 48" scale="14" quality="300" palette="15" hue="0.2" rotate="20">
      <xform weight="2" color="0.1" symmetry="0.5" julian="1" julian_power="3" pre_blur="0.1" coefs="0.6 0.3 -0.3 0.6 0.4 0" chaos="1 0.2"/>
      <xform weight="1" color="0.9" opacity="0.7" spherical="0.4" coefs="1 0 0 1 0 0.5" post="0.9 0 0 0.9 0.1 0"/>
      <symmetry kind="3"/><finalxform color_speed="0" linear="1" coefs="1 0.2 0 1 0 0"/></flame>)";
  const auto by_flam3 = [&](const std::string& name, const std::string& xml) {
    const std::string command = fmt::format(
        "cd '{0}' && in={1}.flame out={1}.png verbose=0 nthreads=1 isaac_seed=a flam3-render 2>{1}.log",
        folder.write(name + ".flame", xml).parent_path().string(), name);
    EXPECT_EQ(std::system(command.c_str()), 0);
    EXPECT_EQ(read_file(folder / (name + ".log")), "");
    return read_image(folder / (name + ".png"));
  };
  const Image expected = by_flam3("original", original);
  EXPECT_GT(rms_difference(expected, Image(expected.size)), 30);
  EXPECT_LT(rms_difference(by_flam3("saved", flame_to_xml(scene_of(original).flame, *catalogue())), expected),
            1);
}

TEST(Saving, EveryCorpusFileOpensAndComesBackTheSame) {
  SKIP_WITHOUT_CORPUS();
  size_t flames = 0;
  for (const auto& entry : fs::recursive_directory_iterator(corpus() / "flames")) {
    if (!has_suffix(entry.path(), ".flame") && !has_suffix(entry.path(), ".flam3")) continue;
    SCOPED_TRACE(entry.path());
    const FlameScene scene = scene_of(read_text_file(entry.path()), entry.path());
    EXPECT_THAT(scene.problems, testing::IsEmpty());
    const FlameScene again = scene_of(flames_to_xml(scene), "/elsewhere/copy.flame");
    ASSERT_EQ(again.library.size(), scene.library.size());
    EXPECT_EQ(again.file_text->gaps, scene.file_text->gaps);
    for (size_t i = 0; i < scene.library.size(); ++i) {
      expect_same(*again.library[i], *scene.library[i]);
      expect_same(saved_and_read(*scene.library[i]), *scene.library[i]);
    }
    for (const auto& [flame, text] : scene.file_text->originals)
      EXPECT_THAT(lost_attributes(text, flame_to_xml(*flame, *catalogue())), testing::IsEmpty());
    flames += scene.library.size();
  }
  EXPECT_GT(flames, 300);
}

}  // namespace
}  // namespace vf::test
