#include "compute/build.hpp"

#include "compute/library.hpp"
#include "compute/program.hpp"
#include "compute/self_test.hpp"
#include "core/folders.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

/// Builds and runs it in a new context, and returns its record.
BuildRecord run_answer(const ProgramRequest& request) {
  Device device = test_device();
  device.binaries_are_costly = false;
  Context context(device);
  context.journal = std::make_shared<BuildJournal>();
  Program program(context);
  program.update(request);
  const cl::Buffer out = context.zeroed_buffer(4);
  program.run("answer", {1, 1}, {1, 1}, out);
  context.finish();
  EXPECT_EQ(context.download<int>(out, 1)[0], 42);
  EXPECT_GT(context.journal->kernel_times().at("answer").seconds, 0);
  BuildRecord record = *context.journal->records().at(0);
  build_program(context, request);
  EXPECT_TRUE(context.journal->records().at(0)->cached);
  return record;
}

TEST(Build, IsCachedOnDiskAndADamagedEntryIsRebuilt) {
  // The comment keeps it out of the driver's own cache, which may forget the log.
  const ProgramRequest request{
      .name = "answer",
      .generated = "#warning mind this\nkernel void answer(global int* out) { *out = 42; } // " +
                   TempFolder().path().string()};
  const BuildRecord first = run_answer(request);
  EXPECT_FALSE(first.cached);
  EXPECT_THAT(to_text(first.log), HasSubstr("generated:1:2: warning: mind this"));
  const BuildRecord second = run_answer(request);
  EXPECT_TRUE(second.cached);
  EXPECT_EQ(second.log, first.log);
  const fs::path entry = cache_folder() / "programs" / program_key(*first.source, test_device());
  std::string bytes = read_file(entry);
  bytes[bytes.size() / 2] ^= 1;
  write_file(entry, bytes);
  EXPECT_FALSE(run_answer(request).cached);
  EXPECT_NE(read_file(entry), bytes);
}

TEST(Build, AKernelWithOtherArgumentsPointsToTheEditedFiles) {
  for (const char* source :
       {"kernel void answer() {}", "kernel void answer(global int* a, int b) {}", "kernel void other() {}"}) {
    EXPECT_THAT(error_of([&] { run_answer({.name = "answer", .generated = source}); }),
                HasSubstr("must be restored"));
  }
}

TEST(Build, TheDiskCacheDropsWhatWasUsedLongestAgo) {
  const TempFolder folder;
  const DiskCache cache{folder / "cache", 2500};
  const StoredProgram program{std::string(1000, '\0'), "log"};
  for (const char* key : {"old", "used"}) {
    cache.store(key, program);
    fs::last_write_time(cache.folder / key, fs::file_time_type::clock::now() - std::chrono::hours(key[0]));
  }
  EXPECT_EQ(cache.load("used"), program);
  cache.store("new", program);
  EXPECT_FALSE(cache.load("old"));
  EXPECT_TRUE(cache.load("used") && cache.load("new"));
  DiskCache{folder.write("file", "") / "cannot be"}.store("key", program);
}

TEST(Library, BuildsEachFileOnItsOwn) {
  const TempFolder folder;
  const fs::path helper = folder.write("helper.cl", "\n\nint twice(int x) { return 2 * x; }\n");
  const fs::path broken = folder.write("include/broken.h", "// Line 1.\nint f(void) { return nonsense; }\n");
  const fs::path first = folder.write("a.cl", R"(#if 0
#include "absent.h"
#include "random.cl"
#endif
#include "random.cl"
#include "helper.cl"
kernel void scale(global REAL* data, constant uchar4* table, local int* room, const uint n) { *data = hash(twice(N)); })");
  const fs::path bad = folder.write("b.cl", "#include \"broken.h\"\n");
  const fs::path repeat = folder.write("sub/C.CL", "\nkernel void scale(read_only image2d_t in) {}\n");
  const std::vector<fs::path> files = library_files(std::vector{folder.path(), first});
  ASSERT_EQ(files, (std::vector{first, bad, helper, repeat}));

  Context context(test_device());
  KernelLibrary library(context, "-DREAL=float2 -D N=3 -I" + (folder / "include").string());
  EXPECT_EQ(library.add({first}).kernels.at(0).signature(),
            "scale(global float2* data, constant uchar4* table, local int* room, uint n)");
  const LibraryEntry failed = library.add({bad});
  EXPECT_FALSE(failed.built);
  EXPECT_THAT(to_text(failed.log), HasSubstr(broken.string() + ":2:22: error: use of undeclared identifier"));
  folder.write("b.cl", "\n\n#include \"absent.h\"\n");
  EXPECT_THAT(to_text(library.add({bad}).log),
              HasSubstr(bad.string() + ":3:2: error: the included file \"absent.h\" was not found"));
  const LibraryEntry helpers = library.add({helper});
  EXPECT_TRUE(helpers.built && helpers.kernels.empty());
  const LibraryEntry together = library.add({helper, repeat});
  EXPECT_EQ(together.kernels.at(0).signature(), "scale(read_only image2d_t in)");
  EXPECT_THAT(to_text(together.log),
              HasSubstr(fmt::format("{}:2:1: warning: the kernel scale is also defined at {}:7",
                                    repeat.string(), first.string())));
}

TEST(SelfTest, PassesAndSkipsImagesWhereThereAreNone) {
  Device device = test_device();
  for (const SelfTestResult& result : self_test(device))
    EXPECT_EQ(result.verdict, Verdict::passed) << result.detail;
  device.has_images = false;
  EXPECT_EQ(self_test(device).at(1).verdict, Verdict::skipped);
}

}  // namespace
}  // namespace vf::test
