#include "palette/color_file.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <fstream>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "core/error.hpp"
#include "palette/color_spaces.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

glm::ivec3 bytes_of(Color color) { return glm::ivec3(color * 255.0F + 0.5F); }

ColorPreset corpus_preset(const char* name) {
  return read_color_preset((corpus() / "colormaps" / name).string());
}

ColorPreset written_preset(const char* name, std::string_view text) {
  const TempFolder folder;
  return read_color_preset(folder.write(name, text).string());
}

void expect_label(const ColorPreset& table, int value, const char* name, glm::ivec3 color) {
  const LabelEntry& entry = table.labels.at(value);
  EXPECT_EQ(entry.name, name);
  EXPECT_EQ(bytes_of(entry.color.value_or(Color(-1))), color) << name;
  EXPECT_TRUE(entry.shown) << name;
}

TEST(ColorMaps, MatchTheirPublishedValues) {
  EXPECT_EQ(bytes_of(find_color_map("Viridis")->at(0)), glm::ivec3(68, 1, 84));
  EXPECT_EQ(bytes_of(find_color_map("viridis_r")->at(0)), glm::ivec3(253, 231, 37));
  // Moreland's table.
  const Gradient cool_warm = *find_color_map("cool-warm");
  EXPECT_EQ(bytes_of(cool_warm.at(0.5)), glm::ivec3(221));
  EXPECT_LT(glm::distance(cool_warm.at(0.25) * 255.0F, Color(141, 176, 254)), 1.5);
  EXPECT_LT(glm::distance(cool_warm.at(0.75) * 255.0F, Color(244, 154, 123)), 1.5);
}

TEST(ColorMaps, AreKnownByTheirStopsHoweverOftenReversed) {
  for (const Gradient& map : color_maps()) {
    EXPECT_EQ(color_map_name(map), map.name);
    EXPECT_EQ(color_map_name(reversed_color_map(map)), map.name + "_r");
    EXPECT_TRUE(reversed_color_map(reversed_color_map(map)) == map) << map.name;
  }
}

TEST(ColorSpaces, MixAsTheirDefinitionsSay) {
  // A lightness of 50 is 18.4% grey, which sRGB encodes as 119.
  EXPECT_EQ(bytes_of(blended_in(ColorSpace::lab, *find_color_map("gray")).at(0.5)), glm::ivec3(119));
  EXPECT_EQ(bytes_of(blended_in(ColorSpace::hsv, even_gradient("", {{0, 0, 1}, {1, 0, 0}})).at(0.5)),
            glm::ivec3(0, 255, 0));
}

TEST(ColorFiles, EveryOneInTheCorpusOpens) {
  SKIP_WITHOUT_CORPUS();
  for (const auto& entry : fs::recursive_directory_iterator(corpus() / "colormaps")) {
    if (!entry.is_regular_file() || has_suffix(entry, ".md")) continue;
    for (const ColorPreset& preset : read_color_file(entry)) {
      for (const Color color : preset.colors.sample(50)) {
        ASSERT_TRUE(glm::all(glm::lessThanEqual(glm::abs(color - 0.5F), Color(0.5001F)))) << preset.name;
      }
    }
  }
  EXPECT_EQ(read_color_file(corpus() / "colormaps/paraview/ColorMaps.json").size(), 191);
}

TEST(ColorFiles, GiveTheirColoursAndOpacities) {
  SKIP_WITHOUT_CORPUS();
  EXPECT_EQ(bytes_of(corpus_preset("mricron/blue_otto.lut").colors.at(51.0 / 255)), glm::ivec3(32, 0, 192));
  EXPECT_EQ(bytes_of(corpus_preset("fsleyes/red-yellow.cmap").colors.at(1)), glm::ivec3(255, 255, 0));
  EXPECT_EQ(bytes_of(corpus_preset("mricron/HOTIRON.lut").colors.at(0.25)).g, 0);
  for (const char* name : {"mricrogl/CT_Bones.clut", "niivue/ct_bones.json"}) {
    const ColorPreset bones = corpus_preset(name);
    EXPECT_EQ(bones.window, glm::dvec2(180, 600));
    EXPECT_EQ(bytes_of(bones.colors.at(128.0 / 255)), glm::ivec3(113, 109, 101));
    EXPECT_EQ(bones.opacity.back(), glm::dvec2(1, 160.0 / 255));
  }
  EXPECT_FALSE(corpus_preset("mricrogl/Viridis.clut").window);
  const ColorPreset property = corpus_preset("slicer/VolumeProperty.vp");
  EXPECT_EQ(property.window, glm::dvec2(-17, 235));
  EXPECT_EQ(property.opacity.at(2), glm::dvec2(120.0 / 252, 1));
  EXPECT_EQ(corpus_preset("slicer/presets.xml#ct-aaa").window, glm::dvec2(-3024, 3071));
  EXPECT_THAT(error_of([] { corpus_preset("slicer/presets.xml"); }), HasSubstr("presets.xml#CT-AAA"));
  EXPECT_THAT(error_of([] { corpus_preset("slicer/presets.xml#CT-Lungs"); }), HasSubstr("\"CT-Lung\""));
}

