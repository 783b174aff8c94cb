#include "scene/live/watchdog.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <map>

#include "core/unfinished_files.hpp"

namespace vf {
namespace {

/// With nobody to ask, a kernel that is merely slow gets this many times a trial's limit.
constexpr double unattended_patience = 5;

/// A stall takes the device from the whole process, so there is one list for all its renderers.
struct StallBoard {
  std::mutex mutex;
  std::function<void()> listener;
  std::map<const Watchdog*, std::string> programs;
};

StallBoard& stall_board() {
  static StallBoard board;
  return board;
}

/// An empty name ends the stall. Returns whether anybody listens.
bool post_stall(const Watchdog* watchdog, const std::string& program) {
  StallBoard& board = stall_board();
  const std::scoped_lock lock(board.mutex);
  if (!board.listener) return false;
  if (program.empty()) {
    board.programs.erase(watchdog);
  } else {
    board.programs[watchdog] = program;
  }
  board.listener();
  return true;
}

[[noreturn]] void exit_for_stall(const std::string& program, double seconds) {
  remove_unfinished_files();
  fmt::print(stderr,
             "voxflame: {}: A kernel did not finish in {:.0f} s, though it had passed its trial. Look for a "
             "loop that never ends, or allow more time with VOXFLAME_TRIAL_SECONDS.\n",
             program, seconds);
  std::fflush(stdout);
  std::_Exit(1);
}

}  // namespace

Watchdog::Watchdog(std::string program, double launch_seconds)
    : program_(std::move(program)),
      launch_seconds_(launch_seconds),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void Watchdog::arm(double extra_seconds) {
  const std::scoped_lock lock(mutex_);
  armed_ = true;
  overdue_seconds_ = -extra_seconds;
  ++waits_;
  changed_.notify_one();
}

void Watchdog::disarm() {
  const std::scoped_lock lock(mutex_);
  armed_ = false;
  ++waits_;
  changed_.notify_one();
}

// It counts ticks and reads no clock, so that time for which the process was suspended is not held against
// it.
void Watchdog::watch(const std::stop_token& stop) {
  constexpr std::chrono::duration<double> tick(0.25);
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return armed_; }) && !stop.stop_requested()) {
    const auto has_returned = [&, wait = waits_] { return waits_ != wait || stop.stop_requested(); };
    while (!changed_.wait_for(lock, stop, tick, has_returned)) {
      overdue_seconds_ += tick.count();
      if (overdue_seconds_ < launch_seconds_) continue;
      if (post_stall(this, program_)) {
        changed_.wait(lock, stop, has_returned);
        post_stall(this, {});
      } else if (overdue_seconds_ >= unattended_patience * launch_seconds_) {
        exit_for_stall(program_, overdue_seconds_);
      }
    }
  }
}

StallListener::StallListener(std::function<void()> changed) {
  const std::scoped_lock lock(stall_board().mutex);
  stall_board().listener = std::move(changed);
}

StallListener::~StallListener() {
  const std::scoped_lock lock(stall_board().mutex);
  stall_board().listener = nullptr;
  stall_board().programs.clear();
}

std::string stalled_program() {
  StallBoard& board = stall_board();
  const std::scoped_lock lock(board.mutex);
  return board.programs.empty() ? std::string() : board.programs.begin()->second;
}

}  // namespace vf
