#pragma once

#include <memory>
#include <string>
#include <vector>

#include "volume/render/sprites.hpp"

struct stbtt_fontinfo;

namespace vf::raycast {

/// Turns lines of UTF-8 into sprites, with a halo that keeps them legible on any picture.
class Lettering {
 public:
  Lettering();
  ~Lettering();
  Lettering(const Lettering&) = delete;
  Lettering& operator=(const Lettering&) = delete;

  /// In pixels, for a line of this height.
  int width(std::string_view text, int height) const;

  /// The text, cut short with an ellipsis if it is wider than the room.
  std::string fitted(std::string_view text, int height, int room) const;

  /// The anchor is the point of the line's box that lies at the position: (0, 0) is its top left corner and
  /// (1, 1) its bottom right.
  Sprite line(std::string_view text, int height, Color color, glm::ivec2 position, glm::vec2 anchor) const;

 private:
  struct Glyph {
    int index = 0;
    float x = 0;
  };

  /// With one more at the end, where the next would start.
  std::vector<Glyph> lay_out(std::string_view text, float scale) const;
  BasicImage<float> coverage(std::string_view text, int height, int margin) const;

  std::string file_;
  std::unique_ptr<stbtt_fontinfo> font_;
};

}  // namespace vf::raycast
