// The spatial filter, from cells to pixels, along one axis at a time.

// Matches struct FilterPass in app/flame/render/spatial_filter.cpp.
typedef struct {
  int2 size;     // Of the result.
  int vertical;  // Whether it filters down the columns, or along the rows.
  int first;     // The cell under the first tap of the first pixel.
  int supersample;
  int count;       // Of the taps.
  int halved;      // 1 if the input has one value for two cells. Odd cells then take a second row of taps.
  int row_length;  // Of the input.
  int to_row;      // Where the result begins.
  int adds;        // Whether it is added to what is there.
} FilterPass;

kernel void filter_cells(const FilterPass pass, global const float4* from, global const float* taps,
                         global float4* to) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= pass.size.x || y >= pass.size.y) return;
  const int cell = pass.first + (pass.vertical ? y : x) * pass.supersample;
  const size_t start = cell >> pass.halved, stride = pass.vertical ? pass.row_length : 1;
  from += pass.vertical ? start * pass.row_length + x : (size_t)y * pass.row_length + start;
  taps += (cell & pass.halved) * pass.count;
  to += (size_t)(pass.to_row + y) * pass.size.x + x;
  float4 sum = pass.adds ? *to : (float4)(0.0f);
  for (int i = 0; i < pass.count; ++i) sum += taps[i] * from[i * stride];
  *to = sum;
}
