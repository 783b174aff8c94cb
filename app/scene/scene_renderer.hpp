#pragma once

#include "compute/renderer.hpp"
#include "scene/scene.hpp"

namespace vf {

/// Draws a scene of any kind, and keeps what it has built from one scene to the next.
std::unique_ptr<RendererOf<Scene>> make_scene_renderer(Context& context);

}  // namespace vf
