#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <vector>

#include "core/files.hpp"

namespace vf::test {

/// A program that runs beside the test, and ends with this object at the latest.
class Child {
 public:
  /// Settings are "NAME=VALUE". Its output and its errors go to the log file.
  Child(std::vector<std::string> command, const fs::path& log, const std::vector<std::string>& settings = {});
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  pid_t id() const { return id_; }
  bool running();
  /// Its exit status, or 128 plus the signal.
  int wait();
  void stop(int signal);

 private:
  bool collect(int options);

  pid_t id_ = 0;
  std::optional<int> status_;
};

/// Sets DISPLAY to an Xvfb that lasts as long as the tests, or to VOXFLAME_TEST_DISPLAY if that is set.
void use_test_display();

/// Polls, and throws an Error that names what was awaited if a minute and a half passes first.
void wait_until(const std::string& what, const std::function<bool()>& done);

}  // namespace vf::test
