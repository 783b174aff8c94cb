#include "volume/render/sprites.hpp"

#include "volume/render/records.hpp"

namespace vf::raycast {

glm::u8vec4 to_bytes(Color color, float alpha) {
  return glm::clamp(glm::vec4(color, alpha), 0.0F, 1.0F) * 255.0F + 0.5F;
}

Sprite solid_sprite(Rect area, Color color, float alpha) {
  Sprite sprite{area, Image({1, 1})};
  sprite.image.at(0, 0) = to_bytes(color, alpha);
  return sprite;
}

void DeviceSprites::set(const Context& context, std::vector<Sprite> sprites, Rect region) {
  if (region_ == region && sprites == sprites_) return;
  region_.reset();
  constexpr int side = BIN_PIXELS;
  const glm::ivec2 bin_counts = (region.size + side - 1) / side;
  std::vector<std::vector<int>> lists(static_cast<size_t>(bin_counts.x) * bin_counts.y);
  std::vector<DeviceSprite> listed;
  std::vector<glm::u8vec4> pool;
  for (const Sprite& sprite : sprites) {
    const Rect seen = intersect(sprite.area, region);
    if (seen.size.x == 0 || seen.size.y == 0) continue;
    const glm::ivec2 first = (seen.origin - region.origin) / side;
    const glm::ivec2 last = (seen.origin + seen.size - 1 - region.origin) / side;
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) lists[y * bin_counts.x + x].push_back(listed.size());
    }
    listed.push_back(
        {to_area(sprite.area), static_cast<int>(pool.size()), sprite.image.size.x, sprite.image.size.y});
    pool.insert(pool.end(), sprite.image.pixels.begin(), sprite.image.pixels.end());
  }
  std::vector<int> table(lists.size() + 1, lists.size() + 1);
  for (size_t bin = 0; bin < lists.size(); ++bin) {
    table.insert(table.end(), lists[bin].begin(), lists[bin].end());
    table[bin + 1] = static_cast<int>(table.size());
  }
  context.refill(records, listed);
  context.refill(pixels, pool);
  context.refill(bins, table);
  sprites_ = std::move(sprites);
  region_ = region;
}

}  // namespace vf::raycast
