// The commonest picture, made fast: one scalar layer, shaded, with linear sampling. A ray takes four samples
// at a time, and shades once for all that it has gathered.

#include "volume/shading.cl"

// The stored values at p, p + d, p + 2d and p + 3d. Beyond the edge, the outer voxels repeat.
INLINE float4 four_values(DATA_PARAMS, LayerRef layer, float3 p, float3 d) {
#if USE_IMAGE
  return (float4)(READ_LINEAR(p), READ_LINEAR(p + d), READ_LINEAR(p + 2.0f * d), READ_LINEAR(p + 3.0f * d)) *
         layer->image_scale;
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
#define PAIRS(T, at) CONVERT(float8, ((T##8)(a[at], a[at + 1], b[at], b[at + 1], c[at], c[at + 1], e[at], e[at + 1])))
#define PLANES(T)                                                                                 \
  {                                                                                               \
    global const T* data = (global const T*)volumes->buffers[0];                                  \
    global const T *a = data + k.x * slice + in_slice.x, *b = data + k.y * slice + in_slice.y;    \
    global const T *c = data + k.z * slice + in_slice.z, *e = data + k.w * slice + in_slice.w;    \
    near = LERP(PAIRS(T, 0), PAIRS(T, row), fy.s00112233);                                        \
    far = LERP(PAIRS(T, slice), PAIRS(T, slice + row), fy.s00112233);                             \
    break;                                                                                        \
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

INLINE float3 single_slope(DATA_PARAMS, LayerRef layer, float3 p, float smoothing) {
#if USE_IMAGE
  return downhill(layer, image_differences(image, p, smoothing) * layer->image_scale);
#else
  return slope_at(DATA, layer, p, 0.0f, smoothing);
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
  return value == value ? blocking(setup, volumes->colors[table_index(value * layer->scale + layer->offset)].w) : 0.0f;
}

INLINE Composite march_single(DATA_PARAMS, Setup setup, global const uchar* distances, Ray ray, float phase) {
  const LayerRef layer = volumes->layers;
  Composite sum = empty_composite();
  const Span box = layer_span(ray, layer);
  if (box.from >= box.to) return sum;
  const Cuts cuts = cut_span(ray, setup, box);
  const CellRay cells = cell_ray(ray, setup);
  const float3 stride = map_vector(layer->to_voxel, ray.direction) * setup->step;
  const float3 origin = map_point(layer->to_voxel, ray.origin) + stride * phase;
  const int first = sample_from(setup, phase, cuts.kept.from);
  const int end = sample_from(setup, phase, cuts.kept.to);
  const int gap_first = sample_from(setup, phase, cuts.gap_from);
  const int gap_end = sample_from(setup, phase, cuts.gap_to);
  const float2 to_table = (float2)(layer->scale, layer->offset) * (TABLE_SIZE - 1) + (float2)(0.0f, 0.5f);

  // Groups start at multiples of four, so that skipping leaves them as they are.
  int n = first & ~3;
  bool in_matter = false;
  while (n < end && sum.clear >= OPAQUE_BELOW) {
    float4 gathered = 0.0f;
    float middle = 0.0f;
    do {
      while (!in_matter && setup->skip_empty && n < end) {
        const int3 cell = cell_at(cells, setup, (n + phase) * setup->step);
        const int distance = distances[cell_index(setup, cell)];
        if (distance == 0) break;
        const int next = sample_from(setup, phase, cell_exit(cells, cell, distance)) & ~3;
        if (next <= n) break;
        n = next;
      }
      if (n >= gap_first && n < gap_end - 3) n = gap_end & ~3;
      if (n >= end) break;

      const int4 numbers = n + (int4)(0, 1, 2, 3);
      float4 places = four_values(DATA, layer, origin + stride * (float)n, stride) * to_table.x + to_table.y;
      const int4 seen = (places == places) & (numbers >= first) & (numbers < end) &
                        ((numbers < gap_first) | (numbers >= gap_end));
      places = GREATER(places, (float4)(0.0f));
      places = LESSER(places, (float4)(TABLE_SIZE - 1));
      const int4 entries = seen ? CONVERT(int4, places) : (int4)(TABLE_SIZE);
      const float4 a = volumes->colors[entries.x], b = volumes->colors[entries.y];
      const float4 c = volumes->colors[entries.z], d = volumes->colors[entries.w];
      const float4 depths = (float4)(a.w, a.w + b.w, a.w + b.w + c.w, a.w + b.w + c.w + d.w);
      in_matter = d.w > 0.0f;
      if (depths.w > 0.0f) {
        const float4 clear = sum.clear * exp2_four(depths * (-M_LOG2E_F * setup->step));
        const float4 w = (float4)(sum.clear, clear.xyz) - clear;
        const float weight = sum.clear - clear.w;
        gathered += (float4)((a * w.x + b * w.y + c * w.z + d * w.w).xyz, weight);
        middle = n + (w.y + 2.0f * w.z + 3.0f * w.w) / GREATER(weight, 1e-20f);
        sum.clear = clear.w;
      }
      n += 4;
    } while (gathered.w < setup->shade_gap && sum.clear >= OPAQUE_BELOW);
    if (gathered.w > 0.0f) {
      const float t = (middle + phase) * setup->step;
      const float3 slope = single_slope(DATA, layer, origin + stride * middle, setup->smoothing);
      add_shaded(&sum, setup, ray, gathered, with_cut_faces(slope, &cuts, setup, t, FACE_LEAN), t);
    }
  }
  return sum;
}

kernel void cast_single(PANE_PARAMS) {
  OPEN_VOLUMES;
  const int2 pixel = pixel_of_item(launch);
  if (!is_drawn(launch, pixel)) return;
  const Ray ray = camera_ray(&setup, launch, pixel);
  // Each pass groups the samples differently, so that the passes shade at all of them.
  const float phase = step_phase(&setup, launch, pixel) + (launch.pass & 3);
  Composite sum = march_single(DATA, &setup, distances, ray, phase);
  if (setup.occlusion > 0.0f && sum.half_depth < FAR) {
    float blocked = 0.0f;
#pragma unroll 1
    for (int tap = 0; tap < OCCLUSION_TAPS; ++tap) {
      const float3 point = point_at(ray, sum.half_depth) + occlusion_offset(&setup, launch.pass, tap, sum.normal);
      blocked += single_blocking(DATA, &setup, layers, point);
    }
    sum.color *= unoccluded(&setup, blocked, 1.0f - sum.clear);
  }
  add_sample(sums, launch, pixel, composite_color(sum));
}
