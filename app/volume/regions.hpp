#pragma once

#include "volume/scene.hpp"

namespace vf {

/// The label that an atlas's value stands for; 0, the background, if it is no number.
int label_of(double value);

/// The name of the region at a point, from the first atlas that has one there; else empty.
std::string region_at(const VolumeScene& scene, glm::dvec3 world);

}  // namespace vf
