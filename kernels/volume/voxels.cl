// Reading the layers' voxels, as the file stores them. Positions here are in a layer's own voxels.

#include "hints.cl"
#include "volume/math.cl"

typedef global const uchar* Bytes;
typedef global const DeviceLayer* LayerRef;

typedef struct {
  Bytes buffers[MAX_BUFFERS];
  LayerRef layers;
  global const float4* colors;  // The fourth is the extinction per millimetre.
  global const int* keys;
} Volumes;

// A kernel lists VOLUME_PARAMS first and starts with OPEN_VOLUMES. An image cannot be part of a struct, so a
// function takes DATA_PARAMS and is given DATA.
#if USE_IMAGE
#define IMAGE_PARAM read_only image3d_t image,
#define DATA image, volumes
constant sampler_t nearest_sampler =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear_sampler =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
// The image has its voxels' centres at halves.
#define READ_IMAGE(p) read_imagef(image, linear_sampler, (float4)(p, 0.0f)).x
#define READ_LINEAR(p) READ_IMAGE((p) + 0.5f)
#else
#define IMAGE_PARAM
#define DATA volumes
#endif
#define DATA_PARAMS IMAGE_PARAM const Volumes* volumes
#define VOLUME_PARAMS                                                                                   \
  IMAGE_PARAM Bytes b0, Bytes b1, Bytes b2, Bytes b3, Bytes b4, Bytes b5, Bytes b6, Bytes b7, Bytes b8, \
      Bytes b9, Bytes b10, Bytes b11, Bytes b12, Bytes b13, Bytes b14, Bytes b15,                       \
      global const DeviceLayer *restrict layers, global const float4 *restrict colors,                  \
      global const int *restrict keys
#define OPEN_VOLUMES                                                                                 \
  const Volumes opened = {                                                                           \
      {b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15}, layers, colors, keys}; \
  const Volumes* volumes = &opened

// A GPU inlines every call, so its programs leave out what the scene lacks. Kinds and types have one bit
// each; the types are those of the layers in buffers.
#ifndef USED_KINDS
#define USED_KINDS (-1)
#define USED_TYPES (-1)
#define USES_CUBIC 1
#define USES_SURFACE 1
#define USES_GRADIENT_OPACITY 1
#endif
#define USES_TYPE(type) ((USED_TYPES >> (type)) & 1)

INLINE bool is_kind(LayerRef layer, int kind) {
  return USED_KINDS == 1 << kind || (((USED_KINDS >> kind) & 1) && layer->kind == kind);
}

INLINE bool in_image(LayerRef layer) { return USED_TYPES == 0 || layer->route == ROUTE_IMAGE; }

#define ITEM(type, data, index) ((global const type*)(data))[index]

// Without double precision, which a device may lack.
INLINE float narrow(uint2 bits) {
  const int exponent = (int)((bits.y >> 20) & 0x7ff) - 1023 + 127;
  const uint mantissa = ((bits.y << 3) & 0x7fffff) | (bits.x >> 29);
  if (exponent <= 0) return 0.0f;
  if (exponent == 0x7ff - 1023 + 127 && mantissa) return NAN;
  const uint size = exponent >= 255 ? 0x7f800000 : (exponent << 23) + mantissa + ((bits.x >> 28) & 1);
  return as_float((bits.y & 0x80000000) | size);
}

INLINE float narrow_at(Bytes data, size_t i) {
  return narrow((uint2)(ITEM(uint, data, 2 * i), ITEM(uint, data, 2 * i + 1)));
}

// The fourth byte of RGBA voxels is left out: files hold 0 there under colours that are meant to be seen.
INLINE float3 color_item(int type, Bytes data, size_t i) {
  data += i * (type == TYPE_RGB8 ? 3 : 4);
  return (float3)(data[0], data[1], data[2]);
}

INLINE float modulus(float real, float imaginary) { return SQRT(real * real + imaginary * imaginary); }

// A complex voxel gives its magnitude, and a colour its brightest channel.
INLINE float number_item(int type, Bytes data, size_t i) {
#define IS_TYPE(name) (USES_TYPE(TYPE_##name) && type == TYPE_##name)
  if (IS_TYPE(UINT8)) return data[i];
  if (IS_TYPE(INT8)) return ITEM(char, data, i);
  if (IS_TYPE(UINT16)) return ITEM(ushort, data, i);
  if (IS_TYPE(INT16)) return ITEM(short, data, i);
  if (IS_TYPE(UINT32)) return ITEM(uint, data, i);
  if (IS_TYPE(INT32)) return ITEM(int, data, i);
  if (IS_TYPE(UINT64)) return ITEM(ulong, data, i);
  if (IS_TYPE(INT64)) return ITEM(long, data, i);
  if (IS_TYPE(FLOAT32)) return ITEM(float, data, i);
  if (IS_TYPE(FLOAT64)) return narrow_at(data, i);
  if (IS_TYPE(COMPLEX64)) return modulus(ITEM(float, data, 2 * i), ITEM(float, data, 2 * i + 1));
  if (IS_TYPE(COMPLEX128)) return modulus(narrow_at(data, 2 * i), narrow_at(data, 2 * i + 1));
  return IS_TYPE(RGB8) || IS_TYPE(RGBA8) ? most(color_item(type, data, i)) : 0.0f;
}

