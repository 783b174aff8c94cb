#include "palette/flame_palettes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/vector_int2_sized.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "core/error.hpp"
#include "core/image_file.hpp"
#include "core/text.hpp"
#include "palette/hsv.hpp"

namespace vf {
namespace {

glm::u8vec3 color_bytes(Color color) { return glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F); }

Image reduced_palette(const Image& image) {
  Image result(glm::min(image.size, max_palette_side));
  const auto edge = [&](glm::i64vec2 at) {
    return at * glm::i64vec2(image.size) / glm::i64vec2(result.size);
  };
  for (int y = 0; y < result.size.y; ++y) {
    for (int x = 0; x < result.size.x; ++x) {
      const glm::ivec2 from = edge({x, y});
      const glm::ivec2 to = edge({x + 1, y + 1});
      glm::dvec3 sum(0);
      for (int v = from.y; v < to.y; ++v) {
        for (int u = from.x; u < to.x; ++u) sum += glm::dvec3(image.at(u, v));
      }
      result.at(x, y) = {color_bytes(sum / (255.0 * (to.x - from.x) * (to.y - from.y))), 255};
    }
  }
  return result;
}

}  // namespace

std::string hex_bytes(std::string_view text, size_t most) {
  std::string digits;
  while (!text.empty() && digits.size() < 2 * most)
    digits += take_word(text).substr(0, 2 * most - digits.size());
  if (digits.size() % 2 != 0) throw Error("The palette's last colour is cut short.");
  std::string bytes(digits.size() / 2, 0);
  for (size_t i = 0; i < bytes.size(); ++i) {
    const char* first = &digits[2 * i];
    unsigned byte = 0;
    if (std::from_chars(first, first + 2, byte, 16).ptr != first + 2) {
      throw Error("The palette holds \"{}\", which is not hexadecimal.", std::string_view(first, 2));
    }
    bytes[i] = static_cast<char>(byte);
  }
  return bytes;
}

std::vector<Color> hex_colors(std::string_view text, int red, int bytes) {
  const size_t most = size_t{max_palette_entries} * bytes;
  const std::string data = hex_bytes(text, most + 1);
  if (data.size() > most) throw Error("The palette has more than {} colours.", max_palette_entries);
  if (data.size() % bytes != 0) throw Error("The palette's last colour is cut short.");
  std::vector<Color> colors;
  colors.reserve(data.size() / bytes);
  for (size_t at = red; at < data.size(); at += bytes) {
    colors.push_back(Color(glm::u8vec3(data[at], data[at + 1], data[at + 2])) / 255.0F);
  }
  return colors;
}

std::string to_hex(std::span<const Color> colors) {
  std::string text;
  for (const Color color : colors) {
    const glm::u8vec3 bytes = color_bytes(color);
    text += fmt::format("{:06X}", bytes.x << 16 | bytes.y << 8 | bytes.z);
  }
  return text;
}

std::shared_ptr<const Image> read_palette_image(const fs::path& path) {
  return std::make_shared<const Image>(reduced_palette(read_image(path)));
}

Gradient middle_row(const Image& image, std::string name) {
  std::vector<Color> colors(image.size.x);
  for (int x = 0; x < image.size.x; ++x) colors[x] = Color(image.at(x, image.size.y / 2)) / 255.0F;
  return even_gradient(std::move(name), colors);
}

std::shared_ptr<const Image> hue_wheel() {
  static const std::shared_ptr<const Image> wheel = [] {
    Image image({128, 128});
    for (int y = 0; y < image.size.y; ++y) {
      for (int x = 0; x < image.size.x; ++x) {
        const glm::vec2 at = glm::vec2(x, y) * 2.0F / glm::vec2(image.size - 1) - 1.0F;
        const float hue = std::atan2(-at.y, at.x) / (2 * std::numbers::pi_v<float>);
        image.at(x, y) = {color_bytes(from_hsv({hue, std::min(glm::length(at), 1.0F), 1})), 255};
      }
    }
    return std::make_shared<const Image>(std::move(image));
  }();
  return wheel;
}

}  // namespace vf
