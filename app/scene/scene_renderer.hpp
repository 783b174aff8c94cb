#pragma once

#include "compute/renderer.hpp"
#include "scene/scene.hpp"

namespace vf {

/// Draws a scene of any kind, and keeps what it has built from one scene to the next. The user's own
/// and edited kernels are tried in a child process first. When the context's revision rises, set() reads
/// the kernel files again, and keeps the last good programs if the new ones fail.
std::unique_ptr<RendererOf<Scene>> make_scene_renderer(Context& context);

/// The same without trials or reloading: for the child itself.
std::unique_ptr<RendererOf<Scene>> make_unguarded_renderer(Context& context);

}  // namespace vf
