// What the inner loops of flames and volumes share. The functions are good to about six digits.

#include "hints.cl"

#if DEVICE_CPU

// A call into the driver's library would stop the compiler from running many points at once.
#ifdef __clang__
INLINE float fast_sqrt(float x) { return __builtin_sqrtf(x); }
#else
INLINE float fast_sqrt(float x) { return sqrt(x); }
#endif
INLINE float fast_rsqrt(float x) { return 1.0f / fast_sqrt(x); }
INLINE float fast_recip(float x) { return 1.0f / x; }

// The nearest whole number to x is in the low bits of x + ROUNDER, for |x| < 2^22.
#define ROUNDER 12582912.0f

INLINE float fast_exp2(float x) {
  const float bounded = x < -127.0f ? -127.0f : (x > 128.0f ? 128.0f : x);
  const float shifted = bounded + ROUNDER;
  const float f = bounded - (shifted - ROUNDER);
  const float p = 5.5503325e-2f + f * (9.6184374e-3f + f * (1.3398874e-3f + f * 1.5353362e-4f));
  return (1.0f + f * (0.69314720f + f * (0.24022648f + f * p))) * as_float((as_uint(shifted) + 127) << 23);
}

// For a finite x above 0.
INLINE float log2_one(float x) {
  const int exponent = (as_int(x) - 0x3f3504f3) >> 23;  // Leaves a mantissa between 0.707 and 1.414.
  const float m = as_float(as_int(x) - (exponent << 23));
  const float t = (m - 1.0f) / (m + 1.0f), s = t * t;
  return (float)exponent + t * (2.8853901f + s * (0.96180076f + s * (0.57658454f + s * 0.43425594f)));
}

INLINE float fast_log2(float x) {
  const float y = log2_one(x);
  return x > 0.0f ? (x < INFINITY ? y : x) : (x == 0.0f ? -INFINITY : NAN);
}

#else

#if NVIDIA_CAPABILITY
// One instruction each. The native_ functions add three for denormals, whatever the build's options say.
#define APPROXIMATION(name, instruction)                           \
  INLINE float fast_##name(float x) {                              \
    float y;                                                       \
    asm(instruction ".approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(x)); \
    return y;                                                      \
  }
#else
#define APPROXIMATION(name, instruction) \
  INLINE float fast_##name(float x) { return native_##name(x); }
#endif
APPROXIMATION(sqrt, "sqrt")
APPROXIMATION(rsqrt, "rsqrt")
APPROXIMATION(recip, "rcp")
APPROXIMATION(exp2, "ex2")
APPROXIMATION(log2, "lg2")
#define log2_one fast_log2

#endif
