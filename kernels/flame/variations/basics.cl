// Helpers that any variation may call. A program holds only those that its variations use.

#define PI 3.14159265358979f
#define TAU 6.28318530717959f
// What flam3 adds to a divisor that may be zero.
#define TINY 1e-10f

// Of the point that the variation is given.
#define RADIUS2 (x * x + y * y)
#define RADIUS sqrt(RADIUS2)
#define ANGLE atan2(y, x)
// The angle from the y axis, which flam3's oldest variations use.
#define BEARING atan2(x, y)

// A new number in [0, 1) each time.
#define RANDOM random_unit(&walker->rng)
// A bell curve over (-2, 2): the sum of four uniform numbers.
#define RANDOM_BELL bell_curve(&walker->rng)
#define RANDOM_SIGN ((int)random_bits(&walker->rng) < 0 ? -1.0f : 1.0f)

INLINE float bell_curve(uint* rng) {
  const uint a = random_bits(rng);
  const uint b = random_bits(rng);
  return (float)(int)((a >> 16) + (a & 0xffff) + (b >> 16) + (b & 0xffff) + 2) * 0x1p-16f - 2;
}

INLINE Point xyz(float x, float y, float z) { return (Point){x, y, z}; }

INLINE Point xy(float x, float y) { return (Point){x, y, 0}; }

INLINE Point polar(float radius, float angle) {
  float c;
  const float s = sincos(angle, &c);
  return xy(radius * c, radius * s);
}

INLINE Point scaled(float factor, float x, float y) { return xy(factor * x, factor * y); }

INLINE Point times(float factor, Point p) { return xy(factor * p.x, factor * p.y); }

INLINE Point plus(Point a, Point b) { return xy(a.x + b.x, a.y + b.y); }

INLINE Point swapped(Point p) { return xy(p.y, p.x); }

INLINE Point either(bool first, Point a, Point b) { return xy(first ? a.x : b.x, first ? a.y : b.y); }

INLINE Point turned(float x, float y, float angle) { return cmul(xy(x, y), polar(1, angle)); }

INLINE float sq(float v) { return v * v; }

INLINE float cube(float v) { return v * v * v; }

INLINE float norm2(Point p) { return p.x * p.x + p.y * p.y; }

INLINE float norm(float x, float y) { return sqrt(x * x + y * y); }

// 1 for zero too.
INLINE float side_of(float v) { return v < 0 ? -1.0f : 1.0f; }

INLINE float nonzero(float v) { return v == 0 ? 1e-6f : v; }

// In [0, period), for negative numbers too.
INLINE float wrapped(float v, float period) { return v - period * floor(v / period); }

INLINE bool is_odd(float whole) { return ((int)whole & 1) != 0; }

// A float this large has lost its phase, where a double keeps one that is as good as random.
INLINE float sin_of_huge(float angle) {
  return sin(fabs(angle) < 65536 ? angle : (float)(int)hash(as_uint(angle)) * (PI * 0x1p-31f));
}
