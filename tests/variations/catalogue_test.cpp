#include <rapidcheck.h>

#include "compute/kernel_files.hpp"
#include "flame/scene.hpp"
#include "flame/variation_check.hpp"
#include "variations/bench.hpp"

namespace vf::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string meaning_of(std::string_view attribute, Dialect dialect) {
  const auto name = built_in_variations().resolve(attribute, dialect);
  if (!name) return "nothing";
  return std::array{"pre ", "", "post "}.at(static_cast<size_t>(name->stage)) + name->type->name;
}

constexpr std::string_view twirl_source = R"(// A helper with the name of one of ours.
INLINE float sq(float v) { return v + 100; }

/// Twirls.
/// @param turns 2 0..4 whole: How often.
/// @derived twice = 2 * k.turns
VARIATION(twirl) { return xy(sq(x), k.twice * cube(y)); }
)";

/// Puts files in the user's folders, and takes them away again.
class UsersVariations : public testing::Test {
 protected:
  void TearDown() override {
    fs::remove_all(user_variation_folder());
    fs::remove_all(user_kernel_folder());
  }

  static std::string save(const fs::path& path, std::string_view text) {
    fs::create_directories(path.parent_path());
    write_file(path, text);
    return path.string();
  }

  static Walker apply_to_point(const VariationCatalogue& catalogue, std::string_view name) {
    return apply_xforms({xform_code(xform_of(*catalogue.find(name)), {}, catalogue)}, {{1, 2}},
                        Build::quickly)[0][0];
  }
};

}  // namespace

TEST(Catalogue, BuiltInFilesAreSoundAndExplained) {
  EXPECT_THAT(built_in_variations().problems(), IsEmpty());
  for (const VariationType& type : built_in_variations().types()) {
    EXPECT_THAT(type.help, testing::EndsWith(".")) << type.name;
    for (const VariationParam& param : type.params) {
      EXPECT_THAT(param.help, testing::EndsWith(".")) << type.name << ' ' << param.name;
      EXPECT_TRUE(param.initial >= param.range.min && param.initial <= param.range.max)
          << type.name << ' ' << param.name;
    }
  }
}

TEST(Catalogue, EveryVariationHasAnAttributeInEveryDialect) {
  const VariationCatalogue& catalogue = built_in_variations();
  for (const VariationType& type : catalogue.types()) {
    for (size_t i = 0; i < 3 * dialect_names.size(); ++i) {
      const VariationName name{&type, static_cast<Stage>(i % 3)};
      const auto dialect = static_cast<Dialect>(i / 3);
      ASSERT_TRUE(catalogue.resolve(catalogue.attribute(name, dialect), dialect) == name)
          << type.name << ' ' << i;
    }
  }
}

TEST(Catalogue, TheWriterDecidesWhatANameMeans) {
  EXPECT_EQ(meaning_of("sin", Dialect::flam3), "sin");
  EXPECT_EQ(meaning_of("post_sin", Dialect::fractorium), "post sin_chaotica");
  EXPECT_EQ(meaning_of("ex", Dialect::fractron), "ex_fractron");
  EXPECT_EQ(meaning_of("pre_blur", Dialect::flam3), "pre gaussian_blur");
  EXPECT_EQ(meaning_of("pre_blur", Dialect::fractorium), "pre blur");
  EXPECT_EQ(meaning_of("post_curl", Dialect::apophysis), "post curl_by_weight");
  EXPECT_EQ(meaning_of("pre_bwraps2", Dialect::apophysis), "pre bwraps");
  for (const std::string_view name :
       {"", "pre_", "pre_pre_blur", "post_pre_linear", "Linear", "julian_power"})
    EXPECT_EQ(meaning_of(name, Dialect::flam3), "nothing") << name;
}

TEST(Catalogue, FractoriumsVersionDecidesItsFormulas) {
  const auto names_in = [](std::string_view version) {
    const std::string xml = "<flame version='EMBER-WIN-" + std::string(version) +
                            "'><xform weight='1' sin='1' cross='1'/></flame>";
    const FlameScene scene = parse_flames(xml, "test.flame");
    EXPECT_THAT(flame_to_xml(scene.flame, *scene.variations), HasSubstr(R"( sin="1" cross="1")"));
    return scene.flame.xforms[0].variations[0].name + ' ' + scene.flame.xforms[0].variations[1].name;
  };
  EXPECT_EQ(names_in("1.0.0.9"), "sin cross");
  EXPECT_EQ(names_in("1.0.0.19"), "sin_chaotica cross");
  EXPECT_EQ(names_in("25.25.12.1"), "sin_chaotica cross_chaotica");
}

TEST(Catalogue, AValueThatWeLackIsUnsupported) {
  const FlameScene scene =
      parse_flames("<flame><xform weight='1' Truchet='1' Truchet_extended='1'/></flame>", "test.flame");
  EXPECT_THAT(unsupported(scene.flame, *scene.variations), ElementsAre("Truchet_extended=1"));
}

