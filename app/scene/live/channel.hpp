#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vf {

/// What the two ends of a trial say to each other.
enum class Say : char {
  scene = 'S',     ///< To the child: try this.
  building = 'B',  ///< The rest are from the child.
  running = 'R',
  covered = 'K',  ///< With a key that the trial stands for if it passes.
  refused = 'F',  ///< With the log of a BuildError.
  failed = 'E',   ///< With any other error's message.
  faulted = 'X',  ///< With the OpenCL error that a kernel's fault gave.
  passed = 'P'
};

struct Said {
  Say kind = Say::running;
  std::string text;
};

/// The child finds its end of the socket here.
inline constexpr int trial_socket = 3;

/// Does nothing if the other end has gone: that shows at the next receive.
void send_message(int socket, Say kind, std::string_view text = {});

/// Waits for a whole message. Empty if the other end has gone.
std::optional<Said> receive_message(int socket);

}  // namespace vf
