// From the panes' sums to the picture: exposure, the background, and the annotations on top.

#include "target.cl"
#include "volume/math.cl"

INLINE float encode_srgb(float x) {
  if (x <= 0.0031308f) return 12.92f * x;
  return 1.055f * (x <= 1.0f ? power(x, 1.0f / 2.4f) : 1.0f / power(1.0f / x, 1.0f / 2.4f)) - 0.055f;
}

INLINE float3 develop(float3 light, bool filmic) {
  if (filmic) {
    // Narkowicz's fit of the ACES curve.
    light *= 0.6f;
    light = light * (2.51f * light + 0.03f) / (light * (2.43f * light + 0.59f) + 0.14f);
  }
  return (float3)(encode_srgb(light.x), encode_srgb(light.y), encode_srgb(light.z));
}

INLINE bool in_area(int4 area, int2 pixel) {
  return pixel.x >= area.x && pixel.y >= area.y && pixel.x < area.z && pixel.y < area.w;
}

// Bin b, a square of BIN_PIXELS, is touched by the sprites that bins lists from bins[b] up to bins[b + 1].
kernel void resolve(TARGET_PARAMS, global const float4* restrict sums,
                    global const DeviceSprite* restrict sprites, global const uchar4* restrict sprite_pixels,
                    global const int* restrict bins, Finish finish) {
  const int2 local_pixel = (int2)(get_global_id(0), get_global_id(1));
  if (local_pixel.x >= finish.region.z || local_pixel.y >= finish.region.w) return;
  const int2 pixel = local_pixel + finish.region.xy;
  float4 color = sums[(size_t)local_pixel.y * finish.region.z + local_pixel.x];
  if (color.w > 0.0f && in_area(finish.lit_area, pixel)) {
    color.xyz *= finish.gain;
    if (finish.linear) color.xyz = develop(color.xyz / color.w, finish.filmic) * color.w;
    // Light past white would show only over a background, and a transparent picture would lack it.
    if (color.w < 1.0f) color.xyz = LESSER(color.xyz, (float3)(color.w));
  }
  color += finish.background * (1.0f - color.w);

  const int bins_across = (finish.region.z + BIN_PIXELS - 1) / BIN_PIXELS;
  const int bin = local_pixel.y / BIN_PIXELS * bins_across + local_pixel.x / BIN_PIXELS;
  for (int i = bins[bin]; i < bins[bin + 1]; ++i) {
    const DeviceSprite sprite = sprites[bins[i]];
    if (!in_area(sprite.area, pixel)) continue;
    const int2 at =
        (pixel - sprite.area.lo) * (int2)(sprite.width, sprite.height) / (sprite.area.hi - sprite.area.lo);
    const float4 ink =
        CONVERT(float4, sprite_pixels[sprite.first_pixel + at.y * sprite.width + at.x]) / 255.0f;
    color = LERP(color, (float4)(ink.xyz, 1.0f), ink.w);
  }
  if (color.w != 1.0f) color = color.w > 0.0f ? (float4)(color.xyz / color.w, color.w) : (float4)(0.0f);
  write_target(TARGET, local_pixel, color);
}
