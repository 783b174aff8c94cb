#include "flame/render/plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

#include "flame/render/filters.hpp"

namespace vf {

int pyramid_depth(double radius, int supersample) {
  // These match kernels/flame/density.cl.
  constexpr double widest_variance = 1.25;
  constexpr double trip_variance = 1.5;
  const double width = estimator_width(radius, supersample);
  int depth = 0;
  for (double variance = width * width * 0.95 / 9; variance > widest_variance; ++depth) {
    variance = (variance - trip_variance) / 4;
  }
  return depth;
}

CellGrid plan_cells(const Sampling& sampling, int supersample, const Rect& region) {
  // The margin suits any usual radius, so that changing one does not restart the picture.
  constexpr double usual_estimator_radius = 11;
  constexpr int usual_filter_reach = 4;
  const double radius =
      std::max({sampling.estimator_radius, sampling.estimator_minimum, usual_estimator_radius});
  const int coarsest = 1 << pyramid_depth(radius, supersample);
  const int taps = static_cast<int>(filter_taps(sampling, supersample).size());
  const int margin = 5 * coarsest + supersample + std::max(taps / 2, usual_filter_reach * supersample);
  const glm::dvec2 first = glm::dvec2(region.origin * supersample - margin) / static_cast<double>(coarsest);
  const glm::dvec2 last =
      glm::dvec2((region.origin + region.size) * supersample + margin) / static_cast<double>(coarsest);
  const glm::ivec2 origin = glm::ivec2(glm::floor(first)) * coarsest;
  return {supersample, origin, glm::ivec2(glm::ceil(last)) * coarsest - origin};
}

int band_rows(const Device& device, const CellGrid& grid, int overlap) {
  // A CPU's band stays in its cache, and a GPU's is worth the launches. Neither takes a twentieth of the
  // memory.
  const size_t cells = std::min(size_t{device.is_cpu ? 1U : 16U} << 20, device.memory_bytes / 1024);
  return std::min(std::max(static_cast<int>(cells / grid.size.x), 4 * overlap) / 2 * 2, grid.size.y);
}

int group_room(const Device& device) {
  if (device.is_cpu) return 512;

  return static_cast<int>(
      std::min<size_t>(device.nvidia_capability >= 50 ? 512 : 256, device.max_work_group));
}

size_t group_bytes(const Device& device) { return size_t{28} * (group_room(device) + 8); }

Crew plan_crew(const Device& device, double iterations, size_t moments) {
  // The moments of a blur are short, and each has new walkers.
  const double wanted = iterations / (moments > 1 ? 1000.0 * moments : walker_lifetime);
  const int room = group_room(device);
  Crew crew;
  if (device.is_cpu) {
    constexpr int fewest_walkers = 64;  // With fewer, the vectors of a step stay half empty.
    crew.groups = static_cast<int>(std::clamp<double>(wanted / fewest_walkers, 1, device.compute_units));
    crew.walkers =
        std::bit_floor(static_cast<unsigned>(std::clamp<double>(wanted / crew.groups, fewest_walkers, room)));
  } else {
    // Whole groups for each compute unit, and no more than it runs at once, so that all finish together.
    constexpr double resident_walkers = 1024;
    const int units = device.compute_units;
    const int groups =
        static_cast<int>(std::clamp<double>(wanted / room, 1, units * resident_walkers / room));
    crew.groups = groups > units ? groups / units * units : groups;
    crew.walkers = room;
  }
  // A cell's sums have 48 bits. Past 10^12 iterations hits weigh less, so that even one cell holds them all.
  crew.weight = std::min(255.0, 0.9 * 0x1p48 / iterations);
  return crew;
}

}  // namespace vf
