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
  const float luck =
      past_whole(hashing_sine(to_fixed(wave), to_fixed(wave), FIXED_ONE + to_fixed(drift / 1000)));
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

// Each of the last four is how far something varies along the wave's direction, and how often.
INLINE Point varying_vibration(Point p, float direction, float angle, float freq, float height, float phase,
                               Point of_direction, Point of_angle, Point of_phase, Point of_height) {
  const float at = TAU * (p.x * cos(direction) + p.y * sin(direction));
  return vibration_at(p.x, p.y, direction + of_direction.x * cos(of_direction.y * at),
                      angle + of_angle.x * cos(of_angle.y * at), freq,
                      height * (1 + of_height.x * cos(of_height.y * at)),
                      phase + of_phase.x * cos(of_phase.y * at) / TAU);
}

/// As vibration, with waves that vary along their way.
/// @param dir 0 0..6.28: The direction of the first.
/// @param angle 1.5707963267949 0..6.28: The angle of its swing to that direction.
/// @param freq 1 0..8: Its waves a unit.
/// @param amp 0.25 0..1: Its height.
/// @param phase 0 0..1: Its phase.
/// @param dir2 1.5707963267949 0..6.28: The direction of the second.
/// @param angle2 1.5707963267949 0..6.28: The angle of its swing to that direction.
/// @param freq2 1 0..8: Its waves a unit.
/// @param amp2 0.25 0..1: Its height.
/// @param phase2 0 0..1: Its phase.
/// @param dm 0 0..2: How far the first wave's direction varies.
/// @param dmfreq 0 0..2 start=0.1: How often, in a unit.
/// @param tm 0 0..2: How far the first wave's angle varies.
/// @param tmfreq 0 0..2 start=0.1: How often, in a unit.
/// @param fm 0 0..2: How far the first wave's phase varies.
/// @param fmfreq 0 0..2 start=0.1: How often, in a unit.
/// @param am 0 0..2: How far the first wave's height varies.
/// @param amfreq 0 0..2 start=0.1: How often, in a unit.
/// @param dm2|dm2|jwildfire=d2m 0 0..2: How far the second wave's direction varies.
/// @param dmfreq2|dmfreq2|jwildfire=d2mfreq 0 0..2 start=0.1: How often, in a unit.
/// @param tm2|tm2|jwildfire=t2m 0 0..2: How far the second wave's angle varies.
/// @param tmfreq2|tmfreq2|jwildfire=t2mfreq 0 0..2 start=0.1: How often, in a unit.
/// @param fm2|fm2|jwildfire=f2m 0 0..2: How far the second wave's phase varies.
/// @param fmfreq2|fmfreq2|jwildfire=f2mfreq 0 0..2 start=0.1: How often, in a unit.
/// @param am2|am2|jwildfire=a2m 0 0..2: How far the second wave's height varies.
/// @param amfreq2|amfreq2|jwildfire=a2mfreq 0 0..2 start=0.1: How often, in a unit.
VARIATION(vibration2) {
  const Point p = xy(x, y);
  const Point first = varying_vibration(p, k.dir, k.angle, k.freq, k.amp, k.phase, xy(k.dm, k.dmfreq),
                                        xy(k.tm, k.tmfreq), xy(k.fm, k.fmfreq), xy(k.am, k.amfreq));
  const Point second = varying_vibration(p, k.dir2, k.angle2, k.freq2, k.amp2, k.phase2, xy(k.dm2, k.dmfreq2),
                                         xy(k.tm2, k.tmfreq2), xy(k.fm2, k.fmfreq2), xy(k.am2, k.amfreq2));
  return plus(p, plus(first, second));
}

INLINE float cosine_wrapped(float v, float repeat, float amount, float phase) {
  const float at = (v + 1) / 2, share = swell((amount / PI + phase) / 2);
  return blend(blend(at, swell(2 * at / PI + phase / 2), share),
               swell(2 * past_whole(fabs(repeat) * at) / PI + phase / 2), share);
}

/// Blends each coordinate with a cosine of it that starts again at intervals.
/// @unscaled
/// @param repeat 1 1..10 whole: How often it starts again.
/// @param amount_x 0 0..3.14 start=1: The cosine's share in x.
/// @param amount_y 0 0..3.14 start=1: Its share in y.
/// @param phase_x 0 -1..1: Its phase in x.
/// @param phase_y 0 -1..1: Its phase in y.
VARIATION(coswrap) {
  return xy(2 * w * cosine_wrapped(x, k.repeat, k.amount_x, k.phase_x) - 1,
            2 * w * cosine_wrapped(y, k.repeat, k.amount_y, k.phase_y) - 1);
}

INLINE float heat_wave(float r, float period, float phase) {
  return period == 0 ? 0 : sin((TAU * r + phase) / period);
}

/// Shimmers the point's distance and its two angles. The weight scales only the shimmer.
/// @unscaled @3d
/// @param theta_period 1 0..4: The wavelength for the angle about z.
/// @param theta_phase 0 -3.14..3.14: Its phase.
/// @param theta_amp 1 -2..2 start=0.2: Its height.
/// @param phi_period 1 0..4: The wavelength for the angle from z.
/// @param phi_phase 0 -3.14..3.14: Its phase.
/// @param phi_amp 0 -2..2: Its height.
/// @param r_period 1 0..4: The wavelength for the distance.
/// @param r_phase 0 -3.14..3.14: Its phase.
/// @param r_amp 0 -2..2: Its height.
VARIATION(heat) {
  const float plain = sqrt(fabs(RADIUS2 + z)),
              r = nonzero(plain + w * k.r_amp * heat_wave(plain, k.r_period, k.r_phase));
  return spherical_point(
      r, ANGLE + w * k.theta_amp * heat_wave(r, k.theta_period, k.theta_phase),
      asin(clamp(z / r, -1.0f, 1.0f)) - w * k.phi_amp * heat_wave(r, k.phi_period, k.phi_phase));
}
