#pragma once

#include "compute/program.hpp"
#include "flame/render/plan.hpp"

namespace vf {

/// Some rows of cells, or of pixels.
struct Rows {
  int first = 0;
  int end = 0;
  int count() const { return end - first; }
};

/// The work-group of the kernels that run over a picture or a grid.
glm::ivec2 image_group(const Device& device);

/// Filters the light of cells into that of pixels, a band of rows at a time.
class SpatialFilter {
 public:
  /// The program holds flame/filter.cl.
  SpatialFilter(Context& context, Program& program) : context_(context), program_(program) {}

  /// No band will have more rows than this.
  void begin(const Sampling& sampling, const CellGrid& grid, const Rect& region, int band_rows);

  /// Sets the pixels whose first tap lies in the band. The light holds the grid's rows from `top` on.
  void set(Rows band, const cl::Buffer& light, int top);

  /// Adds to the same pixels. The light covers the whole grid at half the resolution, and is interpolated.
  void add_halved(Rows band, const cl::Buffer& light);

  const cl::Buffer& pixels() const { return pixels_; }

 private:
  void run(Rows band, const cl::Buffer& light, int top, bool halved);

  Context& context_;
  Program& program_;
  CellGrid grid_;
  glm::ivec2 size_{0};
  glm::ivec2 first_{0};  ///< The cell under the first tap of the first pixel.
  int count_ = 0;
  int halved_count_ = 0;
  cl::Buffer taps_, halved_taps_, columns_, pixels_;
};

}  // namespace vf
