#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace vf {

/// Notices when a device does not come back from edited code. OpenCL cannot stop a kernel, so only the end of
/// the process frees the device. Unless there is a StallListener, the watchdog brings that about, with a
/// message and exit status 1.
class Watchdog {
 public:
  /// The seconds are what a launch may take in a trial.
  Watchdog(std::string program, double launch_seconds);

  /// A wait for the device begins, which may take this much longer than a launch.
  void arm(double extra_seconds = 0);
  void disarm();

 private:
  void watch(const std::stop_token& stop);

  std::string program_;
  double launch_seconds_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool armed_ = false;
  double overdue_seconds_ = 0;  ///< Since it was armed, less the extra time.
  int waits_ = 0;
  std::jthread thread_;
};

/// While it exists, a stalled kernel is its owner's to deal with. There is one at a time.
class StallListener {
 public:
  /// The function is called, on another thread, when a stall begins or ends.
  explicit StallListener(std::function<void()> changed);
  ~StallListener();
  StallListener(const StallListener&) = delete;
  StallListener& operator=(const StallListener&) = delete;
};

/// The name of a program whose kernel is overdue now. Empty if there is none, or no listener.
std::string stalled_program();

}  // namespace vf