TEST(Catalogue, FaultsNameTheirLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\n/// @param a 1\nVARIATION(v) {}", ":2:1: error: write a parameter as"},
      {"/// @param a 0,5 0..1\nVARIATION(v) {}", ":1:1: error: '0,5' is not a number"},
      {"/// @param a 1 1..0\nVARIATION(v) {}", "is empty"},
      {"/// @param a;b 1 0..1\nVARIATION(v) {}", "'a;b' is not a name"},
      {"/// @param a 1 0..1\n/// @derived a = 1\nVARIATION(v) {}", ":2:1: error: 'a' is declared twice"},
      {"/// @alias a in gimp\nVARIATION(v) {}", "'gimp' is not a program"},
      {"/// @parm a 1 0..1\nVARIATION(v) {}", "'@parm' is not something"},
      {"\r\n\r\nVARIATION(v) {\r\n", ":3:1: error: what starts here never ends"},
      {"VARIATION(v) {}\n}", ":2:1: error: this '}' closes nothing"},
      {"VARIATION(v) {}\nVARIATION(v) {}", ":2:1: error: the variation 'v' is already defined at mine.cl:1"},
      {"VARIATION(pre_v) {}", "pre_ and post_ forms"},
      {"VARIATION(weight) {}", "another meaning"},
      {"#ifdef A\n#endif", "#ifdef may only stand inside"},
      {std::string(300000, ' '), "the file is over 256 KB"},
      {"VARIATION;", "is not a name"}};
  for (const auto& [text, message] : cases)
    EXPECT_THAT(VariationCatalogue({{"mine.cl", text, true}}).problems(), ElementsAre(HasSubstr(message)))
        << text;
}

TEST(Catalogue, AnyDamageToAFileIsSurvived) {
  EXPECT_TRUE(rc::check([] {
    std::string text(twirl_source);
    const size_t at = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size()));
    text.replace(at, *rc::gen::inRange<size_t>(0, 20),
                 *rc::gen::container<std::string>(rc::gen::elementOf(std::string("(){}#/*\"\\@|:\n x"))));
    const VariationCatalogue catalogue(
        {{"damaged.cl", text, true}, {"sound.cl", "VARIATION(sound) {}", true}});
    RC_ASSERT(catalogue.find("sound") != nullptr);
    for (const std::string& problem : catalogue.problems()) RC_ASSERT(problem.starts_with("damaged.cl:"));
  }));
}

TEST_F(UsersVariations, AppearBesideABadFileAndRender) {
  save(user_variation_folder() / "Twirl.CL", "\xEF\xBB\xBF" + std::string(twirl_source));
  const std::string bad = save(user_variation_folder() / "bad.cl", "\nVARIATION(bad) {");
  const FlameScene scene =
      parse_flames("<flame><xform weight='1' post_twirl='1' post_twirl_turns='3'/></flame>", "test.flame");
  EXPECT_THAT(scene.variations->problems(), ElementsAre(testing::StartsWith(bad + ":2:1: error: ")));
  EXPECT_THAT(unsupported(scene.flame, *scene.variations), IsEmpty());
  EXPECT_EQ(scene.flame.xforms[0].variations[0].values.at("turns"), 3);

  const Walker moved = apply_to_point(*scene.variations, "twirl");
  EXPECT_EQ(moved.x, 101);
  EXPECT_EQ(moved.y, 32);
}

TEST_F(UsersVariations, ACompilerErrorNamesTheirLine) {
  const std::string path =
      save(user_variation_folder() / "typo.cl", "\nVARIATION(typo) {\n  return xy(x, oops);\n}\n");
  EXPECT_THAT(error_of([] { apply_to_point(*load_variations(), "typo"); }),
              HasSubstr(path + ":3:16: error: "));
}

TEST(VariationCheck, HoldsOneFileAndItsFaults) {
  const TempFolder folder;
  const fs::path path =
      folder.write("mine.cl", std::string(twirl_source) + "VARIATION(linear) { return xy(x, y); }");
  const auto check = variation_check(path);
  ASSERT_TRUE(check);
  EXPECT_THAT(check->source,
              testing::AllOf(HasSubstr("twirl_variation"), testing::Not(HasSubstr("linear_variation"))));
  EXPECT_THAT(check->problems,
              ElementsAre(HasSubstr("mine.cl:8:1: error: the variation 'linear' is already defined")));
  EXPECT_THAT(variation_check(shipped_kernel_folder() / "flame/variations/linear.cl")->problems, IsEmpty());
  EXPECT_FALSE(variation_check(folder.write("plain.cl", "// No VARIATION here.\nkernel void k() {}")));
}

TEST_F(UsersVariations, TheirCopyOfOurFileCounts) {
  save(user_kernel_folder() / "flame/variations/linear.cl", "VARIATION(linear) { return xy(7 * x, y); }");
  EXPECT_EQ(apply_to_point(*load_variations(), "linear").x, 7);
}

}  // namespace vf::test
