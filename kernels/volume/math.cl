// Small functions for inner loops. A CPU's built-in ones are exact for every input, and so are slow.

#include "fast_math.cl"
#include "volume/records.cl"

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define LERP(a, b, t) ((a) + ((b) - (a)) * (t))
#define FAR 1e30f
#define SQRT fast_sqrt
#define RSQRT fast_rsqrt
#define RECIP fast_recip

#if DEVICE_CPU && defined(__clang__)
#define OUTLINED static __attribute__((noinline))
#define CONVERT(type, value) __builtin_convertvector(value, type)
#define MAGNITUDE __builtin_fabsf
#define FLOOR __builtin_floorf
// Given NaN as the first, these give the second.
#define FLOAT_MIN LESSER
#define FLOAT_MAX GREATER

// 2^x for x <= 0, with fewer terms than fast_exp2. It is exactly 1 at 0, and within 2e-5 elsewhere.
INLINE float4 exp2_four(float4 x) {
  x = GREATER(x, (float4)(-100.0f));
  const int4 whole = CONVERT(int4, x);
  const float4 f = x - CONVERT(float4, whole);
  const float4 series = 1.0f + f * (0.6931472f + f * (0.2399209f + f * (0.0536200f + f * 0.0068463f)));
  return as_float4(as_int4(series) + (whole << 23));
}
INLINE float exp2_one(float x) { return exp2_four((float4)(x)).x; }

#else
#define OUTLINED static
#define CONVERT(type, value) convert_##type(value)
#define MAGNITUDE fabs
#define FLOOR floor
#define FLOAT_MIN fmin
#define FLOAT_MAX fmax
#define exp2_one fast_exp2
INLINE float4 exp2_four(float4 x) {
  return (float4)(exp2_one(x.x), exp2_one(x.y), exp2_one(x.z), exp2_one(x.w));
}
#endif

// The fraction of light that crosses this optical depth.
INLINE float transmitted(float depth) { return exp2_one(-M_LOG2E_F * depth); }

// For x from 0 to 1.
INLINE float power(float x, float exponent) { return exp2_one(exponent * log2_one(FLOAT_MAX(x, 1e-20f))); }

// NaN gives the lower end.
INLINE float limit(float x, float low, float high) { return FLOAT_MIN(FLOAT_MAX(x, low), high); }
INLINE float saturate(float x) { return limit(x, 0.0f, 1.0f); }
INLINE float fraction(float x) { return x - FLOOR(x); }
INLINE float dot3(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE float3 unit(float3 v) { return v * RSQRT(dot3(v, v) + 1e-30f); }
INLINE float least(float3 v) { return FLOAT_MIN(FLOAT_MIN(v.x, v.y), v.z); }
INLINE float most(float3 v) { return FLOAT_MAX(FLOAT_MAX(v.x, v.y), v.z); }
INLINE bool every(int3 test) { return (test.x & test.y & test.z) != 0; }

// The floor of coordinates above -8.
INLINE int3 voxel_below(float3 p) { return CONVERT(int3, p + 8.0f) - 8; }

INLINE float3 cube_corner(int i) {
  return (float3)(i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f);
}

INLINE int3 limit_index(int3 v, int3 size) {
  v = GREATER(v, (int3)(0));
  return LESSER(v, size - 1);
}

INLINE float3 map_vector(Affine m, float3 v) {
  return (float3)(dot3(m.x.xyz, v), dot3(m.y.xyz, v), dot3(m.z.xyz, v));
}
INLINE float3 map_point(Affine m, float3 p) { return map_vector(m, p) + (float3)(m.x.w, m.y.w, m.z.w); }

// 1 / v, kept finite.
INLINE float3 reciprocal(float3 v) { return 1.0f / (v * v > 1e-30f ? v : (float3)(1e-15f)); }
