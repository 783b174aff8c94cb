#pragma once

#include "cli/json_output.hpp"
#include "volume/scene.hpp"

namespace vf {

/// The fields that `info` shows of a volume. The voxel is empty, or I, J, K and perhaps T and U.
JsonReport volume_report(const Volume& volume, const std::vector<int>& voxel);

/// The clusters of every statistical map in the scene, each map's strongest first.
JsonReport clusters_report(const VolumeScene& scene);

}  // namespace vf
