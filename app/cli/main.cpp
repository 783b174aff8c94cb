#include <algorithm>
#include <csignal>
#include <cstdio>

#include "cli/command.hpp"
#include "cli/json_output.hpp"
#include "compute/errors.hpp"
#include "core/error.hpp"

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file sizes then fails the write, as a full disk does.
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  try {
    const int status = vf::run_command_line(arguments);
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
      throw vf::Error("The standard output cannot be written.");
    return status;
  } catch (const std::exception& error) {
    vf::report(vf::describe(error));
    // Bad usage may have ended the parsing before it came to --json.
    if (std::ranges::count(arguments, "--json") > 0) vf::print_json({{"error", vf::describe(error)}});
    return dynamic_cast<const vf::UsageError*>(&error) ? 2 : 1;
  }
}
