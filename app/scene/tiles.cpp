#include "scene/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "compute/errors.hpp"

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

/// Draws the tile and those to its right. The progress is that of this band.
template <class Picture>
Picture draw_band(Context& context, RendererOf<Scene>& renderer, const Scene& scene, const View& view,
                  Rect tile, Drawn& drawn, const ProgressFn& progress) {
  constexpr double step_seconds = 0.2;
  Target target = make_target(
      context, tile.size, std::is_same_v<Picture, FloatImage> ? PixelFormat::rgba_float : PixelFormat::rgba8);
  Picture band;
  for (; tile.origin.x < view.size.x; tile.origin.x += tile.size.x) {
    target.size = tile.size = glm::min(tile.size, view.size - tile.origin);
    View part = view;
    if (tile.size != view.size) part.tile = tile;
    renderer.set(scene, part);
    RenderStatus status = renderer.status();
    for (; !status.finished; status = renderer.status()) {
      progress((tile.origin.x + status.fraction * tile.size.x) / view.size.x);
      renderer.step(step_seconds);
    }
    renderer.resolve(target);
    context.queue().flush();
    if (tile.origin.x == 0) band = Picture({view.size.x, tile.size.y});
    read_tile(context, target, tile.origin.x, band);
    drawn.samples += status.samples;
    drawn.hits += status.hits;
    add_notices(drawn.notices, renderer.status().notices);
  }
  return band;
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
  const size_t renderer_bytes = renderer.bytes_per_pixel(scene);
  constexpr size_t pixel_bytes = sizeof(Picture().pixels[0]);
  Device device = context.device();
  glm::ivec2 tile = plan_tiles(device, view.size, renderer_bytes, pixel_bytes);
  // A flame takes all its iterations for every tile, so an error is better than a swarm of them.
  const double fewest_pixels = 1.0 * tile.x * tile.y / 128;
  Drawn drawn;
  for (int top = 0; top < view.size.y;) {
    const int rows = std::min(tile.y, view.size.y - top);
    Picture band;
    try {
      band = draw_band<Picture>(context, renderer, scene, view, {{0, top}, {tile.x, rows}}, drawn,
                                [&](double fraction) { progress((top + fraction * rows) / view.size.y); });
    } catch (const std::exception& error) {
      if (!is_out_of_memory(error)) throw;
      // OpenCL cannot say how much memory other programs have taken, so running out is the only sign.
      device.memory_bytes = (renderer_bytes + pixel_bytes) * tile.x * tile.y * 3 / 4;
      const glm::ivec2 smaller = plan_tiles(device, view.size, renderer_bytes, pixel_bytes);
      if (smaller == tile || 1.0 * smaller.x * smaller.y < fewest_pixels) throw;
      tile = smaller;
      continue;
    }
    top += rows;
    take(std::move(band));
  }
  return drawn;
}

template Drawn draw_bands<Image>(Context&, RendererOf<Scene>&, const Scene&, const View&,
                                 const std::function<void(Image)>&, const ProgressFn&);
template Drawn draw_bands<FloatImage>(Context&, RendererOf<Scene>&, const Scene&, const View&,
                                      const std::function<void(FloatImage)>&, const ProgressFn&);

}  // namespace vf
