// Values, labels, colours and gradients between voxels. Positions are in a layer's own voxels, and inside it.

#include "volume/voxels.cl"

INLINE float8 present_corners(DATA_PARAMS, LayerRef layer, int3 v) {
  const float8 c = corners_at(DATA, layer, v);
  return c == layer->blank ? (float8)(NAN) : c;
}

// Next to missing voxels, the others share all the weight. A voxel that has a value therefore fills its
// whole box, and clusters do not erode.
OUTLINED float blend_present(float8 c, float3 f) {
  const float8 present = c == c ? (float8)(1.0f) : (float8)(0.0f);
  if (blend_corners(present, f >= 0.5f ? (float3)(1.0f) : (float3)(0.0f)) == 0.0f) return NAN;
  c = c == c ? c : (float8)(0.0f);
  c = GREATER(c, (float8)(-FAR));
  c = LESSER(c, (float8)(FAR));
  return blend_corners(c, f) / blend_corners(present, f);
}

INLINE float4 catmull_rom(float t) {
  return (float4)(0.0f, 1.0f, 0.0f, 0.0f) +
         t * ((float4)(-0.5f, 0.0f, 0.5f, 0.0f) +
              t * ((float4)(1.0f, -2.5f, 2.0f, -0.5f) + t * (float4)(-0.5f, 1.5f, -1.5f, 0.5f)));
}

