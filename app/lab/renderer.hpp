#pragma once

#include "compute/renderer.hpp"
#include "lab/memory.hpp"

namespace vf {

enum class LabEffort {
  picture,
  /// Enough to meet a fault: every pass runs, but few of its frames and repeats, and only its edges if it is
  /// slow. The margins are searched after each pass. The picture is of no use.
  trial
};

/// Where the context has a journal, someone is watching: a program that fails leaves the last good one
/// running, and state outlives rebuilds and changes of values.
std::unique_ptr<RendererOf<LabScene>> make_lab_renderer(Context& context, VoxelLoader load_voxels,
                                                        LabEffort effort = LabEffort::picture);

}  // namespace vf
