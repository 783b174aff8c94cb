#pragma once

#include "compute/renderer.hpp"
#include "flame/genome.hpp"

namespace vf {

/// The histogram's cells: those of the region, with a margin as wide as the filters reach.
struct CellGrid {
  int supersample = 1;
  glm::ivec2 origin{0};  ///< Of the first cell, among the whole picture's.
  glm::ivec2 size{0};    ///< Origin and size are whole cells of the density pyramid's coarsest level.

  size_t cells() const { return static_cast<size_t>(size.x) * size.y; }
  bool operator==(const CellGrid&) const = default;
};

/// What one cell takes on the device, from the histogram to the filtered picture.
inline constexpr size_t bytes_per_cell = 64;

CellGrid plan_cells(const Sampling& sampling, int supersample, const Rect& region);

/// How many rows of cells are developed at a time, where each band also takes this many around it. It is
/// even.
int band_rows(const Device& device, const CellGrid& grid, int overlap);

/// The width in cells that density estimation gives to a radius in pixels.
inline double estimator_width(double radius, int supersample) { return radius * supersample + 1; }

/// How many halvings the density pyramid needs for this radius in pixels.
int pyramid_depth(double radius, int supersample);

/// As in flam3, a walker settles unseen and is replaced after a fixed number of steps. Flames that drift or
/// settle slowly look different with other numbers.
inline constexpr int settling_steps = 15;
inline constexpr int walker_lifetime = 10'000;

/// Who does the iterations. It depends on the whole picture and the device, and never on a tile or on time.
struct Crew {
  int groups = 1;
  int walkers = 1;      ///< In each group.
  double weight = 255;  ///< What an opaque hit adds to a cell's weight.

  double total() const { return static_cast<double>(groups) * walkers; }
  bool operator==(const Crew&) const = default;
};

/// The most walkers that a group can have.
int group_room(const Device& device);

/// What a group keeps between launches.
size_t group_bytes(const Device& device);

/// The iterations are shared among the moments of a motion blur.
Crew plan_crew(const Device& device, double iterations, size_t moments);

}  // namespace vf
