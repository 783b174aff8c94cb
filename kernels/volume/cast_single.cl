// The commonest picture, made fast: one scalar layer, shaded, with linear sampling. A ray takes four samples
// at a time, and shades once for all that it has gathered.

#include "volume/occlusion.cl"

// Where less light than this gets through, steps are twice as long.
#define COARSE_BELOW 0.6f
// After a jump of up to this many samples, a ray samples in the same turn: a GPU's other lanes do so anyway.
#define SHORT_JUMP (DEVICE_CPU ? 0 : 8)

// What is read at p, p + d, p + 2d and p + 3d. Beyond the edge, the outer voxels repeat.
INLINE float4 four_values(DATA_PARAMS, LayerRef layer, float3 p, float3 d) {
#if USE_IMAGE
  p += 0.5f;
  return (float4)(READ_IMAGE(p), READ_IMAGE(p + d), READ_IMAGE(p + 2.0f * d), READ_IMAGE(p + 3.0f * d));
#else
  const float4 steps = (float4)(0.0f, 1.0f, 2.0f, 3.0f);
  const float4 x = p.x + d.x * steps, y = p.y + d.y * steps, z = p.z + d.z * steps;
  const float3 last = p + d * 3.0f;
  if (every((LESSER(p, last) > 0.01f) & (GREATER(p, last) < CONVERT(float3, layer->size.xyz) - 1.01f))) {
    const int4 i = CONVERT(int4, x), j = CONVERT(int4, y), k = CONVERT(int4, z);
    const float4 fx = x - CONVERT(float4, i), fy = y - CONVERT(float4, j), fz = z - CONVERT(float4, k);
    const size_t row = layer->size.x;
    const size_t slice = row * layer->size.y;
    const int4 in_slice = j * layer->size.x + i;
    float8 near = 0.0f, far = 0.0f;  // For each sample, the voxels at x and x + 1.
#define PAIRS(T, at) \
  CONVERT(float8, ((T##8)(a[at], a[at + 1], b[at], b[at + 1], c[at], c[at + 1], e[at], e[at + 1])))
// It asks early for the voxels of the next four, which a CPU would otherwise wait for.
#define FETCH_ROWS(at)    \
  PREFETCH(at);           \
  PREFETCH((at) + row);   \
  PREFETCH((at) + slice); \
  PREFETCH((at) + slice + row)
#define PLANES(T)                                                                              \
  {                                                                                            \
    global const T* data = (global const T*)volumes->buffers[0];                               \
    global const T *a = data + k.x * slice + in_slice.x, *b = data + k.y * slice + in_slice.y; \
    global const T *c = data + k.z * slice + in_slice.z, *e = data + k.w * slice + in_slice.w; \
    FETCH_ROWS(b + (e - a) + (e - c));                                                         \
    FETCH_ROWS(e + (e - a) + (e - c));                                                         \
    near = LERP(PAIRS(T, 0), PAIRS(T, row), fy.s00112233);                                     \
    far = LERP(PAIRS(T, slice), PAIRS(T, slice + row), fy.s00112233);                          \
    break;                                                                                     \
  }
    ON_ROUTE(layer, PLANES)
    const float8 lines = LERP(near, far, fz.s00112233);
    const float4 values = LERP(lines.even, lines.odd, fx);
    const float sum = values.x + values.y + values.z + values.w;
    if (sum == sum) return values;
  }
  float values[4];
#pragma unroll 1
  for (int n = 0; n < 4; ++n) values[n] = stored_at(DATA, layer, p + d * (float)n, SAMPLING_LINEAR);
  return (float4)(values[0], values[1], values[2], values[3]);
#endif
}

INLINE float3 single_slope(DATA_PARAMS, Setup setup, float3 p) {
#if USE_IMAGE
  return map_vector(setup->single.to_slope, image_differences(image, p, setup->smoothing));
#else
  return slope_at(DATA, volumes->layers, p, 0.0f, setup->smoothing);
#endif
}

INLINE float single_blocking(DATA_PARAMS, Setup setup, LayerRef layer, float3 point) {
  const float3 p = map_point(layer->to_voxel, point);
  if (!inside_layer(layer, p) || is_cut_away(setup, point)) return 0.0f;
#if USE_IMAGE
  const float value = READ_LINEAR(p) * layer->image_scale;
#else
  const float value = value_at(DATA, layer, p, SAMPLING_LINEAR);
#endif
  return value == value
             ? blocking(setup, volumes->colors[table_index(value * layer->scale + layer->offset)].w)
             : 0.0f;
}

// A stretch of a ray as numbered samples, in the layer's voxels.
typedef struct {
  float3 origin;
  float3 stride;
  float3 pace;  // 1 / stride.
  int first;
  int end;
} Samples;

// Samples that wait to be shaded.
typedef struct {
  float4 color;  // With the weight, which is the fourth, multiplied in.
  float middle;  // The weighted mean of the numbers of the last four.
} Gathered;

// Takes the four samples from n on that are `pitch` apart, and returns whether the last lies in matter.
INLINE bool gather_four(DATA_PARAMS, Setup setup, const Samples* ray, int n, int pitch, Gathered* gathered,
                        float* clear) {
  const float4 values =
      four_values(DATA, volumes->layers, ray->origin + ray->stride * (float)n, ray->stride * (float)pitch);
  const float4 places = values * setup->single.scale + setup->single.offset;
  const int4 empty = places < setup->single.clear_below;
  if (empty.x && empty.y && empty.z && empty.w) return false;
  // Adding 2^23 rounds to a whole number, and leaves it in the low bits.
  const float4 within =
      (float4)(saturate(places.x), saturate(places.y), saturate(places.z), saturate(places.w));
  uint4 entries = as_uint4(within * (TABLE_SIZE - 1) + 0x1p23f) & (2 * TABLE_SIZE - 1);
  if (!USE_IMAGE) entries = places == places ? entries : (uint4)(TABLE_SIZE);
  if (n < ray->first || n + 8 > ray->end) {
    const uint4 numbers = as_uint4(n - ray->first + (int4)(0, 1, 2, 3) * pitch);
    entries = numbers < (uint)(ray->end - ray->first) ? entries : (uint4)(TABLE_SIZE);
  }
  const float4 a = volumes->colors[entries.x], b = volumes->colors[entries.y];
  const float4 c = volumes->colors[entries.z], d = volumes->colors[entries.w];
  const float4 depths = (float4)(a.w, a.w + b.w, a.w + b.w + c.w, a.w + b.w + c.w + d.w);
  if (depths.w == 0.0f) return false;
  const float4 behind = *clear * exp2_four(depths * (-M_LOG2E_F * setup->step * pitch));
  const float4 w = (float4)(*clear, behind.xyz) - behind;
  const float weight = *clear - behind.w;
  gathered->color += (float4)((a * w.x + b * w.y + c * w.z + d * w.w).xyz, weight);
  gathered->middle = n + pitch * (w.y + 2.0f * w.z + 3.0f * w.w) * RECIP(weight + 1e-20f);
  *clear = behind.w;
  return d.w > 0.0f;
}

// The first group from n on that may hold matter, if n lies in an empty cell; else n or less.
INLINE int skip_cells(Setup setup, global const uchar* distances, const Samples* ray, int n, int group) {
  const float3 from_corner = ray->origin + ray->stride * (float)n - setup->grid.corner.xyz;
  const int3 cell =
      limit_index(CONVERT(int3, from_corner * setup->grid.per_voxel.xyz), setup->grid.cells.xyz);
  const int distance = distances[(uint)cell_index(setup, cell)];
  if (distance == 0) return n;
  const float3 side = setup->grid.side.xyz;
  const float3 to_middle = (CONVERT(float3, cell) + 0.5f) * side - from_corner;
  const float3 pace = (float3)(MAGNITUDE(ray->pace.x), MAGNITUDE(ray->pace.y), MAGNITUDE(ray->pace.z));
  const float samples = least(to_middle * ray->pace + (distance - 0.5f) * side * pace);
  return (n + (int)limit(samples + 0.999f, 0.0f, 1e8f)) & -group;
}

INLINE void shade_gathered(DATA_PARAMS, Setup setup, Ray ray, const Samples* samples, float phase, Span span,
                           Gathered* gathered, Composite* sum) {
  const float3 slope = single_slope(DATA, setup, samples->origin + samples->stride * gathered->middle);
  add_shaded(sum, setup, ray, gathered->color, slope, span, (gathered->middle + phase) * setup->step);
  gathered->color = 0.0f;
}

INLINE void march_span(DATA_PARAMS, Setup setup, global const uchar* distances, Ray ray, float phase,
                       Span span, Composite* sum) {
  const LayerRef layer = volumes->layers;
  const float3 stride = map_vector(layer->to_voxel, ray.direction) * setup->step;
  const Samples samples = {map_point(layer->to_voxel, ray.origin) + stride * phase, stride,
                           reciprocal(stride), sample_from(setup, phase, span.from),
                           sample_from(setup, phase, span.to)};
  // A double step takes either of its two samples. Always taking the first would add half a step of matter.
  const int either = (int)(phase * 4096.0f) & 1;

  // Groups start at multiples of their length, so that skipping leaves them as they are.
  int n = samples.first & -4;
  while (setup->skip_empty && n < samples.end) {
    const int next = skip_cells(setup, distances, &samples, n, sum->clear < COARSE_BELOW ? 8 : 4);
    if (next <= n) break;
    n = next;
  }

  // One jump or one group a turn. With a loop for each, a GPU's lanes would wait for each other at every
  // fold.
  Gathered gathered = {(float4)(0.0f), 0.0f};
  bool in_matter = false;
  while (n < samples.end && sum->clear >= OPAQUE_BELOW) {
    const int group = sum->clear < COARSE_BELOW ? 8 : 4;
    int next = in_matter || !setup->skip_empty ? n : skip_cells(setup, distances, &samples, n, group);
    if (next <= n + SHORT_JUMP) {
      n = GREATER(n, next);
      const int pitch = n & 4 ? 1 : group / 4;
      in_matter =
          gather_four(DATA, setup, &samples, n + (either & (pitch - 1)), pitch, &gathered, &sum->clear);
      next = n + 4 * pitch;
    }
    n = next;
    if (gathered.color.w > setup->shade_gap)
      shade_gathered(DATA, setup, ray, &samples, phase, span, &gathered, sum);
  }
  if (gathered.color.w > 0.0f) shade_gathered(DATA, setup, ray, &samples, phase, span, &gathered, sum);
}

INLINE Composite march_single(DATA_PARAMS, Setup setup, global const uchar* distances, Ray ray, float phase) {
  Composite sum = empty_composite();
  const Span box = layer_span(ray, volumes->layers);
  if (box.from >= box.to) return sum;
  // A copy of the loop that knows nothing of cuts leaves a GPU more registers.
  if (!DEVICE_CPU && setup->plane_count == 0 && setup->cutout_sides.x == 0.0f) {
    march_span(DATA, setup, distances, ray, phase, box, &sum);
    return sum;
  }
  const Cuts cuts = cut_span(ray, setup, box);
  Span span = {cuts.kept.face, cuts.kept.from, LESSER(cuts.kept.to, cuts.gap_from), cuts.kept.cut};
#pragma unroll 1
  for (int part = 0; part < 2; ++part, span = span_past_gap(&cuts)) {
    if (span.from < span.to && sum.clear >= OPAQUE_BELOW)
      march_span(DATA, setup, distances, ray, phase, span, &sum);
  }
  return sum;
}

kernel HAND_VECTORIZED void cast_single(PANE_PARAMS) {
  OPEN_VOLUMES;
  const int2 pixel = pixel_of_item(launch);
  if (!is_drawn(launch, pixel)) return;
  const Ray ray = camera_ray(&setup, launch, pixel);
  // Where a group of up to eight samples starts decides where it is shaded. Unless that differs from place to
  // place and from pass to pass, it leaves rings. Squares of four pixels share it, and so their texels.
  const int lead = (3 * (pixel.x >> 1) + 2 * (pixel.y >> 1) + 5 * launch.pass) & 7;
  const float phase = step_phase(&setup, launch, pixel) + lead;
  Composite sum = march_single(DATA, &setup, distances, ray, phase);
  OCCLUDE(sum, setup, ray, launch.pass, single_blocking(DATA, &setup, layers, point))
  add_sample(sums, launch, pixel, composite_color(sum));
}
