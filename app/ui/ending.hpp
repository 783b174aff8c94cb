#pragma once

#include <atomic>
#include <thread>

#include "core/error.hpp"
#include "scene/live/watchdog.hpp"
#include "ui/window.hpp"

/// The ways in which the window's process ends without being asked to in the window.
namespace vf {

/// It ends the window as an error does, so that unsaved work is offered at the next start.
class Interrupted : public Error {
 public:
  explicit Interrupted(int number) : Error("Interrupted."), signal(number) {}
  int signal;
};

/// While it exists, SIGINT, SIGTERM and SIGHUP wake the window. A second one ends the process at once.
class StopSignals {
 public:
  explicit StopSignals(std::function<void()> wake);
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  /// The signal that has come, or 0.
  static int caught();

 private:
  std::jthread thread_;
};

/// Wakes the window when a kernel stalls, and lets the process end although one does.
class StallExit {
 public:
  explicit StallExit(std::function<void()> wake);
  /// The work is safe, and only threads are left to wait for: from now on a stall ends the process.
  void allow();

 private:
  [[noreturn]] static void leave();

  std::atomic<bool> allowed_ = false;
  StallListener listener_;
};

/// Replaces the process by a new Voxflame with these options, which frees a device from an endless kernel.
[[noreturn]] void restart_program(const WindowOptions& options);

/// What restart_program was given, if it started this process.
std::optional<Handover> take_handover();

/// Shows why Voxflame cannot start, until the user closes it. Without a display it does nothing.
void show_fatal_error(const std::string& message);

}  // namespace vf
