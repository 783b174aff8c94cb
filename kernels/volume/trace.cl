// Path tracing. Free paths come from delta tracking against each cell's majorant, and paths end by Russian
// roulette alone, so the mean of the passes is unbiased.

#include "volume/rays.cl"

#define GLOSS_EXPONENT 120.0f

typedef struct {
  Matter matter;  // With no extinction if the ray escaped.
  float3 point;
  float3 face;  // The normal of a cut just before the point, or zero.
} Collision;

INLINE float free_depth(uint* random) { return -M_LN2_F * log2_one(1.0f - random_unit(random)); }

OUTLINED Collision collide(DATA_PARAMS, Setup setup, global const ushort* sets, global const float* majorants,
                           global const uchar* distances, Ray ray, uint* random) {
  Collision hit = {no_matter(), (float3)(0.0f), (float3)(0.0f)};
  const Span box = setup->visible == 1 ? layer_span(ray, volumes->layers) : grid_span(ray, setup);
  const Cuts cuts = cut_span(ray, setup, box);
  const bool all_clipped = !(setup->visible & ~setup->clipped);
  const Span span = all_clipped ? cuts.kept : box;
  const CellRay cells = cell_ray(ray, setup);
  const float nudge = 1e-5f * (MAGNITUDE(span.from) + MAGNITUDE(span.to) + setup->extent);
  float depth = free_depth(random);
  for (float t = span.from; t < span.to;) {
    if (all_clipped && t >= cuts.gap_from && t < cuts.gap_to) {
      t = cuts.gap_to;
      continue;
    }
    const int3 cell = cell_at(cells, setup, t + nudge);
    const int index = cell_index(setup, cell);
    const int distance = distances[index];
    const float exit = limit(cell_exit(cells, cell, GREATER(distance, 1)), t + nudge, span.to);
    const float majorant = distance > 0 ? 0.0f : majorants[index];
    while (depth < majorant * (exit - t)) {
      t += depth / majorant;
      hit.point = point_at(ray, t);
      const int set = sets[index] & (is_kept(&cuts, t) ? ~0 : ~setup->clipped);
      hit.matter = add_matter(DATA, no_matter(), hit.point, set, setup->sampling);
      if (random_unit(random) * majorant < hit.matter.extinction) {
        // A ray that starts inside the volume has crossed no face there.
        const bool crossed = cuts.kept.from > ray.start || (t >= cuts.gap_to && cuts.gap_to > ray.start);
        if (crossed && (setup->clipped >> hit.matter.layer) & 1)
          hit.face = with_cut_faces(0.0f, &cuts, setup, t, 0.0f);
        return hit;
      }
      depth = free_depth(random);
    }
    depth -= majorant * (exit - t);
    t = exit;
  }
  hit.matter.extinction = 0.0f;
  return hit;
}

// A random direction whose angle from the axis has this cosine.
OUTLINED float3 around(float3 axis, float cosine, uint* random) {
  const float sign = axis.z >= 0.0f ? 1.0f : -1.0f;
  const float a = -1.0f / (sign + axis.z);
  const float3 first =
      (float3)(1.0f + sign * axis.x * axis.x * a, sign * axis.x * axis.y * a, -sign * axis.x);
  const float3 second = (float3)(axis.x * axis.y * a, sign + axis.y * axis.y * a, -axis.y);
  const float angle = 2.0f * M_PI_F * random_unit(random);
  const float sine = SQRT(saturate(1.0f - cosine * cosine));
  return unit(axis * cosine + (first * native_cos(angle) + second * native_sin(angle)) * sine);
}

// How a collision scatters: a mix of three lobes, each of which integrates to 1 over the sphere. Only the
// albedo loses light.
typedef struct {
  float3 albedo;
  float3 normal;
  float3 mirror;
  float glossy;  // The shares of a clear coat and of a matt surface. The rest scatters evenly.
  float matt;
} Scattering;

INLINE float3 linear_color(float3 color) {
  return color * (color * (color * 0.305306011f + 0.682171111f) + 0.012522878f);
}

