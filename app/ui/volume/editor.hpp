#pragma once

#include "ui/editor.hpp"

namespace vf {

std::unique_ptr<Editor> make_volume_editor(Workspace& workspace);

}  // namespace vf
