#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace vf {

/// RGBA pixels, top row first, encoded for display (sRGB), with alpha not multiplied in.
template <class Pixel>
struct BasicImage {
  glm::ivec2 size{0};
  std::vector<Pixel> pixels;

  BasicImage() = default;
  explicit BasicImage(glm::ivec2 extent) : size(extent), pixels(static_cast<size_t>(extent.x) * extent.y) {}

  Pixel& at(int x, int y) { return pixels[static_cast<size_t>(y) * size.x + x]; }
  const Pixel& at(int x, int y) const { return pixels[static_cast<size_t>(y) * size.x + x]; }
  bool operator==(const BasicImage&) const = default;
};

using Image = BasicImage<glm::u8vec4>;
using FloatImage = BasicImage<glm::vec4>;

}  // namespace vf
