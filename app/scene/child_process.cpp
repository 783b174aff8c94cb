#include "scene/child_process.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "core/error.hpp"

namespace vf {

SocketPair::SocketPair() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    throw Error("Another program cannot be started: {}.", std::strerror(errno));
  ours = Descriptor(ends[0]);
  theirs = Descriptor(ends[1]);
}

bool send_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

ChildProcess::ChildProcess(const fs::path& program, std::vector<std::string> arguments,
                           const std::vector<Stream>& streams) {
  std::vector<char*> words(arguments.size() + 1);
  std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const Stream& stream : streams) posix_spawn_file_actions_adddup2(&actions, stream.ours, stream.theirs);
  const int error = posix_spawn(&id_, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Error("{} cannot be started: {}.", arguments.front(), std::strerror(error));
}

std::optional<int> ChildProcess::status() {
  if (int ended = 0; !status_ && waitpid(id_, &ended, WNOHANG) != 0) status_ = ended;
  return status_;
}

int ChildProcess::stop() {
  if (status_) return *status_;
  kill(id_, SIGKILL);
  int ended = 0;
  waitpid(id_, &ended, 0);
  return status_.emplace(ended);
}

}  // namespace vf
