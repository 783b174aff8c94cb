#pragma once

#include "volume/render/pane_setup.hpp"

namespace vf::raycast {

/// The skip map, the resolve and the commonest kernels that draw panes.
ProgramRequest common_program(const Device& device);

bool is_common_kernel(const Device& device, const std::string& kernel);

/// For any other kernel, which is in the file of its name. On a GPU it holds only what the plan needs.
ProgramRequest pane_program(const Device& device, const PanePlan& plan, const DeviceLayers& layers);

}  // namespace vf::raycast
