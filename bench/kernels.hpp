#pragma once

#include "bench/row.hpp"
#include "compute/context.hpp"

namespace vf {

/// From saving the first example to its new pixels in host memory, through the watcher, the trial and the
/// build, as the window does it. Every save is a program that no cache has seen.
BenchRows kernels_benchmark(const Device& device, glm::ivec2 size);

}  // namespace vf
