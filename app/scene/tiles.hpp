#pragma once

#include "compute/renderer.hpp"
#include "scene/scene.hpp"

namespace vf {

/// The size of the largest even tiles that the device and a modest share of host memory can hold. They
/// are as wide as the picture where that can be, since a flame takes all its iterations for every tile.
glm::ivec2 plan_tiles(const Device& device, glm::ivec2 size, size_t renderer_bytes, size_t pixel_bytes);

struct Drawn {
  double samples = 0;
  double hits = 0;
  std::vector<std::string> notices;
};

/// Draws the finished picture tile by tile, and hands it over in bands from the top down. The picture is
/// an Image or a FloatImage. If memory runs out, it goes on with smaller tiles.
template <class Picture>
Drawn draw_bands(Context& context, RendererOf<Scene>& renderer, const Scene& scene, const View& view,
                 const std::function<void(Picture)>& take, const ProgressFn& progress);

/// Adds those that the list lacks.
void add_notices(std::vector<std::string>& list, const std::vector<std::string>& more);

}  // namespace vf