TEST(ColorFiles, GiveTheirLabels) {
  SKIP_WITHOUT_CORPUS();
  expect_label(corpus_preset("freesurfer/FreeSurferColorLUT.txt"), 3, "Left-Cerebral-Cortex", {205, 62, 78});
  expect_label(corpus_preset("slicer/GenericAnatomyColors.txt"), 2, "bone", {241, 214, 145});
  expect_label(corpus_preset("itksnap/MRIcrop-seg.label"), 4, "hippo-R", {255, 255, 0});
  expect_label(corpus_preset("fsleyes/harvard-oxford-subcortical.lut"), 4, "Left Thalamus", {120, 18, 134});
  expect_label(corpus_preset("niivue/inia19-NeuroMaps.json"), 1606, "r_trapezoid_nuclei", {47, 157, 216});
  EXPECT_EQ(corpus_preset("mricron/aal.nii.txt").labels.at(2).name, "Precentral_R");
}

TEST(ColorFiles, AreReadAsPeopleSaveThem) {
  expect_label(written_preset(
                   "A.TXT", "\xEF\xBB\xBFMy atlas\r\n\r\nindex,name,r,g,b\r\n7,Area 4a,10,20,30\r\n,,,,\r\n"),
               7, "Area 4a", {10, 20, 30});
  expect_label(written_preset("a.txt", "7 Area 4 10 20 30 0\n"), 7, "Area 4", {10, 20, 30});
  expect_label(written_preset("dseg.tsv", "index\tabbr\tname\tcolor\n3\t\tGrey matter\t#ff8000\n"), 3,
               "Grey matter", {255, 128, 0});
  expect_label(written_preset("dseg.tsv", "index\tcolor\n3\t#ff8000\n"), 3, "", {255, 128, 0});
  expect_label(written_preset("a.lut", "17 1 0.2 0 Area 17\n"), 17, "Area 17", {255, 51, 0});
  EXPECT_EQ(written_preset("a.txt", "1 Area 1\n2 Area 2\n").labels.at(2).name, "Area 2");
  EXPECT_FALSE(written_preset("a.label", "1 9 9 9 1 0 1 \"Hidden\"\n").labels.at(1).shown);
  EXPECT_EQ(bytes_of(written_preset("a.cmap", "0;0;0\r255;128;0\r").colors.at(1)), glm::ivec3(255, 128, 0));
}

TEST(ColorFiles, KeepTheNumbersInNames) {
  const ColorPreset table =
      written_preset("a.txt", "1 Area 07 255 0 0\n2 Insula 0 255 0\n3 4 th lobule 0 0 9\n");
  expect_label(table, 1, "Area 07", {255, 0, 0});
  expect_label(table, 3, "4 th lobule", {0, 0, 9});
  expect_label(written_preset("a.txt", "1 Insula 1 0.2 0\n"), 1, "Insula", {255, 51, 0});
  EXPECT_EQ(written_preset("a.txt", "1 17 Networks\n").labels.at(1).name, "17 Networks");
}

