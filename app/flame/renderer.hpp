#pragma once

#include "compute/renderer.hpp"
#include "flame/scene.hpp"

namespace vf {

/// The flame's own frame is fitted inside the view.
std::unique_ptr<RendererOf<FlameScene>> make_flame_renderer(Context& context);

}  // namespace vf
