// Unlit colours, for slices and projections. Each layer is laid over those before it.

#include "volume/rays.cl"

// With its alpha multiplied in. The underlay covers all of its box, and an overlay only what it shows in 3D.
INLINE float4 flat_color(DATA_PARAMS, Setup setup, int index, float value, float3 p) {
  const LayerRef layer = volumes->layers + index;
  if (value != value) return 0.0f;
  float4 color = color_of(volumes, layer, value);
  bool covers = color.w > 0.0f;
  if (index == 0 && (is_kind(layer, KIND_SCALAR) || is_kind(layer, KIND_RGB))) {
    covers = !setup->clear_low || value * layer->scale + layer->offset > 0.0f;
  }
  if (!covers) return 0.0f;
  if (is_kind(layer, KIND_RGB)) color.xyz = rgb_at(volumes, layer, p, setup->sampling);
  return (float4)(color.xyz, 1.0f) * layer->opacity;
}
