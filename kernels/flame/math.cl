// Fast forms of the maths functions that variations call, under their usual names. They are good to about
// six digits. A GPU has instructions for them; on a CPU they are polynomials without branches, because a
// call into the driver's library would stop the compiler from running many points at once.

#include "fast_math.cl"

#if DEVICE_CPU

#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"  // A loop that cannot be vectorised is only slower.
#undef fabs
#define fabs(x) __builtin_fabsf(x)
#undef floor
#define floor(x) __builtin_floorf(x)
#undef ceil
#define ceil(x) __builtin_ceilf(x)
#undef trunc
#define trunc(x) __builtin_truncf(x)
#undef rint
#define rint(x) __builtin_rintf(x)
#undef round
#define round(x) __builtin_roundf(x)
#undef rsqrt
#define rsqrt fast_rsqrt
#undef copysign
#define copysign(x, y) __builtin_copysignf(x, y)
#endif

// x less the nearest multiple of pi. Pi is split in two so that the first product is exact.
INLINE float reduce_by_pi(float x, uint* odd_sign) {
  const float shifted = x * M_1_PI_F + ROUNDER;
  const float turns = shifted - ROUNDER;
  *odd_sign = as_uint(shifted) << 31;
  const float r = (x - turns * 3.140625f) - turns * 9.67653589793e-4f;
  return fabs(r) > 1.6f ? r * 0.0f : r;  // Past 2^22 turns a float has no phase left.
}

INLINE float fast_sin(float x) {
  uint sign;
  const float r = reduce_by_pi(x, &sign), s = r * r;
  const float p = -0.16666657f + s * (8.3330173e-3f + s * (-1.9806615e-4f + s * 2.6000547e-6f));
  return as_float(as_uint(r + r * s * p) ^ sign);
}

INLINE float fast_cos(float x) {
  uint sign;
  const float r = reduce_by_pi(x, &sign), s = r * r;
  const float p = 4.16666418e-2f + s * (-1.3888397e-3f + s * (2.47609e-5f + s * -2.605e-7f));
  return as_float(as_uint(1.0f + s * (-0.5f + s * p)) ^ sign);
}

#else

INLINE float fast_sin(float x) { return native_sin(x); }
// The instruction can give exactly 0, which no cosine is, and tangents and secants divide by it.
INLINE float fast_cos(float x) { return native_cos(x) + 0x1p-26f; }

#endif

#undef sqrt
#define sqrt fast_sqrt

INLINE float fast_sincos(float x, float* cosine) {
  *cosine = fast_cos(x);
  return fast_sin(x);
}
INLINE float fast_tan(float x) { return fast_sin(x) / fast_cos(x); }
INLINE float fast_exp(float x) { return fast_exp2(x * M_LOG2E_F); }
INLINE float fast_log(float x) { return fast_log2(x) * M_LN2_F; }
INLINE float fast_log10(float x) { return fast_log2(x) * 0.30103f; }
INLINE float fast_powr(float x, float y) { return y == 0.0f ? 1.0f : fast_exp2(y * fast_log2(x)); }

INLINE float fast_pow(float x, float y) {
  const float size = fast_powr(fabs(x), y);
  const float halved = 0.5f * y;
  return x < 0.0f ? (floor(y) != y ? NAN : (floor(halved) != halved ? -size : size)) : size;
}

INLINE float fast_atan2(float y, float x) {
  const float ax = fabs(x), ay = fabs(y);
  const bool steep = ay > ax;
  const float larger = steep ? ay : ax;
  const float t = (steep ? ax : ay) / (larger == 0.0f ? 1.0f : larger), s = t * t;
  const float high = 0.0964200441f + s * (-0.0559098861f + s * (0.0218612288f + s * -0.0040540580f));
  float angle =
      t * (0.9999993329f + s * (-0.3332985605f + s * (0.1994653599f + s * (-0.1390853351f + s * high))));
  angle = steep ? M_PI_2_F - angle : angle;
  angle = as_int(x) < 0 ? M_PI_F - angle : angle;
  return as_float(as_uint(angle) | (as_uint(y) & 0x80000000u));
}
INLINE float fast_atan(float x) { return fast_atan2(x, 1.0f); }
INLINE float fast_asin(float x) { return fast_atan2(x, sqrt((1.0f - x) * (1.0f + x))); }
INLINE float fast_acos(float x) { return fast_atan2(sqrt((1.0f - x) * (1.0f + x)), x); }

INLINE float fast_cosh(float x) {
  const float e = fast_exp(fabs(x));
  return 0.5f * e + 0.5f / e;
}
INLINE float fast_sinh(float x) {
  const float e = fast_exp(fabs(x)), s = x * x;
  const float size = 0.5f * e - 0.5f / e;  // Cancels near 0, where the series takes over.
  return s < 0.09f ? x + x * s * (1.0f / 6 + s * (1.0f / 120)) : (x < 0.0f ? -size : size);
}
INLINE float fast_tanh(float x) {
  return fabs(x) > 10.0f ? (x < 0.0f ? -1.0f : 1.0f) : fast_sinh(x) / fast_cosh(x);
}
INLINE float fast_asinh(float x) {
  const float size = fast_log(fabs(x) + sqrt(x * x + 1.0f));
  return fabs(x) < 0.03f ? x - x * x * x * (1.0f / 6) : (x < 0.0f ? -size : size);
}
INLINE float fast_acosh(float x) { return fast_log(x + sqrt((x - 1.0f) * (x + 1.0f))); }
INLINE float fast_atanh(float x) { return 0.5f * fast_log((1.0f + x) / (1.0f - x)); }

INLINE float fast_hypot(float x, float y) { return sqrt(x * x + y * y); }
INLINE float fast_fmod(float x, float y) {
  const float rest = x - y * trunc(x / y);
  return fabs(rest) > fabs(y) ? 0.0f : rest;  // The quotient had no fraction left to give.
}
INLINE float fast_cbrt(float x) { return (x < 0.0f ? -1.0f : 1.0f) * fast_powr(fabs(x), 1.0f / 3); }

// Some drivers declare these names as macros.
#undef sin
#define sin fast_sin
#undef cos
#define cos fast_cos
#undef sincos
#define sincos fast_sincos
#undef tan
#define tan fast_tan
#undef exp
#define exp fast_exp
#undef exp2
#define exp2 fast_exp2
#undef log
#define log fast_log
#undef log2
#define log2 fast_log2
#undef log10
#define log10 fast_log10
#undef pow
#define pow fast_pow
#undef powr
#define powr fast_powr
#undef atan2
#define atan2 fast_atan2
#undef atan
#define atan fast_atan
#undef asin
#define asin fast_asin
#undef acos
#define acos fast_acos
#undef cosh
#define cosh fast_cosh
#undef sinh
#define sinh fast_sinh
#undef tanh
#define tanh fast_tanh
#undef asinh
#define asinh fast_asinh
#undef acosh
#define acosh fast_acosh
#undef atanh
#define atanh fast_atanh
#undef hypot
#define hypot fast_hypot
#undef fmod
#define fmod fast_fmod
#undef cbrt
#define cbrt fast_cbrt
