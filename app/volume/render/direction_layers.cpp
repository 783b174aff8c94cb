#include "volume/render/direction_layers.hpp"

#include <algorithm>
#include <utility>

#include "volume/directions.hpp"

namespace vf::raycast {

VolumeScene DirectionLayers::as_colors(VolumeScene scene) {
  const std::vector<Made> before = std::exchange(made_, {});
  for (Layer& layer : scene.layers) {
    if (layer.kind != LayerKind::directions) continue;
    const Layer& underlay = scene.layers[0];
    const bool modulated = layer.modulate && underlay.kind == LayerKind::scalar;
    const Recipe recipe = modulated ? Recipe{layer.volume, underlay.volume, underlay.frame, underlay.window}
                                    : Recipe{layer.volume};
    const auto found = std::ranges::find(before, recipe, &Made::recipe);
    made_.push_back({recipe, found != before.end()
                                 ? found->colors
                                 : direction_colors(*layer.volume, modulated ? &underlay : nullptr)});
    // Slices show even dim colours, and the 3D view only the tracts.
    layer = {.volume = made_.back().colors,
             .kind = LayerKind::rgb,
             .visible = layer.visible,
             .opacity = layer.opacity,
             .window = {0, 255},
             .transfer = {.opacity = {{0.002, 0}, {0.3, 0.002}, {0.5, 0.7}}}};
  }
  return scene;
}

}  // namespace vf::raycast
