#pragma once

#include "bench/row.hpp"
#include "compute/context.hpp"
#include "flame/scene.hpp"

namespace vf {

/// Each flame's iteration rate at supersample 1 and 2, and their geometric means. An iteration is one step of
/// one point, in the frame or not; the steps in which new points settle take time but are not counted.
BenchRows flame_benchmark(Context& context, std::span<const FlameScene> flames, glm::ivec2 size);

/// What else a user waits for: a picture from the histogram, a tone change, and a new variation.
BenchRows flame_edits_benchmark(Context& context, FlameScene scene, glm::ivec2 size);

}  // namespace vf
