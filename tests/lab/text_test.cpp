#include <rapidcheck.h>

#include <algorithm>

#include "lab/text_history.hpp"
#include "lab/text_search.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

using testing::ElementsAre;

TEST(TextSearch, KnowsCaseAndWholeNames) {
  const std::string code = "r = R + r2 * p.r - bar_r;";
  EXPECT_THAT(find_matches(code, {"r"}), ElementsAre(0, 4, 8, 15, 21, 23));
  EXPECT_THAT(find_matches(code, {.words = ".r", .whole_words = true}), ElementsAre(14));
  EXPECT_THAT(find_matches("aaa", {"aa"}), ElementsAre(0));
  EXPECT_THAT(find_matches(code, {""}), ElementsAre());
  EXPECT_EQ(replace_matches(code, find_matches(code, {"r", true, true}), 1, "radius"),
            "radius = R + r2 * p.radius - bar_r;");
}

TEST(TextHistory, ARunOfTypingIsOneStep) {
  TextHistory history("xa");
  for (const std::string typed : {"a", "aa", "aab", "aa", "a"})
    history.note("x" + typed + "a", 1 + typed.size());
  EXPECT_EQ(history.undo(), 4U);
  EXPECT_EQ(history.text(), "xaaba");
  EXPECT_EQ(history.undo(), 1U);
  EXPECT_EQ(history.text(), "xa");
  EXPECT_EQ(history.undo(), std::nullopt);
}

TEST(TextHistory, UndoPassesThroughEarlierTextsToTheFirstAndRedoReturns) {
  EXPECT_TRUE(rc::check([] {
    const auto text = rc::gen::scale(0.05, rc::gen::container<std::string>(rc::gen::element('a', 'b', '\n')));
    const auto texts =
        *rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(rc::gen::resize(100, text)));
    TextHistory history(texts.front());
    for (const std::string& next : texts) history.note(next, *rc::gen::inRange(0, 8));
    while (history.undo()) RC_ASSERT(std::ranges::count(texts, history.text()) > 0);
    RC_ASSERT(history.text() == texts.front());
    while (history.redo()) continue;
    RC_ASSERT(history.text() == texts.back());
  }));
}

}  // namespace
}  // namespace vf::test
