#include "cli/progress_line.hpp"

#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>

#include "core/error.hpp"
#include "core/unfinished_files.hpp"

namespace vf {
namespace {

std::atomic<int> caught_signal = 0;  // A handler can reach nothing but a global.

void end_by_caught_signal(int /*alarm*/) {
  remove_unfinished_files();
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

void note_signal(int number) {
  constexpr unsigned patience_seconds = 1;
  if (caught_signal.exchange(number) != 0) return;
  std::signal(SIGALRM, end_by_caught_signal);  // A build or a long launch does not ask in time.
  alarm(patience_seconds);
}

/// One that is ignored, as under nohup, stays so.
void handle_stop_signals(void (*handler)(int)) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

}  // namespace

ProgressLine::ProgressLine() { handle_stop_signals(note_signal); }

ProgressLine::~ProgressLine() {
  if (shown_at_ > 0) std::fputs("\r\33[K", stderr);
  handle_stop_signals(SIG_DFL);
  if (caught_signal != 0) std::raise(caught_signal);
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
