#pragma once

#include "volume/scene.hpp"

// A first picture that shows the data, or a reason why none can.

namespace vf {

/// Sets the layout, and whatever else a new scene's layers call for.
void choose_first_view(VolumeScene& scene);

/// Keeps the layers from `first_new` on from hiding a statistical map: an atlas becomes outlines, and the
/// slices that show them appear.
void make_room_for_maps(VolumeScene& scene, size_t first_new);

/// A sentence for each visible layer that is empty, lies elsewhere, may be mirrored or is no picture.
std::vector<std::string> layer_notices(const VolumeScene& scene);

}  // namespace vf
