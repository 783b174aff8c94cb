// Helpers for the user's own kernels: #include "voxflame.cl".

// A kernel lists OUTPUT among its arguments, and calls put_pixel(colour) with red, green and blue from 0
// to 1.
#define OUTPUT global float4 *output_pixels, int4 output_region
#define put_pixel(rgb) put_pixel_alpha((float4)((float3)(rgb), 1.0f))
#define put_pixel_alpha(rgba) store_pixel(output_pixels, output_region, rgba)

// The element that this run of the kernel is for. The top row is 0.
static inline int2 pixel(void) { return (int2)(get_global_id(0), get_global_id(1)); }

static inline void store_pixel(OUTPUT, float4 color) {
  const int2 p = pixel() - output_region.xy;
  if ((uint)p.x < (uint)output_region.z && (uint)p.y < (uint)output_region.w) {
    output_pixels[(size_t)p.y * output_region.z + p.x] = color;
  }
}

// From a position in pixels to one with 0 in the middle, y up, and the shorter side from -1 to 1.
static inline float2 centered(float2 position, int2 size) {
  return (2.0f * position - convert_float2(size)) / (float)min(size.x, size.y) * (float2)(1.0f, -1.0f);
}

static inline float2 pixel_center(void) { return convert_float2(pixel()) + 0.5f; }

// The index of an element. Outside the buffer it is that of the nearest one, or of the one across the wrap.
static inline int clamped(int2 p, int2 size) {
  return clamp(p.y, 0, size.y - 1) * size.x + clamp(p.x, 0, size.x - 1);
}

static inline int wrapped(int2 p, int2 size) {
  p %= size;
  p += select((int2)(0), size, p < 0);
  return p.y * size.x + p.x;
}

// From a position in the picture to one in an input that is scaled to cover the picture. Both are in pixels.
static inline float2 covering(float2 position, int2 size, int2 input_size) {
  const float2 ratio = convert_float2(input_size) / convert_float2(size);
  return (position - 0.5f * convert_float2(size)) * fmin(ratio.x, ratio.y) +
         0.5f * convert_float2(input_size);
}

// Linear, at a position in pixels: the first pixel's centre is (0.5, 0.5).
static inline float4 sample_image(global const float4* image, int2 size, float2 position) {
  const float2 corner = floor(position - 0.5f);
  const float2 t = position - 0.5f - corner;
  const int2 p = convert_int2(corner);
  return mix(mix(image[clamped(p, size)], image[clamped(p + (int2)(1, 0), size)], t.x),
             mix(image[clamped(p + (int2)(0, 1), size)], image[clamped(p + 1, size)], t.x), t.y);
}

// From the position 0 to 1.
static inline float3 palette_color(global const float4* palette, float position) {
  const float at = fmin(fmax(position, 0.0f), 1.0f) * 255.0f;
  const int below = min((int)at, 254);
  return mix(palette[below], palette[below + 1], at - below).xyz;
}

// Applies a volume's NAME_placement to a point with x to the right, y to the front and z up, where the
// volume's middle is 0 and its longest side runs from -1 to 1.
#define to_voxel(placement, p) \
  ((placement).s012 * (p).x + (placement).s456 * (p).y + (placement).s89a * (p).z + (placement).scde)

// Trilinear, at a voxel index. It is 0 outside the volume.
static inline float sample_volume(global const float* volume, int4 size, float3 voxel) {
  if (!all(voxel >= 0.0f && voxel < convert_float3(size.xyz - 1))) return 0.0f;
  const int3 p = convert_int3(voxel);
  const float3 t = voxel - convert_float3(p);
  const size_t row = size.x;
  const size_t slice = row * size.y;
  global const float* at = volume + p.z * slice + p.y * row + p.x;
  const float4 near = (float4)(vload2(0, at), vload2(0, at + row));
  const float4 face = mix(near, (float4)(vload2(0, at + slice), vload2(0, at + slice + row)), t.z);
  const float2 edge = mix(face.xy, face.zw, t.y);
  return mix(edge.x, edge.y, t.x);
}
