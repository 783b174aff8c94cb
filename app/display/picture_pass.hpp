#pragma once

#include "compute/renderer.hpp"
#include "display/texture.hpp"

namespace vf {

/// Draws the picture into the window, under the panels.
class PicturePass {
 public:
  PicturePass();
  ~PicturePass();
  PicturePass(const PicturePass&) = delete;
  PicturePass& operator=(const PicturePass&) = delete;

  /// Clears the window, and fits the picture, if there is one, inside the area. That is in pixels from the
  /// window's top left corner.
  void draw(const Texture* picture, Rect area, glm::ivec2 window, glm::vec4 backdrop, float square) const;

 private:
  unsigned program_ = 0;
  unsigned vertex_array_ = 0;
};

}  // namespace vf
