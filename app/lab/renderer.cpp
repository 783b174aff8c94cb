#include "lab/renderer.hpp"

#include "core/error.hpp"

namespace vf {

std::unique_ptr<RendererOf<LabScene>> make_lab_renderer(Context& /*context*/) {
  throw Error("Kernel files cannot be drawn yet.");
}

}  // namespace vf
