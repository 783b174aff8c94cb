// A slice through all layers.

#include "volume/flat.cl"

// Whether a different label lies within a line's width.
INLINE bool on_outline(DATA_PARAMS, Setup setup, LayerRef layer, float3 point, float label) {
#pragma unroll 1
  for (int i = 0; i < 4; ++i) {
    const float3 side =
        (i & 1 ? setup->right.xyz : setup->down.xyz) * (i & 2 ? setup->middle.z : -setup->middle.z);
    if (stored_at(DATA, layer, map_point(layer->to_voxel, point + side), SAMPLING_NEAREST) != label)
      return true;
  }
  return false;
}

// The air in a scan is noise, below this place in the window.
#define AIR_BELOW 0.12f

// Whether the voxel is dark, and so is all from it to the edge in two of the pane's four directions. Bone and
// fluid are as dark as air, but enclosed.
INLINE bool in_open_air(DATA_PARAMS, Setup setup, LayerRef layer, float3 p, float value) {
  if (value * layer->scale + layer->offset >= AIR_BELOW) return false;
  const float stride = GREATER(most(CONVERT(float3, layer->size.xyz)) / 100.0f, 1.0f);
  int open = 0;
#pragma unroll 1
  for (int side = 0; side < 4 && open < 2; ++side) {
    const float3 axis = map_vector(layer->to_voxel, side & 1 ? setup->right.xyz : setup->down.xyz);
    const float3 step = axis * ((side & 2 ? stride : -stride) / most(GREATER(axis, -axis)));
    float3 at = p + step;
#pragma unroll 1
    for (int n = 0; n <= 100 && inside_layer(layer, at); ++n, at += step) {
      if (value_at(DATA, layer, at, SAMPLING_NEAREST) * layer->scale + layer->offset >= AIR_BELOW) break;
    }
    open += !inside_layer(layer, at);
  }
  return open == 2;
}

kernel HAND_VECTORIZED void draw_slice(PANE_PARAMS) {
  OPEN_VOLUMES;
  const int2 pixel = pixel_of_item(launch);
  if (!is_drawn(launch, pixel)) return;
  const float3 point = setup.center.xyz + pane_offset(&setup, launch, pixel);
  float4 sum = 0.0f;
#pragma unroll 1
  for (int i = 0; i < setup.layer_count; ++i) {
    if (!((setup.visible >> i) & 1)) continue;
    const LayerRef layer = layers + i;
    const float3 p = map_point(layer->to_voxel, point);
    // A label is that of the nearest voxel, as the crosshair reads it.
    const float value =
        stored_at(DATA, layer, p, is_kind(layer, KIND_LABELS) ? SAMPLING_NEAREST : setup.sampling);
    float4 color = flat_color(DATA, &setup, i, value, p);
    // A map with nothing under it shows its own extent, as a dark shape.
    if (i == 0 && is_kind(layer, KIND_STATISTIC) && color.w == 0.0f && value == value)
      color = (float4)(0.2f, 0.2f, 0.2f, 1.0f) * layer->opacity;
    if (color.w == 0.0f || (layer->outline && !on_outline(DATA, &setup, layer, point, value))) continue;
    if (i == 0 && setup.clear_low && is_kind(layer, KIND_SCALAR) &&
        in_open_air(DATA, &setup, layer, p, value))
      continue;
    sum = color + sum * (1.0f - color.w);
  }
  add_sample(sums, launch, pixel, sum);
}
