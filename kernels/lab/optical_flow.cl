// Horn and Schunck's optical flow between two pictures of one
// size, for motions of a pixel or two. Hue gives the
// direction and strength the speed. The "numbers" view has x
// in red and y in green, 0 at half.
#include "voxflame.cl"

static float gray(
    global const float4* image, int2 size, int2 p) {
  return dot(
      image[clamped(p, size)].xyz,
      (float3)(0.2126f, 0.7152f, 0.0722f));
}

kernel void differentiate(
    int2 size, int2 second_size,
    // @image = lab/pictures/before.png
    global const float4* first,
    // @image = lab/pictures/after.png
    global const float4* second,
    // Along x, y and time. @buffer first
    global float4* slopes) {
  float4 sum = (float4)(0.0f);
  for (int i = 0; i < 9; ++i) {
    const int2 step = (int2)(i % 3 - 1, i / 3 - 1);
    const float a = gray(first, size, pixel() + step),
                b = gray(second, second_size, pixel() + step);
    const float weight =
        (step.x ? 1 : 2) * (step.y ? 1 : 2) / 16.0f;
    sum += weight * (float4)((a + b) * step.x,
                             (a + b) * step.y, b - a, 0);
  }
  slopes[clamped(pixel(), size)] = sum;
}

// @repeat rounds
kernel void relax(
    int2 size, global const float4* slopes,
    global const float4* flow_before,
    // In pixels. @buffer first
    global float4* flow,
    // @slider 0.005 0.5 log = 0.04
    float smoothness,
    int rounds)  // @slider 1 2000 log = 200
{
  float2 mean = (float2)(0.0f);
  for (int i = 0; i < 9; ++i) {
    const int2 p = pixel() + (int2)(i % 3 - 1, i / 3 - 1);
    const float2 near = flow_before[clamped(p, size)].xy;
    if (i != 4) mean += near / (i % 2 ? 6.0f : 12.0f);
  }
  const float4 slope = slopes[clamped(pixel(), size)];
  const float excess =
      (dot(slope.xy, mean) + slope.z) /
      (smoothness * smoothness + dot(slope.xy, slope.xy));
  flow[clamped(pixel(), size)] =
      (float4)(mean - slope.xy * excess, 0, 0);
}

kernel void paint(
    OUTPUT, int2 size, int2 first_size,
    global const float4* first, global const float4* flow,
    int view,  // @choice wheel numbers
    // In pixels. @slider 0.25 4 = 1
    float top_speed) {
  const float2 at =
      covering(pixel_center(), size, first_size);
  const float2 v =
      sample_image(flow, first_size, at).xy / top_speed;
  const float3 hue =
      0.5f + 0.5f * cos(atan2(v.y, v.x) +
                        (float3)(0, 2.094f, 4.189f));
  const float shade =
      0.35f +
      0.75f * dot(sample_image(first, first_size, at).xyz,
                  (float3)(0.33f));
  put_pixel(
      view == 1 ? (float3)(0.5f + 0.5f * v, 0)
                : shade * mix((float3)(0.8f), 1.3f * hue,
                              fmin(length(v), 1.0f)));
}
