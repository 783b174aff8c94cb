// Shaded compositing, isosurfaces and glass, for any layers and any sampling.

#include "volume/occlusion.cl"

INLINE bool has_isosurface(DATA_PARAMS, Setup setup) {
  return USES_SURFACE && setup->mode != MODE_SHADED && is_kind(volumes->layers, KIND_SCALAR);
}

INLINE bool within_isosurface(DATA_PARAMS, Setup setup, float3 point) {
  const LayerRef layer = volumes->layers;
  const float3 p = map_point(layer->to_voxel, point);
  return inside_layer(layer, p) &&
         value_at(DATA, layer, p, setup->sampling) * layer->scale + layer->offset >= setup->iso_level;
}

// The isosurface that the ray crossed in the step before t, as the matter that stops as much light in one
// step. It moves t onto the surface.
OUTLINED Matter cross_isosurface(DATA_PARAMS, Setup setup, Ray ray, const Cuts* cuts, bool entering,
                                 int crossings, float* t) {
  float back = setup->step;
#pragma unroll 1
  for (int i = 0; i < 5; ++i) {
    back *= 0.5f;
    const bool within = is_kept(cuts, *t - back) && within_isosurface(DATA, setup, point_at(ray, *t - back));
    if (within == entering) *t -= back;
  }
  const LayerRef layer = volumes->layers;
  float alpha = layer->opacity;
  if (setup->mode == MODE_GLASS) {
    // Glass shows at its rims. Deeper sheets fade, or the folds of a brain would add up to fog.
    const float3 slope = with_cut_faces(matter_slope(DATA, 0, 0.0f, point_at(ray, *t), setup->smoothing),
                                        cuts, setup, *t, FACE_LEAN);
    const float rim = 1.0f - dot3(facing_normal(slope, -ray.direction), -ray.direction);
    alpha *= (0.07f + 0.8f * rim * rim) / (1.0f + 0.6f * crossings * crossings);
  }
  const float3 color = volumes->colors[table_index(LERP(setup->iso_level, 1.0f, 0.7f))].xyz;
  const Matter sheet = {color, -M_LN2_F * log2_one(1.0f - 0.9999f * alpha) / setup->step, 0.0f, 0};
  return sheet;
}

