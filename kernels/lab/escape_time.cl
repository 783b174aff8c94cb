// Escape-time fractals, coloured from the palette. Drag on
// the picture to change the Julia set. With the define
// REAL=double it zooms much further.
#include "voxflame.cl"

#ifndef REAL
#define REAL float
#endif

kernel void escape(
    OUTPUT, int2 size, float4 mouse,
    global const float4* palette,
    // @choice julia mandelbrot burning_ship
    int fractal,
    // Of the picture's middle. @slider -2 2 = 0
    REAL x,
    // Of the picture's middle. @slider -2 2 = 0
    REAL y,
    // @slider 0.5 10000 log = 1
    REAL zoom,
    // The most iterations. @slider 10 5000 log = 400
    int limit,
    // How fast the colours change. @slider 0.1 4 = 0.6
    float bands) {
  const float2 at = centered(pixel_center(), size);
  const float2 seed = (float2)(-0.79f, 0.15f) +
                      0.25f * centered(mouse.xy, size);
  REAL re = x + at.x / zoom, im = y + at.y / zoom;
  const REAL add_re = fractal == 0 ? seed.x : re,
             add_im = fractal == 0 ? seed.y : im;
  int n = 0;
  for (; n < limit && re * re + im * im < 256; ++n) {
    const REAL cross =
        fractal == 2 ? -fabs(2 * re * im) : 2 * re * im;
    re = re * re - im * im + add_re;
    im = cross + add_im;
  }
  // How far past the edge it landed takes the steps out of
  // the count.
  const float count = fmax(
      n + 3.0f - log2(log2((float)(re * re + im * im))),
      0.0f);
  const float shade =
      0.5f - 0.5f * cos(bands * 0.45f * sqrt(count));
  put_pixel(
      n < limit ? palette_color(palette, shade)
                : (float3)(0.0f));
}
