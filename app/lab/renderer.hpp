#pragma once

#include "compute/renderer.hpp"
#include "lab/scene.hpp"

namespace vf {

std::unique_ptr<RendererOf<LabScene>> make_lab_renderer(Context& context);

}  // namespace vf
