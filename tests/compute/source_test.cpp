#include "compute/source.hpp"

#include <fmt/core.h>
#include <rapidcheck.h>

#include "compute/cache.hpp"
#include "compute/options.hpp"
#include "compute/tokens.hpp"
#include "core/text.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Of each line of the text that holds the word.
std::vector<SourcePlace> places_of(const ExpandedSource& source, std::string_view word) {
  std::vector<SourcePlace> places;
  int number = 0;
  for (const std::string_view line : lines(source.text)) {
    ++number;
    if (line.find(word) != std::string_view::npos) places.push_back(source.place(number));
  }
  return places;
}

using Places = std::vector<SourcePlace>;

TEST(Source, FindsIncludesBesideTheFileThenOnThePathThenBuiltIn) {
  const TempFolder folder;
  const fs::path near = folder.write("a/sub/near.h", "\n#include \"../same.h\"\nNEAR");
  const fs::path same = folder.write("a/same.h", "BESIDE\n");
  folder.write("my includes/same.h", "ON_THE_PATH\n");
  const fs::path far = folder.write("my includes/far.h", "\xEF\xBB\xBF\r\n\r\nFAR\r\n");
  const fs::path main = folder.write(
      "a/main.cl", "  #  include \"sub/near.h\" // why\n#include <far.h>\n#include \"random.cl\"\nMAIN\n");
  const ExpandedSource source =
      expand_source({.files = {main}, .options = "-I " + quote_option(far.parent_path().string())});
  EXPECT_EQ(places_of(source, "NEAR"), (Places{{near, 3}}));
  EXPECT_EQ(places_of(source, "BESIDE").at(0).file.lexically_normal(), same);
  EXPECT_EQ(places_of(source, "FAR"), (Places{{far, 3}}));
  EXPECT_EQ(places_of(source, "MAIN"), (Places{{main, 4}}));
  EXPECT_EQ(places_of(source, "uint hash(").at(0).file, shipped_kernel_folder() / "random.cl");
  EXPECT_THAT(source.text, Not(HasSubstr("ON_THE_PATH")));
  EXPECT_THAT(source.edited, AllOf(HasSubstr("NEAR"), Not(HasSubstr("hash"))));
}

TEST(Source, RepeatsOnlyFilesThatAllowIt) {
  const TempFolder folder;
  folder.write("template.h", "AGAIN\n");
  folder.write("once.h", "#pragma once\nONLY\n#include \"main.cl\"\n");
  const std::string includes = "#include \"template.h\"\n#include \"once.h\"\n#include \"random.cl\"\n";
  const ExpandedSource source = expand_source(
      {.files = {folder.write("main.cl", includes + includes + "/*\n#include \"template.h\"\n*/")}});
  EXPECT_EQ(places_of(source, "AGAIN").size(), 2U);
  EXPECT_EQ(places_of(source, "ONLY").size(), 1U);
  EXPECT_EQ(places_of(source, "uint hash(").size(), 1U);
}

TEST(Source, RefusesDeepAndExplodingIncludes) {
  const TempFolder folder;
  for (int i = 0; i < 40; ++i)
    folder.write(fmt::format("{}.h", i), fmt::format("#include \"{0}.h\"\n#include \"{0}.h\"\n", i + 1));
  EXPECT_THAT(error_of([&] { expand_source({.files = {folder / "0.h"}}); }),
              HasSubstr("31.h:1:1: error: includes go more than 32"));
  EXPECT_THAT(error_of([&] { expand_source({.files = {folder / "15.h"}}); }), HasSubstr("more than 4096"));
}

TEST(Source, FollowsLineDirectivesAndTellsTheUsersCode) {
  const ExpandedSource source =
      expand_source({.generated = "FIRST\n#line 7 \"random.cl\"\nOURS\n#line 20 "
                                  "\"/home/me/v.cl\"\nTHEIRS\n#line 1 \"generated\"\nLAST"});
  EXPECT_EQ(places_of(source, "FIRST"), (Places{{"generated", 1}}));
  EXPECT_EQ(places_of(source, "OURS"), (Places{{shipped_kernel_folder() / "random.cl", 7}}));
  EXPECT_EQ(places_of(source, "THEIRS"), (Places{{"/home/me/v.cl", 20}}));
  EXPECT_EQ(source.edited, "THEIRS\n");
}

TEST(Source, HasOneKeyInAnyFolder) {
  const auto key = [](const std::string& helper, const std::string& options, const std::string& driver) {
    const TempFolder folder;
    folder.write("helper.h", helper);
    const ExpandedSource source = expand_source(
        {.files = {folder.write("k.cl", "#include \"helper.h\"\n#include \"target.cl\"\n")},
         .generated = fmt::format("#line 3 \"{}\"\n", (shipped_kernel_folder() / "random.cl").string()),
         .options = options + " -I " + folder.path().string()});
    EXPECT_THAT(source.text + source.options, Not(HasSubstr(shipped_kernel_folder().string())));
    return program_key(source, {.driver = driver});
  };
  EXPECT_EQ(key("a", "", "1"), key("a", "", "1"));
  for (const std::string& other :
       {key("b", "", "1"), key("a", "-w", "1"), key("a", "-DX", "1"), key("a", "", "2")}) {
    EXPECT_NE(key("a", "", "1"), other);
  }
}

TEST(Source, TakesTheUsersCopyUntilItIsRestored) {
  const ProgramRequest request{.files = {"present.cl"}};
  const ExpandedSource shipped = expand_source(request);
  EXPECT_EQ(shipped.edited, "");
  const fs::path copy = save_kernel_file(shipped_kernel_folder() / "target.cl", "MINE\n");
  EXPECT_EQ(copy, user_kernel_folder() / "target.cl");
  EXPECT_TRUE(is_out_of_date(request, shipped));
  EXPECT_EQ(expand_source(request).edited, "MINE\n");
  EXPECT_EQ(read_file(restore_builtin("target.cl")), "MINE\n");
  EXPECT_FALSE(is_out_of_date(request, shipped));
}

TEST(Options, AreSplitAndChecked) {
  const BuildOptions options =
      parse_build_options(define_options("T=\"unsigned int\" -DON") + "-w -D V=(float2)(0,5)");
  EXPECT_EQ(options.defines,
            (std::map<std::string, std::string>{{"T", "unsigned int"}, {"ON", "1"}, {"V", "(float2)(0,5)"}}));
  EXPECT_EQ(options.for_driver, " -w");
  EXPECT_THAT(error_of([] { parse_build_options("-DG=0,5"); }), HasSubstr("decimal comma"));
  EXPECT_THAT(error_of([] { parse_build_options("-D 3=4"); }), HasSubstr("is not a define"));
  EXPECT_THAT(error_of([] { parse_build_options("-I"); }), HasSubstr("needs a value"));
}

TEST(Tokens, BlankingCommentsMovesNothing) {
  EXPECT_EQ(without_comments("a /* \"\n */ \"//\" // b\\\nc\nd"), "a     \n    \"//\"      \n \nd");
  EXPECT_TRUE(rc::check([] {
    const auto text = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("/*\"'\\\r\n a1.")));
    const std::string code = without_comments(text);
    RC_ASSERT(code.size() == text.size());
    RC_ASSERT(lines(code).size() == lines(text).size());
    RC_ASSERT(lines(expand_source({.generated = text}).text).size() == lines(text).size());
  }));
}

}  // namespace
}  // namespace vf::test
