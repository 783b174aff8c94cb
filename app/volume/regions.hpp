#pragma once

#include "volume/clusters.hpp"
#include "volume/scene.hpp"

namespace vf {

/// The label that an atlas's value stands for; 0, the background, if it is no number.
int label_of(double value);

/// The name of the region at a point, from the first atlas that has one there; else empty.
std::string region_at(const VolumeScene& scene, glm::dvec3 world);

/// A heading and a row for each of a map's clusters, with tabs between the columns.
std::string clusters_as_text(const VolumeScene& scene, const VolumeHeader& map,
                             std::span<const Cluster> clusters);

}  // namespace vf
