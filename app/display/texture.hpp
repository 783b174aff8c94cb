#pragma once

#include "core/image.hpp"

namespace vf {

/// An 8-bit RGBA texture with its top row first. Make and destroy it on a thread that has a GL context.
class Texture {
 public:
  /// With undefined pixels. Neither side may be 0.
  explicit Texture(glm::ivec2 size);
  explicit Texture(const Image& image);
  ~Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  unsigned name() const { return name_; }
  glm::ivec2 size() const { return size_; }

  /// Replaces every pixel. While a pixel buffer is bound, the pointer is an offset into it.
  void write(const void* pixels) const;
  Image read() const;

 private:
  unsigned name_ = 0;
  glm::ivec2 size_;
};

}  // namespace vf
