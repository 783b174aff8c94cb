#pragma once

#include "flame/handles.hpp"
#include "ui/flame/desk.hpp"

namespace vf {

/// The mouse on a flame's picture: the camera, and the handles of the affines.
class FlameCanvas {
 public:
  explicit FlameCanvas(FlameDesk& desk) : desk_(desk) {}

  void handle(const PictureArea& area);
  /// What the mouse would do where it is.
  const std::string& hint() const { return hint_; }

 private:
  struct Grip {
    XformPlace place;
    Handle handle = Handle::origin;
    Affine start;
    glm::dvec2 from{0};  ///< In the plane.
    bool moved = false;
  };

  std::optional<Grip> grip_at(glm::dvec2 pixel, double reach) const;
  void drag(const PictureArea& area);
  void move_camera(const PictureArea& area);
  void draw(const PictureArea& area, const std::optional<Grip>& lit) const;

  FlameDesk& desk_;
  Affine to_pixels_;  ///< Of the handles. It stays as it is during a drag.
  std::optional<Grip> grip_;
  bool framing_ = false;  ///< The camera has moved since the mouse came onto the picture.
  std::string hint_;
};

}  // namespace vf
