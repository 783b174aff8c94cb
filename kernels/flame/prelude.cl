// What every variation can use.
//
// A variation is plain scalar code. On a CPU the compiler runs it on many points at once, which works
// as long as it has no vector types (float2, float3), no loop of varying length and no table look-up.

#include "random.cl"

#include "flame/math.cl"

#if DEVICE_CPU && defined(__clang__)
// As in math.cl: the compiler cannot see into the driver's own forms of these.
#define OVERLOADED INLINE __attribute__((overloadable))
OVERLOADED float open_min(float a, float b) { return __builtin_fminf(a, b); }
OVERLOADED float open_max(float a, float b) { return __builtin_fmaxf(a, b); }
OVERLOADED int open_min(int a, int b) { return a < b ? a : b; }
OVERLOADED int open_max(int a, int b) { return a > b ? a : b; }
INLINE float open_mix(float a, float b, float t) { return a + (b - a) * t; }
#undef fmin
#define fmin __builtin_fminf
#undef fmax
#define fmax __builtin_fmaxf
#undef min
#define min open_min
#undef max
#define max open_max
#undef clamp
#define clamp(x, low, high) open_min(open_max(x, low), high)
#undef mix
#define mix open_mix
#endif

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

INLINE Point through_affine(Point p, Numbers n) {
  const Point moved = {n[0] * p.x + (n[2] * p.y + n[4]), n[1] * p.x + (n[3] * p.y + n[5]), p.z};
  return moved;
}

// What every xform does before and after its variations. A GPU does it once for walkers of all shapes.
INLINE void enter_xform(Walker* p, Numbers n) {
  p->at = through_affine(p->at, n);
  p->color = p->color * n[12] + n[13];
  p->color2 = p->color2 * n[12] + n[14];
}
INLINE void leave_xform(Walker* p, Numbers n) { p->at = through_affine(p->at, n + 6); }
