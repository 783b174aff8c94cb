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

// Both are known when the program is built, so a test of them costs nothing. The numbers are those of
// vf::Stage and vf::Dialect.
#define IS_SUMMED (stage == 1)
#define IN_APOPHYSIS (dialect == 1)
#define IN_FRACTORIUM (dialect == 2)
#define IN_JWILDFIRE (dialect == 4)

// Where a result will lie once it is weighted and added to those before it.
#define PLACED(result) plus(times(w, result), IS_SUMMED ? xy(sum->x, sum->y) : xy(x, y))

INLINE float bell_curve(uint* rng) {
  const uint a = random_bits(rng);
  const uint b = random_bits(rng);
  return (float)(int)((a >> 16) + (a & 0xffff) + (b >> 16) + (b & 0xffff) + 2) * 0x1p-16f - 2;
}

INLINE Point xyz(float x, float y, float z) { return (Point){x, y, z}; }

// Adding minus zero changes nothing, so the compiler leaves it out.
INLINE Point xy(float x, float y) { return (Point){x, y, -0.0f}; }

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

INLINE float fraction(float v) { return v - floor(v); }

// With the sign of the number.
INLINE float past_whole(float v) { return v - trunc(v); }

INLINE float signed_power(float v, float exponent) { return side_of(v) * pow(fabs(v), exponent); }

INLINE float blend(float a, float b, float share) { return a + (b - a) * share; }

INLINE Point minus(Point a, Point b) { return xy(a.x - b.x, a.y - b.y); }

INLINE Point scaled3(float factor, float x, float y, float z) {
  return xyz(factor * x, factor * y, factor * z);
}

INLINE Point with_z(Point p, float z) { return xyz(p.x, p.y, z); }

INLINE float norm3(float x, float y, float z) { return sqrt(x * x + y * y + z * z); }

// From the radius, the angle about z and the angle above the plane.
INLINE Point spherical_point(float radius, float around, float above) {
  const Point lift = polar(radius, above);
  return with_z(polar(lift.x, around), lift.y);
}

// A number with 30 bits after the point.
#define FIXED_ONE 0x40000000L
#define FIXED_HALF_ROOT3 929887697L
INLINE long to_fixed(float v) { return (long)(fabs(v) < 0x1p32f ? v * 0x1p30f : 0.0f); }

// 43758.5453 sin(12.9898 x + 78.233 y + seed), whose fraction is the hash that shader writers pass around.
// One rounding of that angle as a float gives another hash altogether, so it is summed in integers, in 2^-64
// turns. Then every device agrees with the programs that use doubles, to about 0.01.
INLINE float hashing_sine(long x, long y, long seed) {
  const ulong angle =
      (ulong)x * 35517504867UL + (ulong)y * 213909448817UL + (ulong)(seed >> 6) * 174992710548UL;
  // Within an eighth of a turn of the nearest quarter, these series are good to a float's last digit.
  const uint turns = (uint)(angle >> 32), quarter = (turns + 0x20000000u) >> 30;
  const float r = (float)(int)(turns - (quarter << 30)) * (TAU * 0x1p-32f), s = r * r;
  const float sine = r + r * s * (-1.0f / 6 + s * (1.0f / 120 + s * (-1.0f / 5040 + s * (1.0f / 362880))));
  const float cosine = 1 + s * (-0.5f + s * (1.0f / 24 + s * (-1.0f / 720 + s * (1.0f / 40320))));
  return ((quarter & 1) != 0 ? cosine : sine) * ((quarter & 2) != 0 ? -43758.5453f : 43758.5453f);
}

// In [0, 1), and unrelated for neighbouring arguments.
INLINE float fixed_sine_hash(long x, long y, float seed) {
  return fraction(hashing_sine(x, y, to_fixed(seed)));
}

INLINE float sine_hash(float x, float y, float seed) {
  return fixed_sine_hash(to_fixed(x), to_fixed(y), seed);
}
