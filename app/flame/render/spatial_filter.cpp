#include "flame/render/spatial_filter.hpp"

#include <algorithm>

#include "flame/render/filters.hpp"

namespace vf {
namespace {

/// Matches FilterPass in kernels/flame/filter.cl, which explains the fields.
struct FilterPass {
  glm::ivec2 size;
  int vertical, first, supersample, count, halved, row_length, to_row, adds;
};

/// The taps that do on a grid of half the resolution what these do on its linear interpolation: a row for
/// an even first cell, then one for an odd. They begin one value before that cell's.
std::vector<float> halve_taps(const std::vector<float>& taps) {
  const size_t count = taps.size() / 2 + 3;
  std::vector<float> halved(2 * count);
  for (size_t odd = 0; odd < 2; ++odd) {
    for (size_t i = 0; i < taps.size(); ++i) {
      const size_t cell = i + odd;
      const size_t nearest = odd * count + 1 + cell / 2;
      halved[nearest] += 0.75F * taps[i];
      halved[cell % 2 == 1 ? nearest + 1 : nearest - 1] += 0.25F * taps[i];
    }
  }
  return halved;
}

}  // namespace

glm::ivec2 image_group(const Device& device) {
  return device.is_cpu ? glm::ivec2(64, 4)
                       : glm::ivec2(32, std::clamp<size_t>(device.max_work_group / 32, 1, 8));
}

void SpatialFilter::begin(const Sampling& sampling, const CellGrid& grid, const Rect& region, int band_rows) {
  const std::vector<float> taps = filter_taps(sampling, grid.supersample);
  const std::vector<float> halved = halve_taps(taps);
  count_ = static_cast<int>(taps.size());
  halved_count_ = static_cast<int>(halved.size() / 2);
  grid_ = grid;
  size_ = region.size;
  first_ = region.origin * grid.supersample - (count_ - grid.supersample) / 2 - grid.origin;
  context_.refill(taps_, taps);
  context_.refill(halved_taps_, halved);
  context_.reserve(columns_, sizeof(cl_float4) * grid.size.x * (band_rows / grid.supersample + 1));
  context_.reserve(pixels_, sizeof(cl_float4) * size_.x * size_.y);
}

void SpatialFilter::set(Rows band, const cl::Buffer& light, int top) { run(band, light, top, false); }

void SpatialFilter::add_halved(Rows band, const cl::Buffer& light) { run(band, light, 0, true); }

void SpatialFilter::run(Rows band, const cl::Buffer& light, int top, bool halved) {
  const int samples = grid_.supersample;
  const auto pixel_from = [&](int row) {
    return std::clamp((row - first_.y + samples - 1) / samples, 0, size_.y);
  };
  const Rows rows{pixel_from(band.first), pixel_from(band.end)};
  if (rows.count() == 0) return;
  const glm::ivec2 first = first_ + glm::ivec2(0, rows.first * samples - top) - (halved ? 2 : 0);
  const int width = halved ? grid_.size.x / 2 : grid_.size.x;
  const int count = halved ? halved_count_ : count_;
  const auto filter = [&](const FilterPass& pass, const cl::Buffer& from, const cl::Buffer& to) {
    program_.run("filter_cells", pass.size, image_group(context_.device()), pass, from,
                 halved ? halved_taps_ : taps_, to);
  };
  filter({{width, rows.count()}, 1, first.y, samples, count, halved, width, 0, 0}, light, columns_);
  filter({{size_.x, rows.count()}, 0, first.x, samples, count, halved, width, rows.first, halved}, columns_,
         pixels_);
}

}  // namespace vf