// Clusters and regions that are `bold` keep their bodies at opacities where they would only tint the
// underlay.
OUTLINED Composite march_layers(DATA_PARAMS, Setup setup, global const ushort* sets,
                                global const uchar* distances, int shown, bool bold, Ray ray, float phase) {
  Composite sum = empty_composite();
  const Span box = shown == 1 ? layer_span(ray, volumes->layers) : grid_span(ray, setup);
  if (box.from >= box.to) return sum;
  const Cuts cuts = cut_span(ray, setup, box);
  const Cuts first_cuts = cut_span(ray, setup, layer_span(ray, volumes->layers));
  const Span span = shown & ~setup->clipped ? box : cuts.kept;
  const CellRay cells = cell_ray(ray, setup);
  const bool surface = (shown & 1) && has_isosurface(DATA, setup);
  bool within = false;
  int crossings = 0;

  const int end = sample_from(setup, phase, span.to);
  int n = sample_from(setup, phase, span.from);
  while (n < end && sum.clear >= OPAQUE_BELOW) {
    float4 gathered = 0.0f;
    Matter heaviest = no_matter();
    float heaviest_weight = 0.0f;
    float heaviest_t = 0.0f;
    while (n < end && gathered.w <= setup->shade_gap && sum.clear >= OPAQUE_BELOW) {
      float t = (n++ + phase) * setup->step;
      int set = is_kept(&cuts, t) ? shown : shown & ~setup->clipped;
      if (setup->skip_empty) {
        const int3 cell = cell_at(cells, setup, t);
        const int distance = distances[cell_index(setup, cell)];
        if (distance > 0 && !within) {
          const int next = sample_from(setup, phase, cell_exit(cells, cell, distance));
          n = GREATER(n, next);
          continue;
        }
        set &= sets[cell_index(setup, cell)];
      }
      Matter matter = no_matter();
      const float3 point = point_at(ray, t);
      if (surface && within != ((set & 1) && within_isosurface(DATA, setup, point))) {
        within = !within;
        matter = cross_isosurface(DATA, setup, ray, &first_cuts, within, crossings++, &t);
      }
      matter = add_matter(DATA, matter, point, surface ? set & ~1 : set, setup->sampling);
      if (matter.extinction == 0.0f) continue;
      const LayerRef layer = volumes->layers + matter.layer;
      if (bold && (is_kind(layer, KIND_LABELS) || is_kind(layer, KIND_STATISTIC))) {
        matter.extinction =
            GREATER(matter.extinction, 100.0f * layer->opacity * layer->opacity / setup->extent);
      }
      const float weight = sum.clear * (1.0f - transmitted(matter.extinction * setup->step));
      gathered += (float4)(matter.color * weight, weight);
      sum.clear -= weight;
      if (weight >= heaviest_weight) heaviest = matter, heaviest_weight = weight, heaviest_t = t;
    }
    if (gathered.w > 0.0f) {
      const float3 slope =
          matter_slope(DATA, heaviest.layer, heaviest.value, point_at(ray, heaviest_t), setup->smoothing);
      Span entered = span_at(heaviest.layer == 0 ? &first_cuts : &cuts, heaviest_t);
      if (!((setup->clipped >> heaviest.layer) & 1)) entered.from = FAR;
      add_shaded(&sum, setup, ray, gathered, slope, entered, heaviest_t);
    }
  }
  return sum;
}

INLINE float layers_blocking(DATA_PARAMS, Setup setup, global const ushort* sets, float3 point) {
  const int3 cell = limit_index(CONVERT(int3, map_point(setup->grid.to_cell, point)), setup->grid.cells.xyz);
  int set = sets[cell_index(setup, cell)] & (is_cut_away(setup, point) ? ~setup->clipped : ~0);
  if ((set & 1) && has_isosurface(DATA, setup)) {
    if (within_isosurface(DATA, setup, point)) return volumes->layers->opacity;
    set &= ~1;
  }
  return blocking(setup, add_matter(DATA, no_matter(), point, set, SAMPLING_LINEAR).extinction);
}

kernel HAND_VECTORIZED void cast_layers(PANE_PARAMS) {
  OPEN_VOLUMES;
  const int2 pixel = pixel_of_item(launch);
  if (!is_drawn(launch, pixel)) return;
  const Ray ray = camera_ray(&setup, launch, pixel);
  const float phase = step_phase(&setup, launch, pixel);

  // Everything, and then the overlays alone, to show what the underlay hides of them.
  Composite seen = empty_composite();
  Composite buried = empty_composite();
#pragma unroll 1
  for (int round = 0; round < 2; ++round) {
    const Composite sum = march_layers(DATA, &setup, sets, round ? overlay_distances : distances,
                                       setup.visible & ~round, round || setup.mode == MODE_GLASS, ray, phase);
    if (round)
      buried = sum;
    else
      seen = sum;
    if (seen.half_depth == FAR || setup.show_through == 0.0f) break;
  }

  OCCLUDE(seen, setup, ray, launch.pass, layers_blocking(DATA, &setup, sets, point))

  float4 color = composite_color(seen);
  if (buried.first_depth < FAR) {
    const float depth = GREATER(buried.first_depth - seen.half_depth + setup.voxel, 0.0f);
    const float4 ghost = composite_color(buried) * setup.show_through * saturate(depth / setup.voxel) *
                         transmitted(depth / (0.6f * setup.extent)) * saturate(2.0f * color.w - 1.0f);
    color = ghost + color * (1.0f - ghost.w);
  }
  add_sample(sums, launch, pixel, color);
}
