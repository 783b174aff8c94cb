#include "volume/render/lettering.hpp"

#include <stb/stb_truetype.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

#include "core/error.hpp"
#include "core/folders.hpp"

namespace vf::raycast {
namespace {

constexpr size_t most_fitted_bytes = 400;

bool continues_letter(unsigned char byte) { return std::countl_one(byte) == 1; }

std::vector<int> code_points(std::string_view text) {
  std::vector<int> points;
  for (const unsigned char byte : text) {
    if (!continues_letter(byte) || points.empty()) {
      points.push_back(byte & (0x7f >> std::countl_one(byte)));
    } else {
      points.back() = (points.back() << 6 | (byte & 0x3f)) & 0x1fffff;
    }
  }
  return points;
}

/// A box blur along the rows, written as columns, so that two calls blur both ways.
BasicImage<float> blur_and_transpose(const BasicImage<float>& image, int radius) {
  BasicImage<float> result({image.size.y, image.size.x});
  for (int y = 0; y < image.size.y; ++y) {
    float sum = 0;
    for (int x = -radius; x < image.size.x; ++x) {
      if (x + radius < image.size.x) sum += image.at(x + radius, y);
      if (x > radius) sum -= image.at(x - radius - 1, y);
      if (x >= 0) result.at(y, x) = sum / (2 * radius + 1);
    }
  }
  return result;
}

}  // namespace

Lettering::Lettering() : font_(std::make_unique<stbtt_fontinfo>()) {
  const fs::path path = data_folder() / "system/Inter-SemiBold.otf";
  file_ = read_file(path);
  if (!stbtt_InitFont(font_.get(), reinterpret_cast<const unsigned char*>(file_.data()), 0)) {
    throw FileError(path, "This is not a font.");
  }
}

Lettering::~Lettering() = default;

std::vector<Lettering::Glyph> Lettering::lay_out(std::string_view text, float scale) const {
  std::vector<Glyph> glyphs(1);
  for (const int point : code_points(text)) {
    glyphs.back().index = stbtt_FindGlyphIndex(font_.get(), point);
    int advance = 0;
    stbtt_GetGlyphHMetrics(font_.get(), glyphs.back().index, &advance, nullptr);
    glyphs.push_back({0, glyphs.back().x + advance * scale});
  }
  return glyphs;
}

int Lettering::width(std::string_view text, int height) const {
  return std::ceil(lay_out(text, stbtt_ScaleForPixelHeight(font_.get(), height)).back().x);
}

std::string Lettering::fitted(std::string_view text, int height, int room) const {
  if (width(text, height) <= room) return std::string(text);
  std::string best;
  for (size_t end = 1; end < text.size(); ++end) {
    if (continues_letter(text[end])) continue;
    std::string shorter = std::string(text.substr(0, end)) + "…";
    if (width(shorter, height) > room || end > most_fitted_bytes) break;
    best = std::move(shorter);
  }
  return best;
}

BasicImage<float> Lettering::coverage(std::string_view text, int height, int margin) const {
  const float scale = stbtt_ScaleForPixelHeight(font_.get(), height);
  const int baseline = margin + static_cast<int>(std::lround(0.8 * height));
  BasicImage<float> ink(glm::ivec2(width(text, height), height) + 2 * margin);
  const std::vector<Glyph> glyphs = lay_out(text, scale);
  for (const Glyph& glyph : std::span(glyphs).first(glyphs.size() - 1)) {
    const float shift = glm::fract(glyph.x);
    glm::ivec2 low;
    glm::ivec2 high;
    stbtt_GetGlyphBitmapBoxSubpixel(font_.get(), glyph.index, scale, scale, shift, 0, &low.x, &low.y, &high.x,
                                    &high.y);
    BasicImage<unsigned char> shape(high - low);
    stbtt_MakeGlyphBitmapSubpixel(font_.get(), shape.pixels.data(), shape.size.x, shape.size.y, shape.size.x,
                                  scale, scale, shift, 0, glyph.index);
    const glm::ivec2 origin = low + glm::ivec2(margin + static_cast<int>(glyph.x), baseline);
    for (int y = std::max(0, -origin.y); y < std::min(shape.size.y, ink.size.y - origin.y); ++y) {
      for (int x = std::max(0, -origin.x); x < std::min(shape.size.x, ink.size.x - origin.x); ++x) {
        ink.at(origin.x + x, origin.y + y) += shape.at(x, y) / 255.0F;
      }
    }
  }
  return ink;
}

Sprite Lettering::line(std::string_view text, int height, Color color, glm::ivec2 position,
                       glm::vec2 anchor) const {
  const int radius = std::max(1, height / 10);
  const int margin = radius + 1;
  const BasicImage<float> ink = coverage(text, height, margin);
  const BasicImage<float> halo = blur_and_transpose(blur_and_transpose(ink, radius), radius);
  const Color halo_color(color.g > 0.5F ? 0 : 1);
  const glm::ivec2 origin = position - glm::ivec2(anchor * glm::vec2(ink.size - 2 * margin)) - margin;
  Sprite sprite{{origin, ink.size}, Image(ink.size)};
  for (size_t i = 0; i < ink.pixels.size(); ++i) {
    const float letter = std::min(ink.pixels[i], 1.0F);
    const float alpha = glm::mix(std::clamp(3 * halo.pixels[i], 0.0F, 0.8F), 1.0F, letter);
    sprite.image.pixels[i] = to_bytes(glm::mix(halo_color, color, letter / std::max(alpha, 1e-6F)), alpha);
  }
  return sprite;
}

}  // namespace vf::raycast
