// What every variation can use.
//
// A variation is plain scalar code. On a CPU the compiler runs it on many points at once, which works
// as long as it has no vector types (float2, float3), no loop of varying length and no table look-up.

#include "random.cl"

#include "flame/math.cl"

typedef struct {
  float x, y, z;
} Point;

// A point on its way through the chaos game.
typedef struct {
  Point at;
  float color, color2;  // Palette coordinates from 0 to 1.
  int hidden;           // Set to keep this one step off the picture.
  uint rng;
} Walker;

// An xform's numbers, as the host packed them.
#ifndef NUMBERS_SPACE
#define NUMBERS_SPACE global
#endif
typedef NUMBERS_SPACE const float* restrict Numbers;
