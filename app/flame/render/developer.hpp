#pragma once

#include "flame/render/accumulator.hpp"
#include "flame/render/spatial_filter.hpp"

namespace vf {

/// Turns a histogram into the picture: log density, density estimation, the spatial filter and the tone map.
class Developer {
 public:
  explicit Developer(Context& context) : context_(context), program_(context) {}

  void build();

  /// The histogram has changed, so nothing made from it can be used again.
  void forget() { filtered_from_.reset(); }

  /// Only the tone map runs again if nothing else has changed.
  void develop(const FlameHistogram& histogram, const Flame& flame, const View& view, const Target& target);

 private:
  /// One level of the density pyramid.
  struct Level {
    cl::Buffer light, variance, spread;
  };
  struct FilterInputs {
    Sampling sampling;
    double exposure;
    double glow;
    Rect region;
    bool operator==(const FilterInputs&) const = default;
  };

  void filter(const FlameHistogram& histogram, const FilterInputs& inputs);
  void reserve_levels(const CellGrid& grid, int finest_rows, int depth);
  /// Reads these rows into the finest level, filters what stays there, and moves the rest down.
  void filter_band(const FlameHistogram& histogram, const FilterInputs& inputs, Rows band, Rows held);
  void choose_widths(glm::ivec2 size, const Sampling& sampling, int supersample);
  void spread_level(int level, glm::ivec2 size);
  void load_curves(const Tone& tone);

  template <class... Args>
  void run_over(const std::string& kernel, glm::ivec2 size, const Args&... args);

  Context& context_;
  Program program_;
  SpatialFilter filter_{context_, program_};
  std::vector<Level> levels_;  ///< The first holds one band.
  cl::Buffer curves_;
  std::optional<FilterInputs> filtered_from_;
  std::optional<std::array<ToneCurve, 4>> loaded_curves_;
};

}  // namespace vf
