#include "core/files.hpp"

#include "core/text.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

TEST(AtomicFile, LeavesTheOldFileUntilCommitted) {
  const TempFolder folder;
  const fs::path path = folder.write("a.txt", "old");
  {
    AtomicFile file(path);
    file.write("new");
  }
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(AtomicFile, KeepsLinksAndPermissions) {
  const TempFolder folder;
  const fs::path path = folder.write("a.txt", "old");
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path, private_file);
  fs::create_symlink(path, folder / "link.txt");
  write_file(folder / "link.txt", "new");
  EXPECT_EQ(read_file(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), private_file);
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
  const TempFolder folder;
  using testing::ContainsRegex;
  EXPECT_THAT(error_of([&] { read_file(folder / "gone"); }), ContainsRegex("gone: .*No such file"));
  EXPECT_THAT(error_of([&] { read_file(folder.write("big", "1234"), 3); }), ContainsRegex("big: .*limit"));
  EXPECT_THAT(error_of([&] { write_file(folder / "no/a", ""); }), ContainsRegex("no/a: .*No such file"));
}

TEST(Files, TextIsTheSameInEveryEncoding) {
  using namespace std::string_view_literals;
  const TempFolder folder;
  for (const std::string_view bytes : {"oé"sv, "\xEF\xBB\xBFoé"sv, "o\xE9"sv, "\xFF\xFEo\0\xE9\0"sv,
                                       "\xFE\xFF\0o\0\xE9"sv, "\xFF\xFE\0\0o\0\0\0\xE9\0\0\0"sv}) {
    EXPECT_EQ(read_text_file(folder.write("a", bytes)), "oé");
  }
  for (const char* bytes : {"", "\xEF\xBB\xBF", "\xFF\xFE"})
    EXPECT_EQ(read_text_file(folder.write("a", bytes)), "");
}

TEST(Text, ANumberHasOneSignAtMost) {
  EXPECT_EQ(parse_number(" +1.5 "), 1.5);
  EXPECT_EQ(parse_number("+-1.5"), std::nullopt);
}

TEST(Text, LinesEndInAnyWay) { EXPECT_THAT(lines("a\r\n\nb\rc"), testing::ElementsAre("a", "", "b", "c")); }

TEST(Files, TextThatBreaksItsMarkIsRefused) {
  const TempFolder folder;
  EXPECT_THAT(error_of([&] { read_text_file(folder.write("a", "\xEF\xBB\xBF\xE9 ")); }),
              testing::HasSubstr("as text"));
}

}  // namespace
}  // namespace vf::test
