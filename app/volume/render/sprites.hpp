#pragma once

#include "compute/renderer.hpp"
#include "core/color.hpp"

namespace vf::raycast {

/// Pixels that are stretched over an area of the picture.
struct Sprite {
  Rect area;
  Image image;
  bool operator==(const Sprite&) const = default;
};

glm::u8vec4 to_bytes(Color color, float alpha = 1);

Sprite solid_sprite(Rect area, Color color, float alpha = 1);

/// Sprites as the resolve kernel takes them, sorted into square bins so that a pixel tests only a few.
class DeviceSprites {
 public:
  void set(const Context& context, std::vector<Sprite> sprites, Rect region);

  cl::Buffer records;
  cl::Buffer pixels;
  cl::Buffer bins;

 private:
  std::vector<Sprite> sprites_;
  std::optional<Rect> region_;
};

}  // namespace vf::raycast
