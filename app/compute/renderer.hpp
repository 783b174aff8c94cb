#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compute/target.hpp"

namespace vf {

struct Rect {
  glm::ivec2 origin{0};
  glm::ivec2 size{0};
  bool operator==(const Rect&) const = default;
};

/// How a scene is to be drawn, as opposed to what it holds.
struct View {
  glm::ivec2 size{0};        ///< Of the whole picture, in pixels.
  std::optional<Rect> tile;  ///< The part to draw, where that is not all of it. Tiles join without seams.
  /// Samples a pixel at which the picture is finished, where that is not the scene's own number.
  std::optional<double> quality;
  uint64_t seed = 0;
  bool transparent = false;
  bool dragging = false;  ///< The user is moving something: a slow device may draw coarsely for now.

  Rect region() const { return tile.value_or(Rect{{0, 0}, size}); }
  bool operator==(const View&) const = default;
};

/// How far a renderer has come since its picture last started afresh.
struct RenderStatus {
  bool finished = false;
  double fraction = 0;
  double samples = 0;  ///< Flame iterations, rays or paths.
  double hits = 0;     ///< Flame iterations that landed in the picture.
  double quality = 0;  ///< Samples a pixel.
  double seconds = 0;  ///< Spent in step().
  /// Sentences that the user must see with the picture, such as why it is empty or reduced.
  std::vector<std::string> notices;
};

/// Draws one kind of scene, and knows nothing of windows. The window, export, tests and benchmarks all
/// use it alike: set the scene, step until finished, and resolve whenever a picture is wanted.
class Renderer {
 public:
  virtual ~Renderer() = default;

  /// Works for about this long, and returns when the device is done, or all but done with a finished
  /// picture. How the work is cut into steps does not change the finished picture.
  virtual void step(double seconds) = 0;

  /// Queues the writing of the picture so far. The target has the size of the view's region. At least
  /// one step comes between set() and this, unless the picture is finished.
  virtual void resolve(const Target& target) = 0;

  virtual RenderStatus status() const = 0;
};

template <class Scene>
class RendererOf : public Renderer {
 public:
  /// Compares with what it had, and redoes only what the difference calls for: the tone map, the
  /// accumulation or the program. A build blocks, so this never runs on the UI thread.
  virtual void set(const Scene& scene, const View& view) = 0;

  /// Device memory that a region takes for each of its pixels, by which large pictures are tiled.
  virtual size_t bytes_per_pixel(const Scene& scene) const = 0;
};

}  // namespace vf
