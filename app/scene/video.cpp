#include "scene/video.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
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
      "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=black@0,"
      "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int "
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
  if (has_suffix(path, ".mp4"))
    return fmt::format("{} -c:v libx264 -crf 16 -pix_fmt yuv420p -movflags +faststart -f mp4", colour);
  return fmt::format("{} -c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1 -cpu-used 3 -pix_fmt {} -f webm", colour,
                     view.transparent ? "yuva420p" : "yuv420p");
}

std::vector<std::string> ffmpeg_arguments(const AtomicFile& file, const View& view, double fps,
                                          size_t frames) {
  const std::string command =
      fmt::format("ffmpeg -v error -y -f rawvideo -pix_fmt {} -s {}x{} -framerate {:f} -i pipe:0 {}",
                  view.transparent ? "rgba" : "rgb0", view.size.x, view.size.y, fps,
                  output_options(file.path(), view, frames));
  const std::vector<std::string_view> words = split(command);
  std::vector<std::string> arguments(words.begin(), words.end());
  arguments.push_back("file:" + file.temporary_path().string());  // So that no name is taken for a protocol.
  return arguments;
}

}  // namespace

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
    : file_(path),
      log_(memfd_create("ffmpeg", MFD_CLOEXEC)),
      ffmpeg_(
          find_ffmpeg(path), ffmpeg_arguments(file_, view, fps, frames),
          {{input_.theirs.get(), STDIN_FILENO}, {log_.get(), STDOUT_FILENO}, {log_.get(), STDERR_FILENO}}) {
  input_.theirs = Descriptor();
}

void VideoWriter::write(const Image& band) {
  const auto* bytes = reinterpret_cast<const char*>(band.pixels.data());
  if (!send_all(input_.ours.get(), {bytes, band.pixels.size() * sizeof(band.pixels[0])})) fail();
}

void VideoWriter::commit(const ProgressFn& progress) {
  shutdown(input_.ours.get(), SHUT_WR);
  while (!ffmpeg_.status()) {
    progress(1);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  // Some versions of ffmpeg report a full disk and still exit with 0.
  if (ffmpeg_.status() != 0 || lseek(log_.get(), 0, SEEK_END) > 0) fail();
  file_.commit();
}

void VideoWriter::fail() const {
  std::string said(1000, '\0');
  said.resize(std::max<ssize_t>(pread(log_.get(), said.data(), said.size(), 0), 0));
  throw FileError(file_.path(), "ffmpeg failed: {}", said.empty() ? "it ended without a word." : trim(said));
}

}  // namespace vf
