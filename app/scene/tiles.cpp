#include "scene/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace vf {
namespace {

int divide_up(int total, int part) { return (total + part - 1) / part; }

/// The length of equal parts that are no longer than the most.
int even_part(int total, double most) {
  return divide_up(total, divide_up(total, static_cast<int>(std::clamp<double>(most, 1, total))));
}

template <class Picture>
void read_tile(const Context& context, const Target& target, int left, Picture& band) {
  constexpr size_t pixel = sizeof(band.pixels[0]);
  const cl::array<size_t, 3> corner{0, 0, 0};
  const cl::array<size_t, 3> extent{pixel * target.size.x, static_cast<size_t>(target.size.y), 1};
  context.queue().enqueueReadBufferRect(cl::Buffer(target.buffer(), true), CL_TRUE, corner, corner, extent,
                                        extent[0], 0, pixel * band.size.x, 0, &band.at(left, 0));
}

}  // namespace

glm::ivec2 plan_tiles(const Device& device, glm::ivec2 size, size_t renderer_bytes, size_t pixel_bytes) {
  constexpr double host_bytes = 2.5 * (1 << 30);
  constexpr int margins = 2 * 48;  // A renderer also draws what its filters reach beyond the tile.
  constexpr int fewest_rows = 32;
  const auto device_bytes = static_cast<double>(renderer_bytes + pixel_bytes);
  const double band_bytes = 2.0 * pixel_bytes;  // One band is drawn while the one before is written.
  double pixels = std::min(0.6 * device.memory_bytes, 1.0 * device.max_allocation_bytes) / device_bytes;
  if (device.is_cpu || device.shares_host_memory)
    pixels = std::min(pixels, host_bytes / (device_bytes + band_bytes));
  const double band_rows = host_bytes / band_bytes / size.x;
  const double rows = pixels / (size.x + margins) - margins;
  if (rows >= std::min(fewest_rows, size.y)) return {size.x, even_part(size.y, std::min(rows, band_rows))};
  const double side = std::max<double>(std::sqrt(pixels) - margins, fewest_rows);
  return {even_part(size.x, side), even_part(size.y, std::min(side, band_rows / 4))};
}

void add_notices(std::vector<std::string>& list, const std::vector<std::string>& more) {
  for (const std::string& notice : more) {
    if (std::ranges::count(list, notice) == 0) list.push_back(notice);
  }
}

template <class Picture>
Drawn draw_bands(Context& context, RendererOf<Scene>& renderer, const Scene& scene, const View& view,
                 const std::function<void(Picture)>& take, const ProgressFn& progress) {
  constexpr double step_seconds = 0.2;
  constexpr bool deep = std::is_same_v<Picture, FloatImage>;
  const glm::ivec2 tile =
      plan_tiles(context.device(), view.size, renderer.bytes_per_pixel(scene), deep ? 16 : 4);
  const int tiles = divide_up(view.size.x, tile.x) * divide_up(view.size.y, tile.y);
  Target target = make_target(context, tile, deep ? PixelFormat::rgba_float : PixelFormat::rgba8);
  Drawn drawn;
  int done = 0;
  for (int top = 0; top < view.size.y; top += tile.y) {
    Picture band;
    for (int left = 0; left < view.size.x; left += tile.x, ++done) {
      target.size = glm::min(tile, view.size - glm::ivec2(left, top));
      View part = view;
      if (tiles > 1) part.tile = Rect{{left, top}, target.size};
      renderer.set(scene, part);
      RenderStatus status = renderer.status();
      for (; !status.finished; status = renderer.status()) {
        progress((done + status.fraction) / tiles);
        renderer.step(step_seconds);
      }
      renderer.resolve(target);
      context.queue().flush();
      if (left == 0) band = Picture({view.size.x, target.size.y});
      read_tile(context, target, left, band);
      drawn.samples += status.samples;
      drawn.hits += status.hits;
      add_notices(drawn.notices, renderer.status().notices);
    }
    take(std::move(band));
  }
  return drawn;
}

template Drawn draw_bands<Image>(Context&, RendererOf<Scene>&, const Scene&, const View&,
                                 const std::function<void(Image)>&, const ProgressFn&);
template Drawn draw_bands<FloatImage>(Context&, RendererOf<Scene>&, const Scene&, const View&,
                                      const std::function<void(FloatImage)>&, const ProgressFn&);

}  // namespace vf
