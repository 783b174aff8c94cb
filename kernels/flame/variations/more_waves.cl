// Relatives of waves2 with other waveforms, and JWildfire's detuned complex functions.

/// As waves2, with ripples that swell and fade.
/// @param scalex 0.05 -1..1: The height of the ripple in x.
/// @param scaley 0.05 -1..1: The height of the ripple in y.
/// @param freqx 7 -20..20: Its frequency in x.
/// @param freqy 13 -20..20: Its frequency in y.
/// @param sx_freq 0 -8..8: How often the ripple in x swells.
/// @param sy_freq 2 -8..8: How often the ripple in y swells.
VARIATION(waves3) {
  return xy(x + k.scalex * sin(y * k.freqx) * (1 + sin(y * k.sx_freq)) / 2,
            y + k.scaley * sin(x * k.freqy) * (1 + sin(x * k.sy_freq)) / 2);
}

// The height of the wave with this number.
INLINE float random_height(float wave, float drift, bool all_or_nothing) {
  const float luck = past_whole(sin(wave * 91.2228f + 1 + drift / 1000) * 43758.5453f);
  return all_or_nothing ? luck > 0.5f : luck * luck;
}

/// As waves2, with a random height for each wave in x.
/// @param scalex 0.05 -1..1: The height of the ripple in x.
/// @param scaley 0.05 -1..1: The height of the ripple in y.
/// @param freqx 7 -20..20: Its frequency in x.
/// @param freqy 13 -20..20: Its frequency in y.
/// @param cont 0 0..1 whole: 1 makes each wave either full or flat.
/// @param yfact 0.1 0..1: Varies the height within a wave.
VARIATION(waves4) {
  const float height = random_height(floor(y * k.freqx / TAU), y * k.yfact, k.cont == 1);
  return xy(x + height * k.scalex * sin(y * k.freqx), y + k.scaley * sin(x * k.freqy));
}

/// As waves4, with heights that change at a rate of their own.
/// @param scalex 0.05 -1..1: The height of the ripple in x.
/// @param scaley 0.05 -1..1: The height of the ripple in y.
/// @param freqx 7 -20..20: Its frequency in x.
/// @param freqy 13 -20..20: Its frequency in y.
/// @param cont 0 0..1 whole: 1 makes each wave either full or flat.
/// @param yfact 0.1 0..1: Varies the height within a wave.
/// @param freqx2 1 0..20: Changes of height a unit.
VARIATION(waves42) {
  const float height = random_height(floor(y * k.freqx2), y * k.yfact, k.cont == 1);
  return xy(x + height * k.scalex * sin(y * k.freqx), y + k.scaley * sin(x * k.freqy));
}

INLINE float peaked_sine(float angle, bool lifted, float power) {
  return pow(lifted ? (1 + sin(angle)) / 2 : sin(angle), trunc(power));
}

/// As waves2, with sines raised to a power.
/// @param scalex 0.05 -1..1: The height of the ripple in x.
/// @param scaley 0.05 -1..1: The height of the ripple in y.
/// @param freqx 7 -20..20: Its frequency in x.
/// @param freqy 13 -20..20: Its frequency in y.
/// @param modex 0 0..1 whole: 1 lifts the sine in x above zero first.
/// @param modey 0 0..1 whole: The same for y.
/// @param powerx 2 1..12 whole: The power in x.
/// @param powery 2 1..12 whole: The power in y.
VARIATION(waves22) {
  return xy(x + k.scalex * peaked_sine(y * k.freqx, k.modex >= 0.5f, k.powerx),
            y + k.scaley * peaked_sine(x * k.freqy, k.modey >= 0.5f, k.powery));
}

INLINE float jagged_wave(float angle) {
  const float t = fraction(angle / TAU);
  return t > 0.5f ? 0.5f - t : t;
}

/// As waves2, with jagged ripples.
/// @param scalex 0.05 -1..1: The height of the ripple in x.
/// @param scaley 0.05 -1..1: The height of the ripple in y.
/// @param freqx 7 -20..20: Its frequency in x.
/// @param freqy 13 -20..20: Its frequency in y.
VARIATION(waves23) {
  return xy(x + k.scalex * jagged_wave(y * k.freqx), y + k.scaley * jagged_wave(x * k.freqy));
}

// The chosen one of the cosine and the sine, then the other.
INLINE Point chosen_wave(float angle, float use_cosine) {
  return either(use_cosine == 1, polar(1, angle), swapped(polar(1, angle)));
}

INLINE float damped(float v, float ripple, float damping) {
  return (v + exp(damping) * ripple) * exp(damping);
}

/// As waves2, with a choice of sine or cosine.
/// @param scalex 0.25 -1..1: The height of the ripple in x.
/// @param scaley 0.5 -1..1: The height of the ripple in y.
/// @param freqx 1.5707963267949 -20..20: Its frequency in x.
/// @param freqy 0.785398163397448 -20..20: Its frequency in y.
/// @param use_cos_x 1 0..1 whole: 1 starts from the cosine in x, and 0 from the sine.
/// @param use_cos_y 0 0..1 whole: The same for y.
/// @param dampx 0 -2..2: The logarithm of a scale in x.
/// @param dampy 0 -2..2: The logarithm of a scale in y.
VARIATION(waves2_wf) {
  const Point a = chosen_wave(y * k.freqx, k.use_cos_x), b = chosen_wave(x * k.freqy, k.use_cos_y);
  return xy(damped(x, k.scalex * a.x, k.dampx), damped(y, k.scaley * b.x, k.dampy));
}