TEST(ColorFiles, NumberAnAtlasOfFslAsItsImageDoes) {
  const auto labels = [](const std::string& type, const std::string& label) {
    return written_preset("a.xml", "<?xml version='1.0' encoding='ISO-8859-1'?><atlas><header><type>" + type +
                                       "</type></header><data>" + label + "</data></atlas>")
        .labels;
  };
  EXPECT_EQ(labels("Probabalistic", "<label index='0' x='48'>Frontal Pole</label>").at(1).name,
            "Frontal Pole");
  EXPECT_EQ(labels("Label",
                   "<label index='3'>Pr\xE9"
                   "cun\xE9us</label>")
                .at(3)
                .name,
            "Précunéus");
  EXPECT_EQ(labels("Label", "<label><index>2001</index><name>Precentral_L</name></label>").at(2001).name,
            "Precentral_L");
}

TEST(ColorFiles, HeadedTablesAreReadByTheirHeadings) {
  for (const char* text :
       {"My atlas\n\nIndex;Name;Color\n;;\n3;Area 17, left;#ff3300\n",
        "color\tname\tindex\nhex\ttext\tnumber\n#ff3300\tArea 17, left\t3\n",
        "\"index\",\"name\",\"r\",\"g\",\"b\",\"note\"\n\"3\",\"Area 17, left\",255,51,0,\"a \"\"b\"\"\"\n",
        "name\tid\tred\tgreen\tblue\nArea 17, left\t3\t1\t0.2\t0\n"}) {
    expect_label(written_preset("a.csv", text), 3, "Area 17, left", {255, 51, 0});
  }
}

TEST(ColorFiles, NameTheFileAndTheCause) {
  const auto error = [](const char* name, std::string_view text) {
    return error_of([&] { written_preset(name, text); });
  };
  EXPECT_THAT(error("a.cmap", "0 0 0\n1 1\n"), HasSubstr("a.cmap: Line 2"));
  EXPECT_THAT(error("a.cmap", "0,5 0,25 1,0\n"), HasSubstr("point"));
  EXPECT_THAT(error("a.lut", "1 0,5 0,25 1,0 Name\n"), HasSubstr("point"));
  EXPECT_THAT(error("a.lut", "l 1 0 0 One\n2 0 1 0 Two\n"), HasSubstr("Line 1"));
  EXPECT_THAT(error("a.csv", "index,name,r,g,b\n1,One,#DIV/0!,0,0\n"), HasSubstr("Line 2: \"#DIV/0!\""));
  EXPECT_THAT(error("a.txt", "1 One 9 9 9\n2 Two NaN 9 9\n3 Three 9 9 9\n"), HasSubstr("Line 2"));
  EXPECT_THAT(error("a.lut", ""), HasSubstr("holds no colour map"));
  EXPECT_THAT(error("a.json", R"({"R": [0, 1], "G": [0], "B": [0, 1]})"), HasSubstr("differ in length"));
  EXPECT_THAT(error("a.json", std::string(100000, '[')), HasSubstr("nested"));
  EXPECT_THAT(error("a.txt", std::string(200'001, '\r')), HasSubstr("more lines than the limit"));
  EXPECT_THAT(error("a.csv", "\n" + std::string(65'537, ',')), HasSubstr("Line 2 is longer than the limit"));
  std::string maps = "[{}";
  for (int i = 0; i < 4096; ++i) maps += ",{}";
  EXPECT_THAT(error("a.json", maps + "]"), HasSubstr("more maps than the limit"));
  EXPECT_THAT(error("a.clut", "numnodes=2000000000\n"), HasSubstr("lacks nodeintensity0"));
}

TEST(ColorFiles, GiveOrderedStopsOrAnErrorWhateverTheText) {
  const TempFolder folder;
  const std::vector<std::string> words{"0", "1", "4",  "255", "0.5", "-1", "1e300", "S",
                                       "x", "#", "\"", "\t",  "\n",  "\n", ",",     "index\tname"};
  EXPECT_TRUE(rc::check([&] {
    const fs::path path = folder / *rc::gen::element<std::string>("a.lut", "a.vp", "a.clut", "a.json");
    std::string text;
    for (const std::string& word : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(words)))
      text += word + " ";
    std::ofstream(path) << text;
    try {
      RC_ASSERT(std::ranges::is_sorted(read_color_file(path).at(0).colors.stops, {}, &Stop::position));
    } catch (const FileError&) {
      RC_SUCCEED("It was refused by name.");
    }
  }));
}

}  // namespace
}  // namespace vf::test
