// The ray caster's light. It works on colours as they are displayed.

#include "volume/rays.cl"

#define OCCLUSION_TAPS 12
#define FACE_LEAN 2.0f

// Where the data is flat, the normal turns to the viewer. One that faces away is mirrored, not flipped, so
// that it changes smoothly across a silhouette.
INLINE float3 facing_normal(float3 slope, float3 to_eye) {
  return unit(slope + to_eye * (0.004f + 2.0f * FLOAT_MAX(-dot3(slope, to_eye), 0.0f)));
}

// The colour has the weight multiplied in.
INLINE float3 shade(Setup setup, float3 color, float weight, float3 normal, float3 to_eye) {
  const float key = dot3(normal, setup->light.xyz);
  const float matt = 0.7f * FLOAT_MAX(key, 0.0f) + 0.3f * dot3(normal, to_eye);
  const float highlight = power(saturate(dot3(normal, unit(setup->light.xyz + to_eye))), setup->phong.w);
  const float share = RECIP(weight);
  // Twice: a scalp has half the brightness of its window, and no bounced light to help it.
  const float3 lit =
      color * double_lift(most(color) * share) * (setup->phong.x + setup->key.xyz * (setup->phong.y * matt));
  // Bright colours level off as a whole. Clipping one channel would shift their hue along the colour bar.
  const float peak = most(lit) * share;
  const float level = SQRT(RSQRT(1.0f + (peak * peak) * (peak * peak)));
  return lit * level + setup->key.xyz * (weight * setup->phong.z * highlight);
}

// Evenly spread over a sphere.
constant float occlusion_directions[OCCLUSION_TAPS][3] = {
    {0, 0.5257f, 0.8507f},   {0, -0.5257f, -0.8507f}, {0.8507f, 0, -0.5257f}, {-0.8507f, 0, 0.5257f},
    {0.5257f, 0.8507f, 0},   {-0.5257f, -0.8507f, 0}, {0, 0.5257f, -0.8507f}, {0, -0.5257f, 0.8507f},
    {-0.8507f, 0, -0.5257f}, {0.8507f, 0, 0.5257f},   {-0.5257f, 0.8507f, 0}, {0.5257f, -0.8507f, 0}};

// From a surface to one of the points that may block its light. All pixels of a pass use the same pattern,
// so there is no grain, and each pass turns it.
INLINE float3 occlusion_offset(Setup setup, int pass, int tap, float3 normal) {
  const float3 axis =
      unit((float3)(fraction(pass * 0.8192f), fraction(pass * 0.6710f), fraction(pass * 0.5497f)) - 0.45f);
  constant float* d = occlusion_directions[tap];
  float3 direction = (float3)(d[0], d[1], d[2]);
  direction -= axis * (2.0f * dot3(axis, direction));
  const float along =
      ((tap * 5 + pass * 7) % OCCLUSION_TAPS + fraction(0.5f + pass * 0.618f)) / OCCLUSION_TAPS;
  return normal * (1.5f * setup->voxel) +
         (direction + normal * 1.1f) * (0.05f * setup->extent * (0.1f + along * along));
}

// How far matter of this extinction blocks light.
INLINE float blocking(Setup setup, float extinction) {
  return 1.0f - transmitted(extinction * 0.02f * setup->extent);
}

// What is left of a pixel's light, given the sum of its taps' blocking.
INLINE float unoccluded(Setup setup, float blocked, float alpha) {
  const float open = 1.0f - blocked / OCCLUSION_TAPS;
  return LERP(1.0f, open * open, setup->occlusion * saturate(2.0f * alpha - 1.0f));
}

// A ray's colour so far, front to back.
typedef struct {
  float3 color;
  float3 normal;  // Where it became half opaque.
  float half_depth;
  float first_depth;
  float clear;  // The share of light that still gets through.
} Composite;

#define OPAQUE_BELOW 0.01f

INLINE Composite empty_composite(void) {
  const Composite none = {(float3)(0.0f), (float3)(0.0f), FAR, FAR, 1.0f};
  return none;
}

// Shades the samples gathered since the last call, as if they all lay at t in the span. The face of a cut is
// barely lit, so that it keeps a slice's contrast between tissues.
INLINE void add_shaded(Composite* sum, Setup setup, Ray ray, float4 gathered, float3 slope, Span span,
                       float t) {
  const float3 normal = facing_normal(with_face(slope, span, setup, t, FACE_LEAN), -ray.direction);
  float3 color = shade(setup, gathered.xyz, gathered.w, normal, -ray.direction);
  if (span.cut) {
    const float3 section = gathered.xyz * (0.85f + 0.25f * dot3(normal, setup->light.xyz));
    color = LERP(color, section, face_share(span, setup, t));
  }
  sum->color += color;
  sum->first_depth = LESSER(sum->first_depth, t);
  if (sum->clear < 0.5f && sum->half_depth == FAR) sum->half_depth = t, sum->normal = normal;
}

// A ray that stopped early counts as opaque, so that no background seeps through.
INLINE float4 composite_color(Composite sum) {
  const float alpha = 1.0f - sum.clear;
  return sum.clear < OPAQUE_BELOW ? (float4)(sum.color / alpha, 1.0f) : (float4)(sum.color, alpha);
}
