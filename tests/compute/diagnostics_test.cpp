#include "compute/diagnostics.hpp"

#include <rapidcheck.h>

#include "support/support.hpp"

namespace vf::test {
namespace {

std::string mapped_log(std::string_view log) {
  return to_text(parse_build_log(
      log, {.runs = {{1, {"/k/main.cl", 1}}, {30, {"/k/my dir/inc.cl", 1}}, {50, {"/k/main.cl", 31}}}}));
}

TEST(BuildLog, EveryVendorsFormIsMapped) {
  EXPECT_EQ(mapped_log("<kernel>:35:49: error: m: n"), "/k/my dir/inc.cl:6:49: error: m: n");
  EXPECT_EQ(mapped_log("error: /home/a b/.cache/pocl/tempfile_x.cl:41:35 <Spelling=/tmp/t.cl:2:9>: m"),
            "/k/my dir/inc.cl:12:35: error: m");
  EXPECT_EQ(mapped_log("warning: /tmp/tempfile_x.cl:3:1: m"), "/k/main.cl:3:1: warning: m");
  EXPECT_EQ(mapped_log("1:16:26: warning: m"), "/k/main.cl:16:26: warning: m");
  EXPECT_EQ(mapped_log("/tmp/comgr-1f/input/CompileSource:1663:24: warning: m"),
            "/k/main.cl:1644:24: warning: m");
  EXPECT_EQ(mapped_log("<program source>:56:10: error: m\r\n"), "/k/main.cl:37:10: error: m");
  EXPECT_EQ(mapped_log("C:\\Temp\\OCL1.cl:2:3: fatal error: m"), "/k/main.cl:2:3: error: m");
}

TEST(BuildLog, KeepsWhatHasNoPlaceOfOurs) {
  for (const char* line : {"cl_kernel.h:35:2: note: candidate function", "    x = a ? b:1:2: c;", "        ^",
                           "error: undefined symbol: f"}) {
    EXPECT_EQ(mapped_log(line), line);
  }
  EXPECT_EQ(parse_build_log("ptxas fatal   : Unresolved extern function 'f'", {}).at(0).severity,
            Severity::error);
}

TEST(BuildLog, ReadsBackWhatItWrites) {
  EXPECT_TRUE(rc::check([] {
    const auto pieces = *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
        ":", ": ", "12", "99999999999", "error", "note: ", "<kernel>", " <Spelling=", "\n", "x"));
    std::string log;
    for (const std::string& piece : pieces) log += piece;
    RC_ASSERT(mapped_log(log).empty() == (log.find_first_not_of('\n') == std::string::npos));
    const std::vector<Diagnostic> written{
        {Severity::warning, {"/a b/c.h", *rc::gen::inRange(1, 99999)}, 4, "x: y"}, {.message = "  ^"}};
    RC_ASSERT(parse_diagnostics(to_text(written)) == written);
  }));
}

}  // namespace
}  // namespace vf::test
