#pragma once

#include "ui/editor.hpp"

namespace vf {

/// The Kernels panel and live rebuilding, for every kind of scene.
std::unique_ptr<Editor> make_kernels_editor(Workspace& workspace);

/// The clock, mouse, inputs and palette of the user's own kernel.
std::unique_ptr<Editor> make_lab_editor(Workspace& workspace);

}  // namespace vf
