// What the layers hold at a point: colours are looked up after interpolation, each layer on its own grid.

#include "volume/sampling.cl"

INLINE int table_index(float position) {
  return (int)limit(position * (TABLE_SIZE - 1) + 0.5f, 0.0f, TABLE_SIZE - 1);
}

// The number of the colour that a stored value has in its layer's table.
INLINE int color_index(const Volumes* volumes, LayerRef layer, float stored) {
  const float value = stored * layer->scale + layer->offset;
  if (is_kind(layer, KIND_LABELS)) {
    if (layer->wide_keys) return (int)stored;
    return MAGNITUDE(value) < 2e9f ? find_key(volumes, layer, (int)rint(value)) : 0;
  }
  if (!is_kind(layer, KIND_STATISTIC)) return value == value ? table_index(value) : TABLE_SIZE;
  const float2 tail = value > 0.0f ? layer->tails.lo : layer->tails.hi;
  if (!(MAGNITUDE(value) >= tail.x)) return TABLE_SIZE;
  return table_index((MAGNITUDE(value) - tail.x) * tail.y) / 2 + (value > 0.0f ? 0 : TABLE_SIZE / 2);
}

// The colour, and the extinction per millimetre.
INLINE float4 color_of(const Volumes* volumes, LayerRef layer, float stored) {
  return volumes->colors[layer->first_color + color_index(volumes, layer, stored)];
}

// The stored value of any kind of layer; NaN outside it.
INLINE float stored_at(DATA_PARAMS, LayerRef layer, float3 p, int sampling) {
  if (!inside_layer(layer, p)) return NAN;
  return is_kind(layer, KIND_LABELS) ? label_at(DATA, layer, p, sampling)
                                     : value_at(DATA, layer, p, sampling);
}

// A surface has the low values at which matter begins, and so the dark end of most colour maps. Lit colours
// are multiplied by this, given their brightest channel.
INLINE float double_lift(float brightest) { return RSQRT(FLOAT_MAX(brightest, 1e-3f)); }
INLINE float lift(float brightest) { return SQRT(double_lift(brightest)); }

typedef struct {
  float3 color;
  float extinction;
  float value;  // The stored value of the layer that gives it its shape.
  int layer;
} Matter;

// Adds the layers of the set, one bit each, to what is there. A layer tints those before it, and adds
// matter of its own.
OUTLINED Matter add_matter(DATA_PARAMS, Matter matter, float3 point, int set, int sampling) {
#pragma unroll 1
  for (int i = 0; set; ++i, set >>= 1) {
    if (!(set & 1)) continue;
    const LayerRef layer = volumes->layers + i;
    const float3 p = map_point(layer->to_voxel, point);
    const float value = stored_at(DATA, layer, p, sampling);
    if (value != value) continue;
    float4 own = color_of(volumes, layer, value);
    if (own.w == 0.0f) continue;
    if (is_kind(layer, KIND_RGB)) own.xyz = rgb_at(volumes, layer, p, sampling);
    if (USES_GRADIENT_OPACITY && layer->gradient_opacity > 0.0f) {
      const float3 slope = slope_at(DATA, layer, p, value, 0.0f);
      own.w *= LERP(1.0f, saturate(6.0f * SQRT(dot3(slope, slope))), layer->gradient_opacity);
    }
    if (own.w == 0.0f) continue;
    const float tint = layer->opacity * (is_kind(layer, KIND_SCALAR) ? saturate(8.0f * own.w) : 1.0f);
    if (own.w > matter.extinction) {
      matter.layer = i;
      matter.value = value;
    }
    const float kept = (1.0f - tint) * matter.extinction / (matter.extinction + own.w);
    matter.color = LERP(own.xyz, matter.color, kept);
    matter.extinction += own.w;
  }
  return matter;
}

INLINE Matter no_matter(void) {
  const Matter none = {(float3)(0.0f), 0.0f, 0.0f, 0};
  return none;
}

INLINE float3 matter_slope(DATA_PARAMS, int index, float value, float3 point, float smoothing) {
  const LayerRef layer = volumes->layers + index;
  float3 p = map_point(layer->to_voxel, point);
  const float3 high = CONVERT(float3, layer->size.xyz);
  p = (float3)(limit(p.x, -0.5f, high.x), limit(p.y, -0.5f, high.y), limit(p.z, -0.5f, high.z));
  // A map's voxels are coarse beside its clusters, which a wide stencil would straddle.
  return slope_at(DATA, layer, p, value, is_kind(layer, KIND_STATISTIC) ? 0.5f * smoothing : smoothing);
}
