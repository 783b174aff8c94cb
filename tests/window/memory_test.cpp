#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <fstream>

#include "window/harness.hpp"

namespace vf::test {
namespace {

/// Lets the process take only this much more memory, as if other programs held the rest.
void leave_memory(pid_t id, rlim_t mebibytes) {
  std::ifstream status(fmt::format("/proc/{}/status", id));
  for (std::string word; status >> word && word != "VmData:";) {
  }
  rlim_t kibibytes = 0;
  ASSERT_TRUE(status >> kibibytes);
  const rlimit limit{(kibibytes + (mebibytes << 10)) << 10, RLIM_INFINITY};
  ASSERT_EQ(prlimit(id, RLIMIT_DATA, &limit, nullptr), 0);
}

TEST(WindowMemory, WhenItRunsOutThePictureIsSmallerAndThenComesBack) {
  if (!test_device().is_cpu) GTEST_SKIP() << "Only a CPU device's memory can be limited from outside.";
  if (dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace"))
    GTEST_SKIP() << "A sanitizer ends the program when memory runs out.";
  const TempFolder home;
  // Each core has a histogram of its own.
  App app(home, {home.write("triangle.flame", quick_flame()), "--set", "sampling.supersample=2"},
          {"POCL_MAX_PTHREAD_COUNT=2"});
  const Image whole = app.picture();

  leave_memory(app.process().id(), 150);
  app.enter("sampling.supersample", "5");
  app.await("notice", "Memory ran out");
  EXPECT_GT(rms_difference(app.picture(), Image(whole.size)), 10);

  app.enter("sampling.supersample", "2");
  leave_memory(app.process().id(), 1 << 20);
  app.click("Try again");
  wait_until("the notice to go", [&] { return app.fact("notice").empty(); });
  EXPECT_LE(max_difference(app.picture(), whole), 1);
}

}  // namespace
}  // namespace vf::test