// It passes through the voxels' values. It is NaN near a missing one.
OUTLINED float cubic_at(DATA_PARAMS, LayerRef layer, int3 v, float3 f) {
  const float4 x = catmull_rom(f.x);
  const float4 y = catmull_rom(f.y);
  const float4 z = catmull_rom(f.z);
  float8 sum = 0.0f;
#pragma unroll 1
  for (int i = 0; i < 8; ++i) {
    const int3 first = v + (int3)(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    sum += present_corners(DATA, layer, first) *
           corner_weights(i & 1 ? x.hi : x.lo, i & 2 ? y.hi : y.lo, i & 4 ? z.hi : z.lo);
  }
  return sum_corners(sum);
}

// The stored value, or NaN. It never leaves the range of the eight voxels around it.
OUTLINED float value_at(DATA_PARAMS, LayerRef layer, float3 p, int sampling) {
  if (sampling == SAMPLING_NEAREST) {
    const float value = voxel_at(DATA, layer, CONVERT(int3, p + 0.5f));
    return value == layer->blank ? NAN : value;
  }
#if USE_IMAGE
  if (in_image(layer) && (!USES_CUBIC || sampling == SAMPLING_LINEAR))
    return READ_LINEAR(p) * layer->image_scale;
#endif
  const int3 v = voxel_below(p);
  const float3 f = p - CONVERT(float3, v);
  const float8 c = present_corners(DATA, layer, v);
  const float linear = blend_corners(c, f);
  if (linear != linear) return blend_present(c, f);
  if (!USES_CUBIC || sampling == SAMPLING_LINEAR) return linear;
  const float cubic = cubic_at(DATA, layer, v, f);
  return cubic == cubic ? limit(cubic, least_corner(c), -least_corner(-c)) : linear;
}

// The stored label with the most weight around the point. Its regions have smooth borders, and no label
// is ever mixed with another.
OUTLINED float label_at(DATA_PARAMS, LayerRef layer, float3 p, int sampling) {
  if (sampling == SAMPLING_NEAREST) return voxel_at(DATA, layer, CONVERT(int3, p + 0.5f));
  const int3 v = voxel_below(p);
  const float3 f = p - CONVERT(float3, v);
  const float8 c = corners_at(DATA, layer, v);
  const float8 weights =
      corner_weights((float2)(1.0f - f.x, f.x), (float2)(1.0f - f.y, f.y), (float2)(1.0f - f.z, f.z));
  float best = c.s0;
  float best_weight = 0.0f;
  float8 turned = c;
#pragma unroll 1
  for (int i = 0; i < 8 && best_weight < 0.5f; ++i, turned = turned.s12345670) {
    const float weight = sum_corners(c == turned.s0 ? weights : (float8)(0.0f));
    best = weight > best_weight ? turned.s0 : best;
    best_weight = GREATER(weight, best_weight);
  }
  return best;
}

// Red, green and blue from 0 to 1.
OUTLINED float3 rgb_at(const Volumes* volumes, LayerRef layer, float3 p, int sampling) {
  const int3 first = voxel_below(p);
  float3 f = p - CONVERT(float3, first);
  if (sampling == SAMPLING_NEAREST) f = f >= 0.5f ? (float3)(1.0f) : (float3)(0.0f);
  float3 sum = 0.0f;
#pragma unroll 1
  for (int i = 0; i < 8; ++i) {
    const int3 corner = (int3)(i & 1, (i >> 1) & 1, i >> 2);
    const int3 v = limit_index(first + corner, layer->size.xyz);
    const float3 w = corner > 0 ? f : 1.0f - f;
    const Bytes data = volumes->buffers[layer->first_buffer + (v.z >> layer->slab_shift)];
    sum += color_item(layer->type, data, index_in_slab(layer, v)) * (w.x * w.y * w.z);
  }
  return sum / 255.0f;
}

// The field that gives a layer its shape, between voxels. For labels, it is whether a voxel is this one.
OUTLINED float shape_at(DATA_PARAMS, LayerRef layer, float3 p, float label) {
  const int3 v = voxel_below(p);
  float8 c = corners_at(DATA, layer, v);
  if (is_kind(layer, KIND_LABELS)) c = c == label ? (float8)(1.0f) : (float8)(0.0f);
  return blend_corners(c * c < INFINITY ? c : (float8)(layer->low), p - CONVERT(float3, v));
}

#if USE_IMAGE
INLINE float3 image_differences(read_only image3d_t image, float3 p, float smoothing) {
  p += 0.5f;
  if (smoothing > 0.0f) {
    float3 sum = 0.0f;
#pragma unroll
    for (int i = 0; i < 8; ++i) sum += cube_corner(i) * READ_IMAGE(p + cube_corner(i) * smoothing);
    return sum * (0.25f * RECIP(smoothing));
  }
  const float3 a = p + 1.0f, b = p - 1.0f;
  return (float3)(READ_IMAGE((float3)(a.x, p.yz)) - READ_IMAGE((float3)(b.x, p.yz)),
                  READ_IMAGE((float3)(p.x, a.y, p.z)) - READ_IMAGE((float3)(p.x, b.y, p.z)),
                  READ_IMAGE((float3)(p.xy, a.z)) - READ_IMAGE((float3)(p.xy, b.z)));
}
#endif

// Differences across two voxels: central ones or, with smoothing, those between the corners of a cube.
OUTLINED float3 general_differences(DATA_PARAMS, LayerRef layer, float3 p, float label, float smoothing) {
#if USE_IMAGE
  if (in_image(layer)) return image_differences(image, p, smoothing) * layer->image_scale;
#endif
  const bool cube = smoothing > 0.0f;
  float3 sum = 0.0f;
#pragma unroll 1
  for (int i = 0; i < (cube ? 8 : 6); ++i) {
    const float3 side =
        cube ? cube_corner(i) : (float3)(i / 2 == 0, i / 2 == 1, i / 2 == 2) * (i & 1 ? 1.0f : -1.0f);
    sum += side * shape_at(DATA, layer, p + side * (cube ? smoothing : 1.0f), label);
  }
  return cube ? sum * (0.25f / smoothing) : sum;
}

// Central differences from twelve rows of four voxels, x - 1 to x + 2. They are NaN where this cannot be
// done.
INLINE float3 row_differences(const Volumes* volumes, LayerRef layer, int3 v, float3 f) {
  if (!every((v > 0) & (v < layer->size.xyz - 2))) return NAN;
  const long y = layer->size.x;
  const long z = y * layer->size.y;
  const long first = v.z * z + v.y * y + v.x - 1;
  float4 r00 = 0.0f, r10 = 0.0f, r01 = 0.0f, r11 = 0.0f, below = 0.0f, above = 0.0f, behind = 0.0f,
         ahead = 0.0f;
#define ROW(T, at) CONVERT(float4, ((T##4)(p[at], p[(at) + 1], p[(at) + 2], p[(at) + 3])))
#define ROWS(T)                                                                                         \
  {                                                                                                     \
    global const T* p = (global const T*)volumes->buffers[layer->first_buffer] + first;                 \
    r00 = ROW(T, 0), r10 = ROW(T, y), r01 = ROW(T, z), r11 = ROW(T, z + y);                             \
    behind = LERP(ROW(T, -y), ROW(T, z - y), f.z), ahead = LERP(ROW(T, 2 * y), ROW(T, z + 2 * y), f.z); \
    below = LERP(ROW(T, -z), ROW(T, y - z), f.y), above = LERP(ROW(T, 2 * z), ROW(T, 2 * z + y), f.y);  \
    break;                                                                                              \
  }
  if (layer->route <= ROUTE_IMAGE) return NAN;
  ON_ROUTE(layer, ROWS)
  const float4 y0 = LERP(r00, r01, f.z);
  const float4 y1 = LERP(r10, r11, f.z);
  const float4 row = LERP(y0, y1, f.y);
  const float4 dy = LERP(y1 - behind, ahead - y0, f.y);
  const float4 dz = LERP(LERP(r01, r11, f.y) - below, above - LERP(r00, r10, f.y), f.z);
  return LERP((float3)(row.z - row.x, dy.y, dz.y), (float3)(row.w - row.y, dy.z, dz.z), f.x);
}

// From differences across two voxels to a vector in the scene that points downhill, in windows per voxel.
INLINE float3 downhill(LayerRef layer, float3 differences) {
  const float3 d = differences * (-0.5f * layer->contrast);
  return layer->to_voxel.x.xyz * d.x + layer->to_voxel.y.xyz * d.y + layer->to_voxel.z.xyz * d.z;
}

// The vector points out of the shape that holds this stored value.
OUTLINED float3 slope_at(DATA_PARAMS, LayerRef layer, float3 p, float value, float smoothing) {
  float3 d = NAN;
  if (DEVICE_CPU && smoothing == 0.0f && !is_kind(layer, KIND_LABELS)) {
    const int3 v = voxel_below(p);
    d = row_differences(volumes, layer, v, p - CONVERT(float3, v));
  }
  if (!(dot3(d, d) < INFINITY)) d = general_differences(DATA, layer, p, value, smoothing);
  return downhill(layer,
                  is_kind(layer, KIND_STATISTIC) && value * layer->scale + layer->offset < 0.0f ? -d : d);
}
