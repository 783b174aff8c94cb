// From a work-item to its pixel and ray, and from a ray to the stretches of it that matter.

#include "random.cl"
#include "volume/matter.cl"

typedef const PaneSetup* Setup;

// Every kernel that draws a pane takes these.
#define PANE_PARAMS                                                                                  \
  VOLUME_PARAMS, global const float2 *restrict ranges, global const ushort *restrict sets,           \
      global const float *restrict majorants, global const uchar *restrict distances,                \
      global const uchar *restrict overlay_distances, global float4 *restrict sums, PaneSetup setup, \
      Launch launch

// In the whole picture, for groups of 8 by 8 items. It may lie past the launch's area.
INLINE int2 pixel_of_item(Launch launch) {
  uint turn = launch.first_strip + (uint)get_group_id(1);
  if (launch.strip_stride > 1) turn = turn * launch.strip_stride % launch.strip_count;
  // From the middle outwards, so that a launch ends with its shortest rays.
  const uint left = launch.strip_count - 1 - turn;
  const uint strip = left & 1 ? launch.strip_count - 1 - left / 2 : left / 2;
  // A GPU filters the texels of four neighbouring items together, so they form a square.
  const uint i = get_local_id(1) * 8 + get_local_id(0);
  const uint x = (i & 1) | (i >> 1 & 2) | (i >> 2 & 4), y = (i >> 1 & 1) | (i >> 2 & 2) | (i >> 3 & 4);
  return launch.area.lo + (int2)(get_group_id(0) * 8 + x, strip * STRIP_ROWS + y) * launch.block;
}

INLINE bool is_drawn(Launch launch, int2 pixel) { return pixel.x < launch.area.z && pixel.y < launch.area.w; }

// Keeps the mean of the passes so far. The colour has its alpha multiplied in.
INLINE void add_sample(global float4* sums, Launch launch, int2 pixel, float4 color) {
  sums += (size_t)(pixel.y - launch.region.y) * launch.region.z + (pixel.x - launch.region.x);
  if (launch.block == 1) {
    *sums = launch.pass == 0 ? color : LERP(*sums, color, 1.0f / (launch.pass + 1));
    return;
  }
  const int2 size = LESSER((int2)(launch.block), launch.area.hi - pixel);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) sums[(size_t)y * launch.region.z + x] = color;
  }
}

// From the middle of the pane to where this pass samples the pixel.
INLINE float3 pane_offset(Setup setup, Launch launch, int2 pixel) {
  const float2 at = CONVERT(float2, pixel) - setup->middle.xy +
                    (float2)(launch.jitter_x, launch.jitter_y) * (float)launch.block;
  return setup->right.xyz * at.x + setup->down.xyz * at.y;
}

// Where between two steps a ray's samples lie. It differs from pixel to pixel and from pass to pass, which
// leaves no rings.
INLINE float step_phase(Setup setup, Launch launch, int2 pixel) {
  const uint phase = pixel.x * 0xc13fa9a9u + pixel.y * 0x91e10da5u + launch.pass * 0x9e3779b9u + setup->seed;
  return (float)(int)(phase >> 8) * 0x1p-24f;
}

typedef struct {
  float3 origin;
  float3 direction;
  float start;  // Millimetres along it, like every t.
} Ray;

INLINE float3 point_at(Ray ray, float t) { return ray.origin + ray.direction * t; }

// Its origin is its nearest point to the scene's middle, where floats are finest.
INLINE Ray camera_ray(Setup setup, Launch launch, int2 pixel) {
  const float3 offset = pane_offset(setup, launch, pixel);
  const float3 through = setup->center.xyz + offset;
  const float3 slanted = setup->forward.xyz + offset * setup->forward.w;
  const float3 direction = unit(slanted);
  const float past = dot3(through, direction);
  const float start = setup->forward.w > 0.0f ? past - dot3(slanted, direction) / setup->forward.w : -FAR;
  const Ray ray = {through - direction * past, direction, start};
  return ray;
}

// A stretch of a ray, and the normal of the face through which it begins.
typedef struct {
  float3 face;
  float from;
  float to;
  bool cut;  // A plane or the cut-out made the face.
} Span;

INLINE Span narrow_span(Span span, float3 entries, float3 exits, Affine axes, float3 direction) {
  const float entry = most(entries);
  if (entry > span.from) {
    const float3 axis = entry == entries.x ? axes.x.xyz : entry == entries.y ? axes.y.xyz : axes.z.xyz;
    span.face = dot3(axis, direction) > 0.0f ? -axis : axis;
    span.from = entry;
  }
  span.to = LESSER(span.to, least(exits));
  return span;
}

INLINE Span box_span(Ray ray, Affine to_box, float3 low, float3 high) {
  const float3 origin = map_point(to_box, ray.origin);
  const float3 pace = reciprocal(map_vector(to_box, ray.direction));
  const float3 a = (low - origin) * pace;
  const float3 b = (high - origin) * pace;
  const Span whole = {-ray.direction, ray.start, FAR, false};
  return narrow_span(whole, LESSER(a, b), GREATER(a, b), to_box, ray.direction);
}

