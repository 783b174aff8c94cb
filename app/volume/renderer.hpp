#pragma once

#include "compute/renderer.hpp"
#include "volume/scene.hpp"

namespace vf {

std::unique_ptr<RendererOf<VolumeScene>> make_volume_renderer(Context& context);

}  // namespace vf
