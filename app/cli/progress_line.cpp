#include "cli/progress_line.hpp"

#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>

#include "core/error.hpp"

namespace vf {
namespace {

std::atomic<int> caught_signal = 0;  // A handler can reach nothing but a global.

void note_signal(int number) {
  constexpr unsigned patience_seconds = 3;
  if (caught_signal.exchange(number) == 0) alarm(patience_seconds);  // In case the work never asks.
}

}  // namespace

ProgressLine::ProgressLine() {
  for (const int number : {SIGINT, SIGTERM}) {
    if (std::signal(number, note_signal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

ProgressLine::~ProgressLine() {
  if (shown_at_ > 0) std::fputs("\r\33[K", stderr);
  if (caught_signal == 0) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

void ProgressLine::show(double fraction) {
  constexpr double interval = 0.25;
  if (caught_signal != 0) throw Cancelled();
  const auto left = clock_.seconds_left(fraction);
  if (!left || clock_.seconds() < shown_at_ + interval || !isatty(STDERR_FILENO)) return;
  shown_at_ = clock_.seconds();
  const long seconds = std::lround(*left);
  fmt::print(stderr, "\r\33[K{:3.0f}%, {}:{:02}:{:02} left", 100 * fraction, seconds / 3600,
             seconds / 60 % 60, seconds % 60);
}

}  // namespace vf
