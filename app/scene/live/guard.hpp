#pragma once

#include "scene/scene_renderer.hpp"

namespace vf {

/// As make_scene_renderer, for code that knows only flames: no edited code runs in this process until it has
/// run in another.
std::unique_ptr<RendererOf<FlameScene>> make_guarded_flame_renderer(Context& context);

}  // namespace vf
