// A first kernel: rings of light. It runs once for each pixel.
// Change a number and save, or press Ctrl+Enter in the Kernels panel.
#include "voxflame.cl"

kernel void rings(OUTPUT, int2 size, float time, float4 mouse,
                  float count,   // How many rings. @slider 1 12 = 5
                  float wobble,  // How far they bend. @slider 0 1 = 0.35
                  float3 inner,  // @color = #ff7a29
                  float3 outer)  // @color = #3d6bff
{
  const float2 p = centered(pixel_center(), size) - centered(mouse.xy, size);
  float3 light = (float3)(0.0f);
  for (int i = 0; i < 3; ++i) {
    const float2 bend = (float2)(sin(3.0f * p.y + time + 2.1f * i), cos(3.0f * p.x - time + 1.3f * i));
    const float radius = length(p + 0.2f * wobble * bend);
    const float gap = fabs(sinpi(count * radius - 0.3f * time));
    const float3 color = mix(inner, outer, smoothstep(0.1f, 1.1f, radius));
    light += color * color * 0.12f / (gap + 0.04f) * exp(-1.6f * radius * radius);
  }
  put_pixel(sqrt(1.0f - exp(-light * light - 0.15f * light)));
}
