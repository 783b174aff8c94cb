#pragma once

#include "volume/layer.hpp"

namespace vf {

/// Several volumes in one world, and how they are seen.
struct VolumeScene {
  std::vector<Layer> layers;  ///< The first is the underlay.
  bool operator==(const VolumeScene&) const = default;
};

/// With a camera that frames the first layer.
VolumeScene make_volume_scene(std::vector<Layer> layers);

ParamList parameters(VolumeScene& scene);

}  // namespace vf