INLINE Span layer_span(Ray ray, LayerRef layer) {
  return box_span(ray, layer->to_voxel, -0.5f, CONVERT(float3, layer->size.xyz) - 0.5f);
}

INLINE Span grid_span(Ray ray, Setup setup) {
  return box_span(ray, setup->grid.to_cell, 0.0f, CONVERT(float3, setup->grid.cells.xyz));
}

// What clipping leaves of a span: `kept`, without the gap that the cut-out makes.
typedef struct {
  Span kept;
  float3 gap_face;
  float gap_from;
  float gap_to;
} Cuts;

INLINE Cuts cut_span(Ray ray, Setup setup, Span span) {
#pragma unroll
  for (int i = 0; i < 3; ++i) {
    if (i >= setup->plane_count) break;
    const float4 plane = setup->planes[i];
    const float approach = dot3(plane.xyz, ray.direction);
    const float t = (plane.w - dot3(plane.xyz, ray.origin)) / (approach == 0.0f ? 1e-15f : approach);
    if (approach >= 0.0f) span.to = LESSER(span.to, t);
    if (approach < 0.0f && t > span.from) span.from = t, span.face = plane.xyz, span.cut = true;
  }
  Cuts cuts = {span, (float3)(0.0f), FAR, FAR};
  const float3 sides = setup->cutout_sides.xyz;
  if (sides.x == 0.0f) return cuts;
  const float3 pace = reciprocal(ray.direction);
  const float3 t = (setup->cutout_corner.xyz - ray.origin) * pace;
  const float3 exits = pace * sides < 0.0f ? t : (float3)(FAR);
  const float from = most(pace * sides > 0.0f ? t : (float3)(-FAR));
  const float to = least(exits);
  if (from < to) cuts.gap_from = from, cuts.gap_to = to, cuts.gap_face = exits == to ? sides : (float3)(0.0f);
  return cuts;
}

INLINE bool is_kept(const Cuts* cuts, float t) {
  return t >= cuts->kept.from && t < cuts->kept.to && !(t >= cuts->gap_from && t < cuts->gap_to);
}

INLINE bool is_cut_away(Setup setup, float3 point) {
  bool cut = every((point - setup->cutout_corner.xyz) * setup->cutout_sides.xyz > 0.0f);
#pragma unroll
  for (int i = 0; i < 3; ++i)
    cut |= i < setup->plane_count && dot3(setup->planes[i].xyz, point) > setup->planes[i].w;
  return cut;
}

// From 1 at the face where a span begins, to 0 five voxels behind it.
INLINE float face_share(Span span, Setup setup, float t) {
  const float depth = (t - span.from) * RECIP(setup->voxel);
  return depth < 0.0f ? 0.0f : saturate(2.5f - 0.5f * depth);
}

// Just behind a cut, the cut's own normal replaces the data's, whose gradient would show surfaces that are
// not there. It leans this far to the viewer, so that a face that is turned from the light can still be read.
INLINE float3 with_face(float3 slope, Span span, Setup setup, float t, float lean) {
  const float share = face_share(span, setup, t);
  return share == 0.0f ? slope : LERP(slope, unit(span.face) - setup->forward.xyz * lean, share);
}

INLINE Span span_past_gap(const Cuts* cuts) {
  const Span rest = {cuts->gap_face, cuts->gap_to, cuts->kept.to, true};
  return cuts->gap_to > cuts->kept.from ? rest : cuts->kept;
}

INLINE Span span_at(const Cuts* cuts, float t) {
  return t >= cuts->gap_to ? span_past_gap(cuts) : cuts->kept;
}

INLINE float3 with_cut_faces(float3 slope, const Cuts* cuts, Setup setup, float t, float lean) {
  return with_face(slope, span_at(cuts, t), setup, t, lean);
}

// A ray in the cells' coordinates.
typedef struct {
  float3 origin;
  float3 direction;
  float3 pace;
} CellRay;

INLINE CellRay cell_ray(Ray ray, Setup setup) {
  const float3 direction = map_vector(setup->grid.to_cell, ray.direction);
  const CellRay result = {map_point(setup->grid.to_cell, ray.origin), direction, reciprocal(direction)};
  return result;
}

INLINE int3 cell_at(CellRay ray, Setup setup, float t) {
  return limit_index(CONVERT(int3, ray.origin + ray.direction * t), setup->grid.cells.xyz);
}

INLINE int cell_index(Setup setup, int3 cell) {
  return (cell.z * setup->grid.cells.y + cell.y) * setup->grid.cells.x + cell.x;
}

// Where the ray leaves the cells that are less than this distance from the given one.
INLINE float cell_exit(CellRay ray, int3 cell, int distance) {
  const int3 face = cell + (ray.pace > 0.0f ? (int3)(distance) : (int3)(1 - distance));
  return least((CONVERT(float3, face) - ray.origin) * ray.pace);
}

// Sample n of a ray lies at t = (n + phase) * step. This is the first at or past t.
INLINE int sample_from(Setup setup, float phase, float t) {
  return -(int)FLOOR(limit(phase - t * RECIP(setup->step), -1e8f, 1e8f));
}
