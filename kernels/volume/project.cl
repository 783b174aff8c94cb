// Maximum, minimum and mean projections.

#include "volume/flat.cl"

// Of a layer's samples, the projection shows the one that scores highest. NaN never does.
INLINE float projection_score(const Volumes* volumes, Setup setup, LayerRef layer, float stored) {
  const float value = stored * layer->scale + layer->offset;
  if (is_kind(layer, KIND_SCALAR) || is_kind(layer, KIND_RGB))
    return setup->mode == MODE_MINIMUM ? -value : value;
  if (color_of(volumes, layer, stored).w == 0.0f) return -FAR;
  return is_kind(layer, KIND_LABELS) ? 1.0f : MAGNITUDE(value);
}

// Statistics show their strongest value and labels their nearest, whatever the projection.
INLINE float4 project_layer(DATA_PARAMS, Setup setup, global const float2* ranges, int index, Ray ray,
                            float phase) {
  const LayerRef layer = volumes->layers + index;
  const Span box = layer_span(ray, layer);
  const Cuts whole = {box, (float3)(0.0f), FAR, FAR};
  const Cuts cuts = (setup->clipped >> index) & 1 ? cut_span(ray, setup, box) : whole;
  const CellRay cells = cell_ray(ray, setup);
  const bool labels = is_kind(layer, KIND_LABELS);
  const bool mean = setup->mode == MODE_MEAN && is_kind(layer, KIND_SCALAR);
  float best = NAN, best_score = -FAR, best_t = 0.0f, total = 0.0f, count = 0.0f;
  const int end = sample_from(setup, phase, cuts.kept.to);
  for (int n = sample_from(setup, phase, cuts.kept.from), cell_end = n; n < end; ++n) {
    const float t = (n + phase) * setup->step;
    if (n >= cell_end && setup->skip_empty && !mean) {
      const int3 cell = cell_at(cells, setup, t);
      const float2 range = ranges[(size_t)index * setup->grid.cells.w + cell_index(setup, cell)];
      cell_end = sample_from(setup, phase, cell_exit(cells, cell, 1));
      const bool promising =
          range.x <= range.y &&
          ((labels && range.x < range.y) || projection_score(volumes, setup, layer, range.x) > best_score ||
           projection_score(volumes, setup, layer, range.y) > best_score);
      if (!promising) {
        n = GREATER(n, cell_end - 1);
        continue;
      }
    }
    if (!is_kept(&cuts, t)) continue;
    const float value = stored_at(DATA, layer, map_point(layer->to_voxel, point_at(ray, t)), setup->sampling);
    if (value != value) continue;
    total += value, count += 1.0f;
    const float score = projection_score(volumes, setup, layer, value);
    if (score > best_score) best = value, best_score = score, best_t = t;
    if (labels && best_score > 0.0f) break;
  }
  return flat_color(DATA, setup, index, mean ? total / count : best,
                    map_point(layer->to_voxel, point_at(ray, best_t)));
}

kernel HAND_VECTORIZED void project(PANE_PARAMS) {
  OPEN_VOLUMES;
  const int2 pixel = pixel_of_item(launch);
  if (!is_drawn(launch, pixel)) return;
  const Ray ray = camera_ray(&setup, launch, pixel);
  float4 sum = 0.0f;
#pragma unroll 1
  for (int i = 0; i < setup.layer_count; ++i) {
    if (!((setup.visible >> i) & 1)) continue;
    const float4 color = project_layer(DATA, &setup, ranges, i, ray, step_phase(&setup, launch, pixel));
    sum = color + sum * (1.0f - color.w);
  }
  add_sample(sums, launch, pixel, sum);
}
