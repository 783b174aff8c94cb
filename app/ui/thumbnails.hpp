#pragma once

#include "compute/device.hpp"
#include "display/texture.hpp"
#include "scene/scene.hpp"

namespace vf {

struct Thumbnail {
  const Texture* texture = nullptr;  ///< Null until it is drawn. Good for this frame.
  std::string error;                 ///< Why it could not be drawn.
};

/// Small pictures of scenes, drawn one at a time on a thread of their own.
class Thumbnails {
 public:
  explicit Thumbnails(std::function<void()> wake);
  ~Thumbnails();
  Thumbnails(const Thumbnails&) = delete;
  Thumbnails& operator=(const Thumbnails&) = delete;

  /// Call it in every frame for those in sight, and only those: they are drawn in the order of the calls.
  /// The key is any object that stands for the scene and never changes, such as a shared flame. `make` is
  /// called at once, on this thread, if the key is new. The size is in pixels.
  Thumbnail get(const std::shared_ptr<const void>& key, glm::ivec2 size, const std::function<Scene()>& make);

  /// For the window. Those that have failed are tried again on the new device.
  void use(const Device& device);
  /// While they yield, no new one is begun.
  void end_frame(bool yield);
  bool busy() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vf
