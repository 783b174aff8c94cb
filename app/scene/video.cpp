#include "scene/video.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <span>
#include <thread>

#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

fs::path find_ffmpeg(const fs::path& video) {
  const char* folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders ? folders : "/usr/bin", ":")) {
    if (fs::path program = fs::path(folder) / "ffmpeg"; access(program.c_str(), X_OK) == 0) return program;
  }
  throw FileError(video,
                  "Video needs ffmpeg, which is not on PATH. Install it (on Debian: apt install ffmpeg), or "
                  "write numbered pictures, such as frame-{{frame}}.png.");
}

std::string output_options(const fs::path& path, const View& view, size_t frames) {
  if (has_suffix(path, ".gif")) {
    // One palette for the whole film does not flicker, but ffmpeg must hold every frame to find it.
    const bool fits = 4.0 * view.size.x * view.size.y * frames < 2e9;
    return fmt::format(
        "-filter_complex split[a][b];[a]palettegen=stats_mode={}[p];[b][p]paletteuse=new={:d} -f gif",
        fits ? "full" : "single", !fits);
  }
  // Colour at half resolution, which is all that players take, needs even sides.
  constexpr std::string_view colour =
      "-vf "
      "pad=ceil(iw/2)*2:ceil(ih/"
      "2)*2:color=black@0,scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int "
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
  if (has_suffix(path, ".mp4"))
    return fmt::format("{} -c:v libx264 -crf 16 -pix_fmt yuv420p -movflags +faststart -f mp4", colour);
  return fmt::format("{} -c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1 -cpu-used 3 -pix_fmt {} -f webm", colour,
                     view.transparent ? "yuva420p" : "yuv420p");
}

}  // namespace

/// The ffmpeg process. Its input is a socket, since writing to a pipe that has closed would raise SIGPIPE.
struct VideoWriter::Encoder {
  pid_t child = 0;
  int input = -1;
  int log = memfd_create("ffmpeg", MFD_CLOEXEC);

  /// Returns an error number, or 0.
  int start(std::vector<std::string> words) {
    std::array<int, 2> ends{};
    if (log < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return errno;
    input = ends[0];
    std::vector<char*> arguments(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_adddup2(&actions, log, stream);
    const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return error;
  }

  ~Encoder() {
    if (child > 0) {
      kill(child, SIGKILL);
      waitpid(child, nullptr, 0);
    }
    close(input);
    close(log);
  }
};

bool is_video(const fs::path& path) {
  return has_suffix(path, ".mp4") || has_suffix(path, ".webm") || has_suffix(path, ".gif");
}

void check_video(const fs::path& path, const View& view) {
  constexpr int longest_side = 16384;
  if (view.transparent && has_suffix(path, ".mp4"))
    throw FileError(path, "MP4 cannot be transparent; use .webm, .gif or numbered pictures.");
  if (std::max(view.size.x, view.size.y) > longest_side)
    throw FileError(path, "A video's sides can be {} pixels at most.", longest_side);
  find_ffmpeg(path);
}

VideoWriter::VideoWriter(const fs::path& path, const View& view, double fps, size_t frames)
    : file_(path), encoder_(std::make_unique<Encoder>()) {
  const std::string options = fmt::format(
      "-v error -y -f rawvideo -pix_fmt {} -s {}x{} -framerate {:f} -i pipe:0 {}",
      view.transparent ? "rgba" : "rgb0", view.size.x, view.size.y, fps, output_options(path, view, frames));
  std::vector<std::string> words{find_ffmpeg(path)};
  for (const std::string_view word : split(options)) words.emplace_back(word);
  words.push_back("file:" + file_.temporary_path().string());  // So that no name is taken for a protocol.
  if (const int error = encoder_->start(std::move(words)))
    throw FileError(path, "ffmpeg cannot be started: {}.", std::strerror(error));
}

VideoWriter::~VideoWriter() = default;

void VideoWriter::write(const Image& band) {
  for (auto rest = std::as_bytes(std::span(band.pixels)); !rest.empty();) {
    const ssize_t sent = send(encoder_->input, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) fail();
    if (sent > 0) rest = rest.subspan(sent);
  }
}

void VideoWriter::commit(const ProgressFn& progress) {
  shutdown(encoder_->input, SHUT_WR);
  int status = 0;
  while (waitpid(encoder_->child, &status, WNOHANG) == 0) {
    progress(1);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  encoder_->child = 0;
  // Some versions of ffmpeg report a full disk and still exit with 0.
  if (status != 0 || lseek(encoder_->log, 0, SEEK_END) > 0) fail();
  file_.commit();
}

void VideoWriter::fail() {
  std::string said(1000, '\0');
  said.resize(std::max<ssize_t>(pread(encoder_->log, said.data(), said.size(), 0), 0));
  throw FileError(file_.path(), "ffmpeg failed: {}", said.empty() ? "it ended without a word." : trim(said));
}

}  // namespace vf
