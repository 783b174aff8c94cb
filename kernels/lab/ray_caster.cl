// A volume ray caster of your own. Drop a NIfTI file on the
// window, and drag to turn it.
#include "voxflame.cl"

kernel void march(
    OUTPUT, int2 size, float4 mouse,
    global const float4* palette, int4 head_size,
    float16 head_placement,
    // A NIfTI file, or none for the phantom. @volume
    global const float* head,
    // What is below it is clear. @slider 0 1 = 0.2
    float threshold,
    float density,  // @slider 1 300 log = 60
    // All above it is cut away. @slider -1 1 = 0.3
    float cut,
    int steps)  // @slider 50 1000 = 240
{
  const float2 turn =
      (float2)(0.7f, 0.55f) - 2 * centered(mouse.xy, size);
  const float3 back =
      (float3)(sin(turn.x) * cos(turn.y),
               cos(turn.x) * cos(turn.y), sin(turn.y));
  const float3 right = (float3)(-cos(turn.x), sin(turn.x), 0);
  const float2 at = centered(pixel_center(), size);
  const float3 ray = normalize(
      at.x * right + at.y * cross(back, right) - 4.6f * back);
  const float3 light =
      normalize(back - 0.6f * right + (float3)(0, 0, 0.7f));
  const float stride = 2.8f / steps;
  float3 color = (float3)(0.0f);
  float clear = 1;
  for (int i = 0; i < steps && clear > 0.01f; ++i) {
    const float3 p = 4 * back + (2.6f + i * stride) * ray;
    if (p.z > cut) continue;
    const float value = sample_volume(
        head, head_size, to_voxel(head_placement, p));
    if (value <= threshold) continue;
    // One more sample, towards the light, shades it.
    const float towards = sample_volume(
        head, head_size,
        to_voxel(head_placement, p + 0.015f * light));
    const float opacity =
        1 - exp(-density * (value - threshold) * stride);
    color += clear * opacity *
             palette_color(palette, 0.15f + 0.8f * value) *
             clamp(0.8f + 2 * (value - towards), 0.3f, 1.3f);
    clear *= 1 - opacity;
  }
  put_pixel(color + clear * (float3)(0.03f, 0.03f, 0.05f));
}
