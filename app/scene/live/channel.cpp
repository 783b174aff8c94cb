#include "scene/live/channel.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <cstring>

#include "scene/child_process.hpp"

namespace vf {
namespace {

bool receive_exactly(int socket, char* bytes, size_t count) {
  while (count > 0) {
    const ssize_t got = recv(socket, bytes, count, 0);
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) return false;
    bytes += got;
    count -= got;
  }
  return true;
}

}  // namespace

// A message is its kind, its length and its text.
void send_message(int socket, Say kind, std::string_view text) {
  const size_t length = text.size();
  std::string bytes(1 + sizeof length, static_cast<char>(kind));
  std::memcpy(&bytes[1], &length, sizeof length);
  bytes += text;
  send_all(socket, bytes);
}

std::optional<Said> receive_message(int socket) {
  size_t length = 0;
  char head[1 + sizeof length];
  if (!receive_exactly(socket, head, sizeof head)) return std::nullopt;
  std::memcpy(&length, &head[1], sizeof length);
  if (length > max_text_file_bytes) return std::nullopt;
  Said said{static_cast<Say>(head[0]), std::string(length, '\0')};
  if (!receive_exactly(socket, said.text.data(), length)) return std::nullopt;
  return said;
}

}  // namespace vf
