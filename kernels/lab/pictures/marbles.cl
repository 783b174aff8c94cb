// Draws the examples' two pictures at 512x288: before.png at time 0 and after.png at time 1.
#include "voxflame.cl"

static float3 marbles_at(float2 p, float time) {
  const float2 floor_at = 5 * p + 0.01f * time;
  float3 color = (float3)(0.2f, 0.25f, 0.34f) *
                 (1.1f + 0.5f * sin(floor_at.x * 2) *
                             sin(floor_at.y * 2));
  for (int i = 0; i < 7; ++i) {
    const float2 way =
        (float2)(cos(i * 1.0472f), sin(i * 1.0472f));
    const float2 center =
        i < 6 ? way * (float2)(1.22f, 0.66f) +
                    0.007f * time * (float2)(-way.y, way.x)
              : (float2)(0.0f);
    const float2 q =
        (p - center) / (i < 6 ? 0.36f : 0.5f + 0.008f * time);
    color *=
        0.4f + 0.6f * smoothstep(
                          0.7f, 1.35f,
                          length(q + (float2)(-0.15f, 0.2f)));
    if (dot(q, q) >= 1) continue;
    const float3 normal = (float3)(q, sqrt(1 - dot(q, q)));
    const float swirl =
        sin(11 * normal.x + 3 * sin(7 * normal.y + i) +
            5 * normal.z);
    const float3 paint = mix(
        0.55f +
            0.45f * cos(i * 0.9f + (float3)(0, 2.1f, 4.2f)),
        (float3)(1.0f), 0.3f + 0.3f * swirl);
    const float lit = fmax(
        dot(normal, normalize((float3)(-0.4f, 0.5f, 0.8f))),
        0.0f);
    color =
        paint * (0.2f + 0.8f * lit) + 0.5f * pown(lit, 60);
  }
  return color;
}

kernel void marbles(OUTPUT, int2 size, float time) {
  float3 sum = (float3)(0.0f);
  for (int i = 0; i < 9; ++i)
    sum += marbles_at(
        centered(
            pixel_center() +
                (float2)(i % 3 - 1, i / 3 - 1) / 3,
            size),
        time);
  put_pixel(sum / 9);
}
