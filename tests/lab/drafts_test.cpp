#include "lab/drafts.hpp"

#include <semaphore>

#include "compute/watcher.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

TEST(Drafts, ComeBackUntilSavedAndKeepTheFilesLineEnds) {
  const TempFolder folder;
  const fs::path file = folder.write("k.cl", "one\r\ntwo");
  {
    Drafts drafts;
    drafts.open(file).text += "\nthree\n";
    drafts.back_up();
  }
  Drafts drafts;
  EXPECT_EQ(drafts.files().at(file).text, "one\ntwo\nthree\n");
  drafts.save(file);
  EXPECT_EQ(read_file(file), "one\r\ntwo\r\nthree\r\n");
  EXPECT_FALSE(Drafts().files().contains(file));
}

TEST(Drafts, FollowOutsideSavesUnlessEdited) {
  const TempFolder folder;
  const fs::path file = folder.write("k.cl", "first");
  Drafts drafts;
  Draft& draft = drafts.open(file);
  folder.write("k.cl", "second");
  drafts.follow_files();
  EXPECT_EQ(draft.text, "second");
  draft.text = "mine";
  folder.write("k.cl", "third");
  drafts.follow_files();
  EXPECT_EQ(draft.text, "mine");
  EXPECT_TRUE(draft.conflicts);
}

TEST(Drafts, DoNotReplaceAFileThatTheyCouldNotShow) {
  const TempFolder folder;
  const std::string wide("a\0b\0", 4);
  const fs::path file = folder.write("k.cl", wide);
  Drafts drafts;
  drafts.open(file).text += "typed";
  EXPECT_THAT(error_of([&] { drafts.save(file); }), testing::HasSubstr("zero bytes"));
  EXPECT_EQ(read_file(file), wide);
}

TEST(SourceWatcher, SeesAMissingIncludeArriveInANewFolder) {
  const TempFolder folder;
  std::counting_semaphore<> changed(0);
  SourceWatcher watcher([&] { changed.release(); });
  watcher.watch(
      source_dependencies(expand_source({.files = {folder.write("k.cl", "#include \"new/late.h\"")}})));
  folder.write("unrelated.cl", "");
  EXPECT_FALSE(watcher.take_change());
  folder.write("new/late.h", "");
  EXPECT_TRUE(changed.try_acquire_for(std::chrono::seconds(30)));
  EXPECT_TRUE(watcher.take_change());
}

}  // namespace
}  // namespace vf::test
