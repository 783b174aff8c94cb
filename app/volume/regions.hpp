#pragma once

#include "volume/clusters.hpp"
#include "volume/scene.hpp"

namespace vf {

/// The label that an atlas's value stands for; 0, the background, if it is no number.
int label_of(double value);

/// The name of the region at a point, from the first atlas that has one there; else empty.
std::string region_at(const VolumeScene& scene, glm::dvec3 world);

glm::dvec3 rounded_place(glm::dvec3 world, double steps_a_millimetre);

/// Such as "-39, -25, 58", with at least so many decimals, and more if the grid's voxels need them.
std::string place_text(glm::dvec3 world, const VolumeHeader& grid, int least_decimals);

/// A heading and a row for each of a map's clusters, with tabs between the columns.
std::string clusters_as_text(const VolumeScene& scene, const VolumeHeader& map,
                             std::span<const Cluster> clusters);

}  // namespace vf
