// From the light of pixels to the picture: flam3's tone map.

#include "flame/math.cl"
#include "target.cl"

#define CURVE_STEPS 1024

// Matches struct ToneNumbers in app/flame/render/developer.cpp.
typedef struct {
  float gain;
  float inverse_gamma;
  float threshold;
  float toe_slope;
  float vibrancy;
  float highlight_power;
  float background[3];
  float color_gain[3];
  float coverage;
  int fades_twice;
  int transparent;
  int has_curves;
} Tone;

// Below the threshold gamma gives way to a straight line, so that lone hits stay dim.
INLINE float gamma_of_density(const Tone* tone, float density) {
  const float curved = powr(density, tone->inverse_gamma);
  return density < tone->threshold ? mix(density * tone->toe_slope, curved, density / tone->threshold)
                                   : curved;
}

// A colour past white either keeps its hue and fades to white, or with a negative power clips by channel.
INLINE float3 tame_highlight(float3 color, float power) {
  const float peak = fmax(color.x, fmax(color.y, color.z));
  if (peak <= 1.0f) return color;
  if (power >= 0.0f) return 1.0f - (1.0f - color / peak) * powr(peak, -power);
  return color * mix(1.0f / peak, 1.0f, fmin(-power, 1.0f));
}

INLINE float through_curve(global const float* curve, float value) {
  const float at = clamp(value, 0.0f, 1.0f) * CURVE_STEPS;
  const int step = min((int)at, CURVE_STEPS - 1);
  return mix(curve[step], curve[step + 1], at - step);
}

kernel void tone_map(TARGET_PARAMS, global const float4* filtered, const Tone tone,
                     global const float* curves) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (pixel.x >= TARGET_SIZE.x || pixel.y >= TARGET_SIZE.y) return;
  const float4 gain = tone.gain * (float4)(tone.color_gain[0], tone.color_gain[1], tone.color_gain[2], 1.0f);
  const float4 light = fmax(filtered[(size_t)pixel.y * TARGET_SIZE.x + pixel.x] * gain, 0.0f);
  float3 color = 0.0f;
  float alpha = 0.0f;
  if (light.w > 1e-20f) {
    alpha = gamma_of_density(&tone, light.w);
    color = tame_highlight(light.xyz * (tone.vibrancy * alpha / light.w), tone.highlight_power);
    if (tone.vibrancy != 1.0f) {
      const float g = tone.inverse_gamma;
      color += (1.0f - tone.vibrancy) * (float3)(powr(light.x, g), powr(light.y, g), powr(light.z, g));
    }
    alpha = clamp(alpha * tone.coverage, 0.0f, 1.0f);
    if (tone.fades_twice) color = fmin(color, 1.0f) * alpha;
  }
  if (tone.transparent) {
    color = alpha > 0.0f ? color / alpha : 0.0f;
  } else {
    color += (1.0f - alpha) * (float3)(tone.background[0], tone.background[1], tone.background[2]);
    alpha = 1.0f;
  }
  if (tone.has_curves) {
    color = (float3)(through_curve(curves, color.x), through_curve(curves + CURVE_STEPS + 1, color.y),
                     through_curve(curves + 2 * (CURVE_STEPS + 1), color.z));
  }
  write_target(TARGET, pixel, (float4)(fmax(color, 0.0f), alpha));
}
