// A first kernel. It runs once for each pixel.
// Change a number, then save or press Ctrl+Enter.
#include "voxflame.cl"

// Rises and falls between 0 and 1, once for each unit.
static float wave(float x) {
  const float t = fabs(2 * (x - floor(x)) - 1);
  return t * t * (3 - 2 * t);
}

kernel void rings(
    OUTPUT, int2 size, float time, float4 mouse,
    float count,   // @slider 1 12 = 5
    float wobble,  // @slider 0 1 = 0.35
    float3 inner,  // @color = #ff7a29
    float3 outer)  // @color = #3d6bff
{
  const float2 middle = centered(mouse.xy, size);
  const float2 p = centered(pixel_center(), size) - middle;
  float3 light = (float3)(0.0f);
  for (int i = 0; i < 3; ++i) {
    const float2 phase = 0.5f * p + 0.15f * time + i / 3.0f;
    const float2 bend =
        (float2)(wave(phase.y), wave(phase.x));
    const float2 q = p + 0.4f * wobble * (bend - 0.5f);
    const float r = sqrt(dot(q, q));
    const float gap = wave(count * r - 0.3f * time);
    const float3 color = mix(inner, outer, fmin(r, 1.0f));
    light += color * color / (2 + 150 * gap) / (0.1f + r * r);
  }
  put_pixel(sqrt(light / (1 + light)));
}
