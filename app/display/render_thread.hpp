#pragma once

#include "compute/renderer.hpp"
#include "display/sharing_path.hpp"
#include "display/texture.hpp"
#include "scene/project.hpp"

struct GLFWwindow;

namespace vf {

using ContextSetup = std::function<void(Context&)>;

/// What the render thread last said about itself.
struct RenderReport {
  RenderStatus status;
  bool settled = false;    ///< The latest request is finished and on show, or has failed.
  bool preparing = false;  ///< A program is being built, or data uploaded.
  std::string error;       ///< Why the latest request failed. The last good picture stays on show.
  bool may_retry = false;  ///< The error is not the source's, and may pass, as when memory is short.
  int reduction = 1;  ///< By how much the picture's sides are divided, because memory ran out at full size.
  SharingState sharing;
  double samples_per_second = 0;
  double frame_seconds = 0;    ///< The work on the first picture after a change, builds aside.
  double latency_seconds = 0;  ///< From the last change's input to its first picture's swap.
  int pictures = 0;            ///< Handed over so far.
};

/// Owns the device and the renderer, and draws the latest scene into textures that the window shows.
/// Every member is for the UI thread.
class RenderThread {
 public:
  /// The hidden window's GL context shares its objects with the visible one's. `wake` is called, from the
  /// render thread, when there is something new to show.
  RenderThread(GLFWwindow* hidden, std::function<void()> wake);
  ~RenderThread();
  RenderThread(const RenderThread&) = delete;
  RenderThread& operator=(const RenderThread&) = delete;

  /// Starts afresh with a new context, and keeps the scene. The path is the best one to try.
  void use(const Device& device, SharingPath path, ContextSetup setup = {});

  /// Does nothing if both are as they last were. The clock runs from the input that led to the change.
  void show(const Scene& scene, const View& view, Stopwatch since_input = {});

  /// Sets the scene again although it has not changed, as when a kernel's source has.
  void refresh();

  /// While paused, the device rests and the last picture stays.
  void pause(bool paused);

  /// The newest picture, or null before the first. It stays as it is until the next call, and the GL
  /// commands that draw it must have been issued by then. Where the device has been answering a change within
  /// a few milliseconds, this waits that long, so that the picture is in the same frame as the change.
  const Texture* take_picture();

  /// The scene and view of that picture, which are not the latest while those build or after they have
  /// failed.
  Project pictured() const;

  /// Call it once that picture is on the screen.
  void picture_swapped();

  RenderReport report() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vf
