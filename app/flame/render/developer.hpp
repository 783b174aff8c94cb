#pragma once

#include "flame/render/accumulator.hpp"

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

  /// Returns the light of each cell.
  const cl::Buffer& estimate_density(const FlameHistogram& histogram, const FilterInputs& inputs);
  void filter(const cl::Buffer& light, const CellGrid& grid, const FilterInputs& inputs);
  void load_curves(const Tone& tone);

  template <class... Args>
  void run_over(const std::string& kernel, glm::ivec2 size, const Args&... args);

  Context& context_;
  Program program_;
  std::vector<Level> levels_;
  cl::Buffer taps_, columns_, filtered_, curves_;
  std::optional<FilterInputs> filtered_from_;
  std::optional<std::array<ToneCurve, 4>> loaded_curves_;
};

}  // namespace vf
