#pragma once

#include <sys/types.h>

#include <optional>
#include <vector>

#include "core/descriptor.hpp"
#include "core/files.hpp"

namespace vf {

/// Two ends of a stream. Unlike with a pipe, sending to an end that has closed raises no SIGPIPE.
struct SocketPair {
  SocketPair();
  Descriptor ours;
  Descriptor theirs;
};

/// Returns false if the other end has gone.
bool send_all(int socket, std::string_view bytes);

/// Another program, started without a shell. It is killed with this object.
class ChildProcess {
 public:
  /// One of our descriptors, and the number that it has in the child.
  struct Stream {
    int ours;
    int theirs;
  };

  /// The arguments begin with the program's name.
  ChildProcess(const fs::path& program, std::vector<std::string> arguments,
               const std::vector<Stream>& streams);
  ~ChildProcess() { stop(); }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// As waitpid gives it; empty while the child runs.
  std::optional<int> status();
  /// Kills it unless it has ended, and returns its status.
  int stop();

 private:
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace vf
