#pragma once

#include "volume/volume.hpp"

namespace vf {

/// The finite values of one frame, as read_values gives them. Nothing here depends on the storage order.
struct Statistics {
  struct Level {
    double value = 0;
    size_t count = 0;
  };

  Range range{0, 0};  ///< Exact; 0 to 0 if no value is finite.
  size_t finite_count = 0;
  size_t nan_count = 0;
  bool whole_numbers = true;
  /// The values that occur, in rising order: exact for 8- and 16-bit voxels, else cut to 12 bits.
  std::vector<Level> levels;

  /// How many values lie in the range, its ends included.
  size_t count(Range within) const;
  /// The value below which this fraction of those in the range lie; the range's start if it has none.
  double percentile(double fraction, Range within) const;
  /// Counts in equal bins across the range.
  std::vector<double> histogram(Range across, int bins) const;
};

/// Volume::statistics remembers what this gives.
Statistics measure_frame(const Volume& volume, int frame);

struct SeriesRange {
  std::optional<Range> finite;
  size_t nan_count = 0;
};

/// Over every frame, and for colours over every channel. It waits for the whole series.
SeriesRange measure_series(const Volume& volume);

/// Calls the visitor with the values of one run of voxels after another, from index `first` to `end`.
void for_each_run(const Volume& volume, int frame, size_t first, size_t end,
                  const std::function<void(std::span<const double>)>& visitor);

}  // namespace vf