// The number of a label's colour; 0 if the layer has no such label.
INLINE int find_key(const Volumes* volumes, LayerRef layer, int key) {
  global const int* keys = volumes->keys + layer->first_key;
  int first = 0;
  for (int count = layer->key_count; count > 1; count -= count / 2) {
    if (keys[first + count / 2] <= key) first += count / 2;
  }
  return layer->key_count > 0 && keys[first] == key ? first + 1 : 0;
}

INLINE size_t index_in_slab(LayerRef layer, int3 v) {
  return ((size_t)(v.z & ((1 << layer->slab_shift) - 1)) * layer->size.y + v.y) * layer->size.x + v.x;
}

// Beyond the edge, the outer voxels repeat. A voxel of a hidden cluster is NaN.
OUTLINED float voxel_at(DATA_PARAMS, LayerRef layer, int3 v) {
#if USE_IMAGE
  if (in_image(layer)) return read_imagef(image, nearest_sampler, (int4)(v, 0)).x * layer->image_scale;
#endif
  v = limit_index(v, layer->size.xyz);
  const int slab = v.z >> layer->slab_shift;
  const size_t index = index_in_slab(layer, v);
  const Bytes data = volumes->buffers[layer->first_buffer + slab];
  if (is_kind(layer, KIND_STATISTIC) && layer->first_mask >= 0 &&
      !volumes->buffers[layer->first_mask + slab][index])
    return NAN;
  if (is_kind(layer, KIND_LABELS) && layer->wide_keys)
    return find_key(volumes, layer, ITEM(int, data, index * layer->wide_keys));
  return number_item(layer->type, data, index);
}

OUTLINED float8 general_corners(DATA_PARAMS, LayerRef layer, int3 v) {
  float c[8];
#pragma unroll 1
  for (int i = 0; i < 8; ++i) c[i] = voxel_at(DATA, layer, v + (int3)(i & 1, (i >> 1) & 1, i >> 2));
  return (float8)(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]);
}

// Runs the statement with the layer's voxels at `data` and T as their type, if its route has one.
#define ON_ROUTE(layer, STATEMENT)                         \
  switch (layer->route) {                                  \
    case ROUTE_UINT8:                                      \
      if (USES_TYPE(TYPE_UINT8)) STATEMENT(uchar) break;   \
    case ROUTE_UINT16:                                     \
      if (USES_TYPE(TYPE_UINT16)) STATEMENT(ushort) break; \
    case ROUTE_INT16:                                      \
      if (USES_TYPE(TYPE_INT16)) STATEMENT(short) break;   \
    case ROUTE_FLOAT32:                                    \
      if (USES_TYPE(TYPE_FLOAT32)) STATEMENT(float) break; \
  }

// The eight voxels from v to v + 1, x fastest.
INLINE float8 corners_at(DATA_PARAMS, LayerRef layer, int3 v) {
  if (layer->route > ROUTE_IMAGE && every(as_uint3(v) < as_uint3(layer->size.xyz - 1))) {
    const size_t y = layer->size.x;
    const size_t z = y * layer->size.y;
    const size_t first = v.z * z + v.y * y + v.x;
#define CORNERS(T)                                                                                        \
  {                                                                                                       \
    global const T* p = (global const T*)volumes->buffers[layer->first_buffer] + first;                   \
    return CONVERT(float8, ((T##8)(p[0], p[1], p[y], p[y + 1], p[z], p[z + 1], p[z + y], p[z + y + 1]))); \
  }
    ON_ROUTE(layer, CORNERS)
  }
  return general_corners(DATA, layer, v);
}

INLINE float blend_corners(float8 c, float3 f) {
  const float4 plane = LERP(c.lo, c.hi, f.z);
  const float2 line = LERP(plane.lo, plane.hi, f.y);
  return LERP(line.x, line.y, f.x);
}

INLINE float least_corner(float8 c) {
  const float4 four = LESSER(c.lo, c.hi);
  return LESSER(least(four.xyz), four.w);
}

INLINE float sum_corners(float8 c) {
  const float4 four = c.lo + c.hi;
  return (four.x + four.y) + (four.z + four.w);
}

// Products of one weight for each axis, in the order of the corners.
INLINE float8 corner_weights(float2 x, float2 y, float2 z) {
  const float4 plane = (float4)(x * y.x, x * y.y);
  return (float8)(plane * z.x, plane * z.y);
}

INLINE bool inside_layer(LayerRef layer, float3 p) {
  return every((p >= -0.5f) & (p < CONVERT(float3, layer->size.xyz) - 0.5f));
}
