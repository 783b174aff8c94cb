// Builds the coarse cells by which rays jump over empty space.

#include "volume/matter.cl"

INLINE int3 cell_of_item(int4 cells, int index) {
  return (int3)(index % cells.x, index / cells.x % cells.y, index / (cells.x * cells.y));
}

// The least and greatest stored value that a sample in each cell can have. The least is the greater of the
// two if there is none.
kernel HAND_VECTORIZED void measure_cells(VOLUME_PARAMS, global float2* ranges, int4 cells,
                                          Affine cell_to_voxel, int index, int first_cell) {
  OPEN_VOLUMES;
  const int cell = first_cell + get_global_id(0);
  if (cell >= cells.w) return;
  const LayerRef layer = layers + index;
  const Affine m = cell_to_voxel;
  const float3 middle = map_point(m, CONVERT(float3, cell_of_item(cells, cell)) + 0.5f);
  const float3 ones = 1.0f;
  const float3 reach =
      0.5f * (float3)(dot3(fabs(m.x.xyz), ones), dot3(fabs(m.y.xyz), ones), dot3(fabs(m.z.xyz), ones)) -
      0.002f;
  const float3 size = CONVERT(float3, layer->size.xyz);
  float8 low = INFINITY;
  float8 high = -INFINITY;
  if (every((middle + reach > -0.51f) & (middle - reach < size - 0.49f))) {
    const int3 first = CONVERT(int3, GREATER(middle - reach, (float3)(0.0f)));
    int3 last = CONVERT(int3, LESSER(middle + reach, size - 2.0f));
    last = GREATER(last, first);
    // A cell this large comes of layers that lie far apart. Reading it all would take one work-item too long.
    const bool vast = (float)(last.x - first.x) * (last.y - first.y) * (last.z - first.z) > 1e5f;
    if (vast) low = -FAR, high = FAR;
    for (int z = first.z; z <= last.z + 1 && !vast; z += 2) {
      for (int y = first.y; y <= last.y + 1; y += 2) {
        for (int x = first.x; x <= last.x + 1; x += 2) {
          const float8 c = present_corners(DATA, layer, LESSER((int3)(x, y, z), last));
          low = LESSER(c, low);
          high = GREATER(c, high);
        }
      }
    }
  }
  ranges[(size_t)index * cells.w + cell] = (float2)(least_corner(low), -least_corner(-high));
}

// The largest extinction of any stored value in the range.
INLINE float peak_extinction(const Volumes* volumes, LayerRef layer, global const float* peaks,
                             float2 range) {
  const int a = color_index(volumes, layer, range.x);
  const int b = color_index(volumes, layer, range.y);
  global const float4* colors = volumes->colors + layer->first_color;
  if (is_kind(layer, KIND_STATISTIC)) return GREATER(colors[a].w, colors[b].w);
  if (is_kind(layer, KIND_LABELS)) return range.x == range.y ? colors[a].w : peaks[0];
  const int first = LESSER(a, b);
  const int count = GREATER(a, b) - first + 1;
  const int level = (as_int((float)count) >> 23) - 127;
  peaks += level * TABLE_SIZE + first;
  return GREATER(peaks[0], peaks[count - (1 << level)]);
}

// For each cell: which layers can be seen in it, and an extinction that none of its points exceeds. With an
// iso level, which is NaN otherwise, the first layer is seen only at or above that.
kernel HAND_VECTORIZED void classify_cells(VOLUME_PARAMS, global const float2* ranges,
                                           global const float* peaks, global ushort* sets,
                                           global float* majorants, int cell_count, int visible,
                                           float iso_level) {
  OPEN_VOLUMES;
  const int cell = get_global_id(0);
  if (cell >= cell_count) return;
  int set = 0;
  float majorant = 0.0f;
  for (int i = 0; visible >> i; ++i) {
    const float2 range = ranges[(size_t)i * cell_count + cell];
    if (!((visible >> i) & 1) || range.x > range.y) continue;
    const float peak = peak_extinction(volumes, layers + i, peaks + i * TABLE_LEVELS * TABLE_SIZE, range);
    const float2 positions = range * layers[i].scale + layers[i].offset;
    const bool surface = i == 0 && iso_level == iso_level;
    if (surface ? GREATER(positions.x, positions.y) >= iso_level : peak > 0.0f) set |= 1 << i;
    majorant += peak;
  }
  sets[cell] = set;
  majorants[cell] = majorant;
}

kernel void seed_distances(global const ushort* sets, global uchar* distances, int cell_count, int wanted) {
  const int cell = get_global_id(0);
  if (cell < cell_count) distances[cell] = (sets[cell] & wanted) ? 0 : MAX_DISTANCE;
}

// One of the three passes that give each cell its Chebyshev distance from the nearest that is not empty
// (Deakin and Knackstedt 2020). It works along the slowest axis, on sixteen columns at once, and writes
// that axis as the fastest, so three passes restore the order. Both buffers have 16 bytes to spare.
kernel void spread_distances(global const uchar* from, global uchar* to, int columns, int depth) {
  const int column = 16 * get_global_id(0);
  const int z = get_global_id(1);
  if (column >= columns) return;
  uchar16 best = MAX_DISTANCE;
  for (int k = GREATER(z - MAX_DISTANCE + 1, 0); k < LESSER(z + MAX_DISTANCE, depth); ++k) {
    const uchar16 along = (uchar)GREATER(k - z, z - k);
    uchar16 there = vload16(0, from + k * columns + column);
    there = GREATER(there, along);
    best = LESSER(best, there);
  }
  uchar lanes[16];
  vstore16(best, 0, lanes);
  for (int i = 0; i < LESSER(16, columns - column); ++i) to[(column + i) * depth + z] = lanes[i];
}
