#pragma once

#include "compute/renderer.hpp"
#include "core/progress.hpp"
#include "scene/child_process.hpp"

namespace vf {

/// Whether the name ends in .mp4, .webm or .gif.
bool is_video(const fs::path& path);

/// Throws a FileError if ffmpeg is absent or the format cannot hold such pictures.
void check_video(const fs::path& path, const View& view);

/// Feeds frames to ffmpeg. The file appears only in commit().
class VideoWriter {
 public:
  VideoWriter(const fs::path& path, const View& view, double fps, size_t frames);

  /// The next rows: a whole frame or a band of one.
  void write(const Image& band);
  /// Waits for ffmpeg, and reports a progress of 1 meanwhile so that the wait can be cancelled.
  void commit(const ProgressFn& progress);

 private:
  [[noreturn]] void fail() const;

  AtomicFile file_;
  SocketPair input_;
  Descriptor log_;  ///< What ffmpeg prints.
  ChildProcess ffmpeg_;
};

}  // namespace vf
