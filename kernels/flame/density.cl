// From the histogram to light: log density, then density estimation.
//
// Density estimation spreads each cell as a Gaussian that is wider the fewer hits it has, with flam3's
// widths. To make the cost independent of the radius it runs on a pyramid: a cell that is too wide for 5x5
// taps moves down to a level with half the resolution, and the levels are added up on the way back.
// The finest level is held a band of rows at a time, so it joins the others only in the spatial filter.

#include "flame/histogram.cl"
#include "flame/math.cl"

// The variance that 5x5 taps can give, and what a trip one level down and back adds, in cells squared.
// They match app/flame/render/plan.cpp.
#define WIDEST_VARIANCE 1.25f
#define TRIP_VARIANCE 1.5f

#define CELL_OR_RETURN(size)                            \
  const int x = get_global_id(0), y = get_global_id(1); \
  if (x >= (size).x || y >= (size).y) return;           \
  const size_t cell = (size_t)y * (size).x + x

// `unit` takes a sum to a number of hits, and `exposure` that to flam3's density. `glow` is JWildfire's
// low-density brightness, as a share of the logarithm.
kernel void log_density(int2 size, global const ulong* words, global const uint4* carries, int planes,
                        int first_cell, int cells, float unit, float exposure, float glow,
                        global float4* light, global float* hits) {
  CELL_OR_RETURN(size);
  const float4 sums = read_sums(words, carries, first_cell + cell, planes, cells) * unit;
  hits[cell] = sums.w;
  if (sums.w <= 0.0f) {
    light[cell] = 0.0f;
    return;
  }
  const float density = sums.w * exposure;
  const float scale = density < 0.01f ? exposure * (1.0f - 0.5f * density) : log(1.0f + density) / sums.w;
  light[cell] = sums * fmax(scale + glow / (fmax(sums.w, 1.0f) * (sums.w + 1.0f)), 0.0f);
}

// The widths are in cells. Hits are counted over about one pixel: `reach` cells to each side.
kernel void choose_widths(int2 size, global const float* hits, int reach, float area_scale, float widest,
                          float narrowest, float curve, global float* variance) {
  CELL_OR_RETURN(size);
  if (hits[cell] <= 0.0f || x < reach || y < reach || x >= size.x - reach || y >= size.y - reach) {
    variance[cell] = 0.0f;
    return;
  }
  float count = 0.0f;
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) count += hits[cell + dy * size.x + dx];
  }
  const float width = fmax(widest * powr(fmax(ceil(count * area_scale - 1e-3f), 1.0f), -curve), narrowest);
  // flam3 cuts its Gaussian off at the width, which is three standard deviations.
  variance[cell] = width <= 1.0f ? 0.0f : width * width * (0.95f / 9.0f);
}

// Gathers the cells that are too wide for the finer level, of which `fine_rows` are at hand. It writes `size`
// cells of the coarser level, from `to_row` on; those lie over the finer rows from `from_row` on.
kernel void move_down(int2 size, global const float4* fine_light, global const float* fine_variance,
                      int fine_rows, int from_row, int to_row, global float4* light, global float* variance) {
  CELL_OR_RETURN(size);
  const int top = from_row + 2 * y - 1;
  const size_t to = cell + (size_t)to_row * size.x;
  float4 sum = 0.0f;
  float spread = 0.0f;
  if (x > 0 && top >= 0 && x < size.x - 1 && top + 4 <= fine_rows) {
#pragma unroll
    for (int j = 0; j < 4; ++j) {
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const size_t from = (size_t)(top + j) * (2 * size.x) + 2 * x - 1 + i;
        const float tent = (i % 3 ? 0.75f : 0.25f) * (j % 3 ? 0.75f : 0.25f) * 0.25f;
        const float4 share = fine_light[from] * (fine_variance[from] > WIDEST_VARIANCE ? tent : 0.0f);
        sum += share;
        spread += share.w * fine_variance[from];
      }
    }
  }
  light[to] = sum;
  variance[to] = sum.w > 0.0f ? fmax(spread / sum.w - TRIP_VARIANCE, 0.0f) * 0.25f : 0.0f;
}

// Readies the cells that stay at this level. A Gaussian's taps along one axis are 1, q and q^4: this puts q
// in place of the variance, and divides the light by the sum of all 25 taps.
kernel void weigh_taps(int2 size, global float4* light, global float* variance, int is_coarsest) {
  CELL_OR_RETURN(size);
  if (variance[cell] <= 0.0f) return;
  const float v = fmin(variance[cell], WIDEST_VARIANCE);
  const float q = exp(-0.5f / v) * (1.0f + 0.09f * v * v);  // The factor makes up for the missing tails.
  const float taps = 1.0f + 2.0f * (q + q * q * q * q);
  light[cell] *= variance[cell] > WIDEST_VARIANCE && !is_coarsest ? 0.0f : 1.0f / (taps * taps);
  variance[cell] = q;
}

// Spreads this level's cells, and can add the finished coarser level.
kernel void spread_up(int2 size, global const float4* light, global const float* ratio,
                      global const float4* coarse, int adds_coarse, global float4* result) {
  CELL_OR_RETURN(size);
  float4 sum = 0.0f;
  if (x >= 2 && y >= 2 && x < size.x - 2 && y < size.y - 2) {
#pragma unroll
    for (int j = -2; j <= 2; ++j) {
#pragma unroll
      for (int i = -2; i <= 2; ++i) {
        const size_t from = cell + j * size.x + i;
        const int power = i * i + j * j;
        const float q = ratio[from], q2 = q * q, q4 = q2 * q2;
        sum += light[from] * ((power & 1 ? q : 1.0f) * (power & 2 ? q2 : 1.0f) * (power & 4 ? q4 : 1.0f) *
                              (power & 8 ? q4 * q4 : 1.0f));
      }
    }
    if (adds_coarse) {
      const int width = size.x / 2, beside = x & 1 ? 1 : -1, below = y & 1 ? width : -width;
      global const float4* near = coarse + (size_t)(y / 2) * width + x / 2;
      sum += 0.5625f * near[0] + 0.1875f * (near[beside] + near[below]) + 0.0625f * near[beside + below];
    }
  }
  result[cell] = sum;
}
