#include "window/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "core/text.hpp"
#include "support/support.hpp"

namespace vf::test {

Child::Child(std::vector<std::string> command, const fs::path& log,
             const std::vector<std::string>& settings) {
  command.insert(command.begin(), settings.begin(), settings.end());
  command.insert(command.begin(), "/usr/bin/env");
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  id_ = fork();
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // A test that crashes leaves nothing running.
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execv(arguments[0], arguments.data());
    _exit(127);
  }
  close(output);
  if (id_ < 0) throw Error("No process can be started.");
}

Child::~Child() { stop(SIGTERM); }

bool Child::collect(int options) {
  int status = 0;
  if (!status_ && waitpid(id_, &status, options) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

bool Child::running() { return !collect(WNOHANG); }

int Child::wait() {
  wait_until("a program to end", [this] { return !running(); });
  return *status_;
}

void Child::stop(int signal) {
  if (running()) kill(id_, signal);
  collect(0);
}

void use_test_display() {
  if (const char* given = std::getenv("VOXFLAME_TEST_DISPLAY")) {
    setenv("DISPLAY", given, 1);
    return;
  }
  static const TempFolder folder;
  static const Child server(
      {"sh", "-c", R"(exec Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$0")",
       folder / "display"},
      folder / "log");
  wait_until("Xvfb to start",
             [] { return fs::exists(folder / "display") && read_file(folder / "display").ends_with('\n'); });
  setenv("DISPLAY", fmt::format(":{}", trim(read_file(folder / "display"))).c_str(), 1);
}

void wait_until(const std::string& what, const std::function<bool()>& done) {
  for (const Stopwatch clock; !done();
       std::this_thread::sleep_for(std::chrono::milliseconds(clock.seconds() < 0.3 ? 5 : 40))) {
    if (clock.seconds() > 90) throw Error("Gave up waiting for {}.", what);
  }
}

}  // namespace vf::test
