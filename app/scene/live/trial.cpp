#include "scene/live/trial.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "compute/cache.hpp"
#include "core/error.hpp"
#include "core/folders.hpp"
#include "core/text.hpp"

namespace vf {

double launch_limit(const Device& device) {
  const char* set = std::getenv("VOXFLAME_TRIAL_SECONDS");
  if (!set) return device.is_cpu ? 8 : 3;
  const std::optional<double> seconds = parse_number(set);
  if (!seconds || *seconds <= 0)
    throw Error("VOXFLAME_TRIAL_SECONDS takes a number above 0, not \"{}\".", set);
  return *seconds;
}

std::string edit_key(const ExpandedSource& source) { return fingerprint(source.name + '\n' + source.edited); }

TrialProcess::TrialProcess(const Device& device) : launch_seconds_(launch_limit(device)) {
  int sockets[2] = {-1, -1};
  int pipe[2] = {-1, -1};
  int error =
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) || pipe2(pipe, O_CLOEXEC) ? errno : 0;
  // Test programs lie beside the real one.
  const fs::path own = executable_path();
  std::string program =
      own.filename().string().ends_with("_tests") ? own.parent_path() / "voxflame" : "/proc/self/exe";
  std::string words[] = {"voxflame", "trial", "--device", std::to_string(device.index)};
  char* arguments[] = {words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pipe[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipe[1], STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, sockets[1], trial_socket);
  if (!error) error = posix_spawn(&child_, program.c_str(), &actions, nullptr, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(sockets[1]);
  close(pipe[1]);
  socket_ = sockets[0];
  output_pipe_ = pipe[0];
  if (!error) return;
  close(socket_);
  close(output_pipe_);
  throw Error("The process in which kernels are tried cannot be started: {}.", std::strerror(error));
}

TrialProcess::~TrialProcess() {
  if (child_ > 0) {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
  }
  close(socket_);
  close(output_pipe_);
}

void TrialProcess::read_output() {
  constexpr size_t kept = 2000;
  char bytes[4096];
  const ssize_t count = read(output_pipe_, bytes, sizeof bytes);
  if (count > 0) output_.append(bytes, count);
  if (output_.size() > kept) output_.erase(0, output_.size() - kept);
}

TrialOutcome TrialProcess::cause_of_death() {
  int status = 0;
  kill(child_, SIGKILL);
  waitpid(std::exchange(child_, 0), &status, 0);
  // Ctrl+C in a terminal reaches the child too.
  if (WIFSIGNALED(status) &&
      (WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGHUP))
    return {TrialOutcome::stopped, "The trial was interrupted."};
  if (pollfd output{output_pipe_, POLLIN, 0}; poll(&output, 1, 0) > 0) read_output();
  const std::string cause = WIFSIGNALED(status) ? lowercase(strsignal(WTERMSIG(status)))
                                                : fmt::format("exit status {}", WEXITSTATUS(status));
  return {TrialOutcome::crashed,
          std::string(
              trim(fmt::format("The kernel crashed in its trial ({}), so it is not run. Look for a read or "
                               "write outside a buffer.\n{}",
                               cause, output_)))};
}

TrialOutcome TrialProcess::run(const std::string& request, const std::function<bool()>& stop) {
  output_.clear();
  send_message(socket_, Say::scene, request);
  TrialOutcome outcome;
  Stopwatch silence;
  bool running = false;
  double building_seconds = 0;
  while (!stop()) {
    // A CPU's driver finishes compiling at the first launch, so a slow build earns more time.
    const double limit = running ? launch_seconds_ + 3 * building_seconds : trial_build_seconds;
    if (silence.seconds() > limit) {
      return {
          TrialOutcome::overran,
          running
              ? fmt::format(
                    "The kernel did not finish in {:.0f} s in its trial, so it is not run. Look for a loop "
                    "that never ends, or allow more time with VOXFLAME_TRIAL_SECONDS.",
                    limit)
              : fmt::format("The build did not finish in {:.0f} s.", limit)};
    }
    pollfd ends[] = {{socket_, POLLIN, 0}, {output_pipe_, POLLIN, 0}};
    poll(ends, 2, 50);
    if (ends[1].revents & POLLIN) read_output();
    if (ends[0].revents == 0) continue;
    std::optional<Said> said = receive_message(socket_);
    if (!said) return cause_of_death();
    if (said->kind == Say::passed) return outcome;
    if (said->kind == Say::refused) return {TrialOutcome::refused, said->text};
    if (said->kind == Say::failed) return {TrialOutcome::failed, said->text};
    if (said->kind == Say::faulted)
      return {
          TrialOutcome::crashed,
          "The kernel crashed in its trial, so it is not run. Look for a read or write outside a buffer. " +
              said->text};
    if (said->kind == Say::covered) outcome.keys.push_back(said->text);
    if (!running) building_seconds += silence.seconds();
    running = said->kind == Say::running;
    silence = {};
  }
  return {TrialOutcome::stopped, "The trial was stopped."};
}

}  // namespace vf
