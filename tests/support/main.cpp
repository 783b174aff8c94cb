#include <cstdlib>

#include "core/folders.hpp"
#include "support/support.hpp"

int main(int argc, char** argv) {
  // Tests never see or change the user's own folders. Built kernels are kept in the build folder.
  const vf::test::TempFolder home;
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"}) {
    setenv(variable, (home / variable).c_str(), 1);
  }
  setenv("XDG_CACHE_HOME", (vf::executable_path().parent_path() / "test-cache").c_str(), 1);
  setenv("RC_PARAMS", "seed=1", 0);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