INLINE Scattering scattering_at(DATA_PARAMS, Setup setup, Collision hit, float3 direction) {
  float3 slope = matter_slope(DATA, hit.matter.layer, hit.matter.value, hit.point, setup->smoothing);
  slope = LERP(slope, unit(hit.face), SQRT(dot3(hit.face, hit.face)));
  const float steepness = SQRT(dot3(slope, slope));
  const float surface = setup->surface * saturate(steepness * 40.0f);
  const float3 normal = steepness > 1e-9f ? slope / steepness : -direction;
  const float facing = -dot3(normal, direction);
  const float fresnel = facing > 0.0f ? 0.08f + 0.5f * power(saturate(1.0f - facing), 5.0f) : 0.0f;
  const float glossy = surface * setup->gloss * fresnel;
  const Scattering result = {linear_color(hit.matter.color * lift(most(hit.matter.color))) * setup->albedo,
                             normal, direction + normal * (2.0f * facing), glossy,
                             surface * (1.0f - setup->gloss * fresnel)};
  return result;
}

// The share of light from this direction that goes along the path, per steradian.
INLINE float3 scattered(Scattering s, float3 direction) {
  const float coat =
      power(saturate(dot3(s.mirror, direction)), GLOSS_EXPONENT) * (GLOSS_EXPONENT + 1.0f) * 0.5f;
  const float body = s.matt * saturate(dot3(s.normal, direction)) + (1.0f - s.matt - s.glossy) * 0.25f;
  return (s.glossy * coat + s.albedo * body) * M_1_PI_F;
}

INLINE float3 scatter(Scattering s, float3* throughput, uint* random) {
  const float lobe = random_unit(random);
  const float u = 1.0f - random_unit(random);
  const bool coat = lobe < s.glossy;
  if (!coat) *throughput *= s.albedo;
  const float cosine = coat                       ? power(u, 1.0f / (GLOSS_EXPONENT + 1.0f))
                       : lobe < s.glossy + s.matt ? SQRT(u)
                                                  : 2.0f * u - 1.0f;
  return around(coat ? s.mirror : s.normal, cosine, random);
}

kernel HAND_VECTORIZED void trace(PANE_PARAMS) {
  OPEN_VOLUMES;
  const int2 pixel = pixel_of_item(launch);
  if (!is_drawn(launch, pixel)) return;
  uint random = hash(hash(hash(setup.seed + launch.pass) + pixel.x) + pixel.y);
  Ray ray = camera_ray(&setup, launch, pixel);
  float3 light = 0.0f;
  float3 throughput = 1.0f;
  float3 onward = 0.0f;    // Where the path goes after the ray to the key light.
  float3 from_key = 0.0f;  // What that ray brings if nothing is in its way.
  bool to_key = false;
  int bounces = 0;

  // Rays of both kinds share one call, which keeps a GPU's lanes together.
  for (;;) {
    const Collision hit = collide(DATA, &setup, sets, majorants, distances, ray, &random);
    const bool escaped = hit.matter.extinction == 0.0f;
    if (to_key) {
      if (escaped) light += from_key;
      if (most(throughput) == 0.0f) break;
      ray.direction = onward;
      to_key = false;
      continue;
    }
    if (escaped) {
      const float height = saturate(0.5f + dot3(ray.direction, setup.up.xyz));
      if (bounces > 0) light += throughput * LERP(setup.ground.xyz, setup.sky.xyz, height);
      break;
    }
    const Scattering s = scattering_at(DATA, &setup, hit, ray.direction);
    ray.origin = hit.point;
    ray.start = 0.0f;
    ray.direction = around(setup.light.xyz, LERP(setup.light.w, 1.0f, random_unit(&random)), &random);
    from_key = throughput * scattered(s, ray.direction) * setup.key.xyz;
    onward = scatter(s, &throughput, &random);
    const float survival = LESSER(2.0f * most(throughput), ++bounces < 64 ? 1.0f : 0.97f);
    throughput = random_unit(&random) < survival ? throughput / survival : (float3)(0.0f);
    to_key = most(from_key) > 0.0f;
    if (to_key) continue;
    if (most(throughput) == 0.0f) break;
    ray.direction = onward;
  }
  add_sample(sums, launch, pixel, (float4)(light, bounces > 0 ? 1.0f : 0.0f));
}