/// As waves2_wf, with the wave squared.
/// @param scalex 0.25 -1..1: The height of the ripple in x.
/// @param scaley 0.5 -1..1: The height of the ripple in y.
/// @param freqx 1.5707963267949 -20..20: Its frequency in x.
/// @param freqy 0.785398163397448 -20..20: Its frequency in y.
/// @param use_cos_x 1 0..1 whole: 1 starts from the cosine in x, and 0 from the sine.
/// @param use_cos_y 0 0..1 whole: The same for y.
/// @param dampx 0 -2..2: The logarithm of a scale in x.
/// @param dampy 0 -2..2: The logarithm of a scale in y.
VARIATION(waves3_wf) {
  const Point a = chosen_wave(y * k.freqx, k.use_cos_x), b = chosen_wave(x * k.freqy, k.use_cos_y);
  return xy(damped(x, k.scalex * sq(a.x), k.dampx), damped(y, k.scaley * sq(b.x), k.dampy));
}

/// As waves3_wf, times the other wave.
/// @param scalex 0.25 -1..1: The height of the ripple in x.
/// @param scaley 0.5 -1..1: The height of the ripple in y.
/// @param freqx 1.5707963267949 -20..20: Its frequency in x.
/// @param freqy 0.785398163397448 -20..20: Its frequency in y.
/// @param use_cos_x 1 0..1 whole: 1 starts from the cosine in x, and 0 from the sine.
/// @param use_cos_y 0 0..1 whole: The same for y.
/// @param dampx 0 -2..2: The logarithm of a scale in x.
/// @param dampy 0 -2..2: The logarithm of a scale in y.
VARIATION(waves4_wf) {
  const Point a = chosen_wave(y * k.freqx, k.use_cos_x), b = chosen_wave(x * k.freqy, k.use_cos_y);
  return xy(damped(x, k.scalex * sq(a.x) * a.y, k.dampx), damped(y, k.scaley * sq(b.x) * b.y, k.dampy));
}

/// The complex sine, with a scale for each of its terms.
/// @param x1 1 -3..3: The scale of x in its sine.
/// @param x2 1 -3..3: The scale of x in its cosine.
/// @param y1 1 -3..3: The scale of y in its hyperbolic sine.
/// @param y2 1 -3..3: The scale of y in its hyperbolic cosine.
VARIATION(sin2_bs) { return xy(sin(k.x1 * x) * cosh(k.y2 * y), cos(k.x2 * x) * sinh(k.y1 * y)); }

/// The complex cosine, with a scale for each of its terms.
/// @param x1 1 -3..3: The scale of x in its sine.
/// @param x2 1 -3..3: The scale of x in its cosine.
/// @param y1 1 -3..3: The scale of y in its hyperbolic sine.
/// @param y2 1 -3..3: The scale of y in its hyperbolic cosine.
VARIATION(cos2_bs) { return xy(cos(k.x2 * x) * cosh(k.y2 * y), -sin(k.x1 * x) * sinh(k.y1 * y)); }

/// The complex tangent, with a scale for each of its terms.
/// @param x1 2 -3..3: The scale of x in its sine.
/// @param x2 2 -3..3: The scale of x in its cosine.
/// @param y1 2 -3..3: The scale of y in its hyperbolic sine.
/// @param y2 2 -3..3: The scale of y in its hyperbolic cosine.
VARIATION(tan2_bs) { return scaled(1 / (cos(k.x2 * x) + cosh(k.y2 * y)), sin(k.x1 * x), sinh(k.y1 * y)); }

/// The complex secant, with a scale for each of its terms.
/// @param x1 1.25 -3..3: The scale of x in its sine.
/// @param x2 0.75 -3..3: The scale of x in its cosine.
/// @param y1 1.5 -3..3: The scale of y in its hyperbolic sine.
/// @param y2 0.5 -3..3: The scale of y in its hyperbolic cosine.
VARIATION(sec2_bs) {
  return scaled(1 / norm2(ccos(x, y)), cos(k.x2 * x) * cosh(k.y2 * y), sin(k.x1 * x) * sinh(k.y1 * y));
}

/// The complex hyperbolic secant, with a scale for each of its terms.
/// @param x1 1.25 -3..3: The scale of x in its hyperbolic sine.
/// @param x2 0.75 -3..3: The scale of x in its hyperbolic cosine.
/// @param y1 1.5 -3..3: The scale of y in its sine.
/// @param y2 0.75 -3..3: The scale of y in its cosine.
VARIATION(sech2_bs) {
  return scaled(1 / norm2(ccos(y, x)), cos(k.y2 * y) * cosh(k.x2 * x), -sin(k.y1 * y) * sinh(k.x1 * x));
}

/// The complex exponential, with a scale for each of its terms.
/// @param x1 1 -3..3: The scale of x.
/// @param y1 1 -3..3: The scale of y in its sine.
/// @param y2 1 -3..3: The scale of y in its cosine.
VARIATION(exp2_bs) { return scaled(exp(k.x1 * x), cos(k.y2 * y), sin(k.y1 * y)); }
