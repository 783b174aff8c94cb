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

kernel void draw_slice(PANE_PARAMS) {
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
        stored_at(DATA, layer, p, layer->kind == KIND_LABELS ? SAMPLING_NEAREST : setup.sampling);
    const float4 color = flat_color(DATA, &setup, i, value, p);
    if (color.w == 0.0f || (layer->outline && !on_outline(DATA, &setup, layer, point, value))) continue;
    sum = color + sum * (1.0f - color.w);
  }
  add_sample(sums, launch, pixel, sum);
}
