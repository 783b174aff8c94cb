#pragma once

#include "bench/row.hpp"
#include "compute/context.hpp"
#include "core/image.hpp"
#include "volume/scene.hpp"

namespace vf {

/// From the mricron-data package.
inline constexpr const char* default_bench_volume = "/usr/share/mricron/templates/ch2better.nii.gz";

/// The volume from 400 mm away and 20° above, in a field of 28°, shaded, with one ray a pixel. The opacity of
/// half a voxel rises in a straight line from 0 at the value 40 to the given one at 130.
VolumeScene bench_volume_scene(Layer layer, double opacity);

/// In decibels, over red, green and blue. Equal pictures give 100.
double peak_signal_to_noise(const Image& a, const Image& b);

/// The opaque and the translucent scene: the median time of a frame over an orbit, and the worst fidelity to
/// the picture that takes every half-voxel step and shades each.
BenchRows volume_benchmark(Context& context, const fs::path& file, glm::ivec2 size);

/// What else a user waits for: each mode, slices, overlays, a moved transfer function, a clean traced
/// picture and the frames of a series.
BenchRows volume_modes_benchmark(Context& context, const fs::path& file, glm::ivec2 size);

}  // namespace vf
