#include "scene/live/trial.hpp"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "compute/cache.hpp"
#include "core/error.hpp"
#include "core/folders.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

/// The link outlives an upgrade that replaces the file. Test programs lie beside the real one.
fs::path trial_program() {
  const fs::path own = executable_path();
  return own.filename().string().ends_with("_tests") ? own.parent_path() / "voxflame" : "/proc/self/exe";
}

TrialOutcome crash_outcome(std::string_view cause, std::string_view output) {
  return {TrialOutcome::crashed,
          std::string(
              trim(fmt::format("The kernel crashed in its trial ({}), so it is not run. Look for a read or "
                               "write outside a buffer.\n{}",
                               cause, output)))};
}

TrialOutcome overrun_outcome(bool running, double seconds) {
  if (!running) return {TrialOutcome::overran, fmt::format("The build did not finish in {:.0f} s.", seconds)};
  return {TrialOutcome::overran,
          fmt::format(
              "The kernel did not finish in {:.0f} s in its trial, so it is not run. Look for a loop that "
              "never ends, or allow more time with VOXFLAME_TRIAL_SECONDS.",
              seconds)};
}

}  // namespace

double launch_limit(const Device& device) {
  const char* set = std::getenv("VOXFLAME_TRIAL_SECONDS");
  if (!set) return device.is_cpu ? 8 : 3;
  const std::optional<double> seconds = parse_number(set);
  if (!seconds || *seconds <= 0)
    throw Error("VOXFLAME_TRIAL_SECONDS takes a number above 0, not \"{}\".", set);
  return *seconds;
}

std::string edit_key(const ExpandedSource& source) { return fingerprint(source.name + '\n' + source.edited); }

TrialProcess::TrialProcess(const Device& device)
    : launch_seconds_(launch_limit(device)),
      child_(trial_program(), {"voxflame", "trial", "--device", std::to_string(device.index)},
             {{printed_.theirs.get(), STDOUT_FILENO},
              {printed_.theirs.get(), STDERR_FILENO},
              {messages_.theirs.get(), trial_socket}}) {
  messages_.theirs = Descriptor();
  printed_.theirs = Descriptor();
}

void TrialProcess::read_output() {
  constexpr size_t kept = 2000;
  char bytes[4096];
  const ssize_t count = read(printed_.ours.get(), bytes, sizeof bytes);
  if (count > 0) output_.append(bytes, count);
  if (output_.size() > kept) output_.erase(0, output_.size() - kept);
}

TrialOutcome TrialProcess::cause_of_death() {
  const int status = child_.stop();
  // Ctrl+C in a terminal reaches the child too.
  if (WIFSIGNALED(status) &&
      (WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGHUP))
    return {TrialOutcome::stopped, "The trial was interrupted."};
  if (pollfd output{printed_.ours.get(), POLLIN, 0}; poll(&output, 1, 0) > 0) read_output();
  const std::string cause = WIFSIGNALED(status) ? lowercase(strsignal(WTERMSIG(status)))
                                                : fmt::format("exit status {}", WEXITSTATUS(status));
  return crash_outcome(cause, output_);
}

TrialOutcome TrialProcess::run(const std::string& request, const std::function<bool()>& stop) {
  output_.clear();
  send_message(messages_.ours.get(), Say::scene, request);
  TrialOutcome outcome;
  Stopwatch silence;
  bool running = false;
  double building_seconds = 0;
  while (!stop()) {
    // A CPU's driver finishes compiling at the first launch, so a slow build earns more time.
    const double limit = running ? launch_seconds_ + 3 * building_seconds : trial_build_seconds;
    if (silence.seconds() > limit) return overrun_outcome(running, limit);
    pollfd ends[] = {{messages_.ours.get(), POLLIN, 0}, {printed_.ours.get(), POLLIN, 0}};
    poll(ends, 2, 50);
    if (ends[1].revents & POLLIN) read_output();
    if (ends[0].revents == 0) continue;
    std::optional<Said> said = receive_message(messages_.ours.get());
    if (!said) return cause_of_death();
    if (said->kind == Say::passed) return outcome;
    if (said->kind == Say::refused) return {TrialOutcome::refused, said->text};
    if (said->kind == Say::failed) return {TrialOutcome::failed, said->text};
    if (said->kind == Say::faulted) return crash_outcome("a fault on the device", said->text);
    if (said->kind == Say::covered) outcome.keys.push_back(said->text);
    if (!running) building_seconds += silence.seconds();
    running = said->kind == Say::running;
    silence = {};
  }
  return {TrialOutcome::stopped, "The trial was stopped."};
}

}  // namespace vf
