#include <csignal>
#include <cstdio>

#include "cli/command.hpp"
#include "compute/errors.hpp"
#include "core/error.hpp"

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file sizes then fails the write, as a full disk does.
  try {
    const int status = vf::run_command_line({argv + 1, argv + argc});
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
      throw vf::Error("The standard output cannot be written.");
    return status;
  } catch (const vf::UsageError& error) {
    vf::report(error.what());
    return 2;
  } catch (const std::exception& error) {
    vf::report(vf::describe(error));
    return 1;
  }
}
