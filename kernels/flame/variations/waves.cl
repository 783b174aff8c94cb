// Variations that ripple the plane along its axes.

/// Folds the plane into a square with the sine of each coordinate.
/// @flam3 @passes_z
VARIATION(sinusoidal) { return xy(sin(x), sin(y)); }

/// Wraps the plane around an upright cylinder.
/// @flam3
/// @alias cylinder_apo in jwildfire
VARIATION(cylinder) { return xyz(sin(x), y, cos(x)); }

/// Ripples each axis, with heights and lengths from the affine.
/// @flam3
/// @derived scalex = affine.yx
/// @derived scaley = affine.yy
/// @derived freqx = 1 / (sq(affine.ox) + TINY)
/// @derived freqy = 1 / (sq(affine.oy) + TINY)
VARIATION(waves) {
  return xy(x + k.scalex * sin_of_huge(y * k.freqx), y + k.scaley * sin_of_huge(x * k.freqy));
}

/// Ripples each axis by a sine of the other.
/// @flam3 @passes_z
/// @param freqx 0 -10..10 start=2: The frequency of the ripple in x.
/// @param scalex 0 -1..1 start=0.25: Its height.
/// @param freqy 0 -10..10 start=2: The frequency of the ripple in y.
/// @param scaley 0 -1..1 start=0.25: Its height.
/// @param freqz 0 -10..10 extra: The frequency of a ripple in z.
/// @param scalez 0 -1..1 extra: Its height.
VARIATION(waves2) {
  return with_z(xy(x + k.scalex * sin(y * k.freqx), y + k.scaley * sin(x * k.freqy)),
                k.scalez * sin(RADIUS * k.freqz));
}

/// Jitters each axis by as much as the affine's offset.
/// @flam3
/// @derived dx = affine.ox
/// @derived dy = affine.oy
VARIATION(popcorn) { return xy(x + k.dx * sin(tan(3 * y)), y + k.dy * sin(tan(3 * x))); }

/// Jitters each axis by the sine of a tangent of the other.
/// @flam3
/// @param x 0 -1..1 start=0.1: How far x moves.
/// @param y 0 -1..1 start=0.1: How far y moves.
/// @param c 0 -5..5 start=3: The frequency.
VARIATION(popcorn2) { return xy(x + k.x * sin(tan(k.c * y)), y + k.y * sin(tan(k.c * x))); }

/// The map of Peter de Jong's attractor.
/// @flam3 @passes_z
/// @param a 0 -3..3 start=1.4: The frequency of y in the new x.
/// @param b 0 -3..3 start=-2.3: The frequency of x in the new x.
/// @param c 0 -3..3 start=2.4: The frequency of x in the new y.
/// @param d 0 -3..3 start=-2.1: The frequency of y in the new y.
VARIATION(pdj) { return xy(sin(k.a * y) - cos(k.b * x), sin(k.c * x) - cos(k.d * y)); }

/// Divides both sines by the cosine of y.
/// @flam3
VARIATION(tangent) { return scaled(1 / cos(y), sin(x), sin(y)); }

/// Keeps x, and takes y from the secant of the distance.
/// @flam3
VARIATION(secant2) {
  const float c = cos(w * RADIUS);
  return xy(x, 1 / c - side_of(c));
}

/// Raises a bell-shaped bump along each axis.
/// @flam3
/// @param xamp 0 -2..2 start=0.5: The height of the bump in x.
/// @param yamp 0 -2..2 start=0.5: The height of the bump in y.
/// @param xlength 1 0..3: The width of the bump in x.
/// @param ylength 1 0..3: The width of the bump in y.
/// @derived xfall = -1 / fmax(sq(k.xlength), 1e-20f)
/// @derived yfall = -1 / fmax(sq(k.ylength), 1e-20f)
VARIATION(curve) { return xy(x + k.xamp * exp(y * y * k.xfall), y + k.yamp * exp(x * x * k.yfall)); }

/// Mirrors the points that lie under a damped wave.
/// @flam3
/// @prefix oscope_
/// @param separation 1 0..2: The half width of the band.
/// @param frequency 3.14159265358979 0..8: Waves a unit.
/// @param amplitude 1 0..3: The height of the wave.
/// @param damping 0 0..2: How fast it dies away.
VARIATION(oscilloscope) {
  const float edge = k.amplitude * exp(-fabs(x) * k.damping) * cos(TAU * k.frequency * x) + k.separation;
  return xy(x, fabs(y) <= edge ? -y : y);
}

/// Ripples that grow away from the axes.
/// @flam3 @passes_z
/// @param freq 1 0..10 start=5: The frequency.
/// @param weight 0.5 -1..1: The strength.
/// @param sym 0 0..1: How much x ripples too.
/// @param scale 1 0..2: The height on the axis.
/// @param half_scale 0 0..1 extra: Has no effect; files hold it.
VARIATION(auger) {
  return xy(x + k.sym * k.weight * (k.scale / 2 + fabs(x)) * sin(k.freq * y),
            y + k.weight * (k.scale / 2 + fabs(y)) * sin(k.freq * x));
}

/// Ripples each axis by a sine of itself.
/// @param freqx 2 -10..10: The frequency in x.
/// @param freqy 2 -10..10: The frequency in y.
/// @param scalex 1 -2..2: The height in x.
/// @param scaley 1 -2..2: The height in y.
VARIATION(pulse) { return xy(x + k.scalex * sin(x * k.freqx), y + k.scaley * sin(y * k.freqy)); }

/// Bunches each axis into bands.
/// @param x_freq 1 0.1..8: Bands a unit in x.
/// @param y_freq 1 0.1..8: Bands a unit in y.
VARIATION(pressure_wave) {
  const Point f = scaled(TAU, k.x_freq, k.y_freq);
  return xy(x + sin(f.x * x) / nonzero(f.x), y + sin(f.y * y) / nonzero(f.y));
}

/// Blends each coordinate with a cosine of itself.
/// @param ampx 0.5 0..1: The share of the cosine in x.
/// @param ampy 0.5 0..1: Its share in y.
/// @param freqx 1 0..4: Waves a unit in x.
/// @param freqy 1 0..4: Waves a unit in y.
VARIATION(sinusgrid) {
  return xy(blend(x, -cos(TAU * k.freqx * x), k.ampx), blend(y, -cos(TAU * k.freqy * y), k.ampy));
}

/// As oscilloscope, with a wave that wanders.
/// @prefix osco2_
/// @param separation 1 0..2: The half width of the band.
/// @param frequencyx 3.14159265358979 0..8: Waves a unit along x.
/// @param frequencyy 3.14159265358979 0..8: Wanderings a unit along y.
/// @param amplitude 1 0..3: The height of the wave.
/// @param perturbation 1 0..3: How far it wanders.
/// @param damping 0 0..2: How fast it dies away.
VARIATION(oscilloscope2) {
  const float wave = cos(TAU * k.frequencyx * x + k.perturbation * sin(TAU * k.frequencyy * y));
  return scaled(fabs(y) <= k.amplitude * exp(-fabs(x) * k.damping) * wave + k.separation ? -1 : 1, x, y);
}

/// As waves2, growing with the distance from the centre.
/// @prefix w2r_
/// @param freqx 7 -20..20: The frequency of the ripple in x.
/// @param scalex 0.1 -1..1: Its height.
/// @param freqy 13 -20..20: The frequency of the ripple in y.
/// @param scaley 0.1 -1..1: Its height.
/// @param null 2 0..4 start=0.5: The radius that stays calm.
/// @param distance 10 0..20 start=2: The radius at which it is fully grown.
VARIATION(waves2_radial) {
  const float r = RADIUS, grown = r < k.null ? 0 : r < k.distance ? (r - k.null) / (k.distance - k.null) : 1;
  return plus(xy(x, y), scaled(grown, k.scalex * sin(y * k.freqx), k.scaley * sin(x * k.freqy)));
}

INLINE Point vibration_at(float x, float y, float direction, float angle, float freq, float height,
                          float phase) {
  const float along = x * cos(direction) + y * sin(direction);
  return polar(height * sin(TAU * (along * freq + phase / nonzero(freq))), direction + angle);
}

/// Two plane waves.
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
VARIATION(vibration) {
  return plus(xy(x, y), plus(vibration_at(x, y, k.dir, k.angle, k.freq, k.amp, k.phase),
                             vibration_at(x, y, k.dir2, k.angle2, k.freq2, k.amp2, k.phase2)));
}

/// Ripples the plane as a stone does a pond.
/// @param frequency 2 0..8: How close the ripples are.
/// @param velocity 1 -4..4: How far the phase moves them.
/// @param amplitude 0.5 0..10: Their height.
/// @param centerx 0 -2..2: The x of their centre.
/// @param centery 0 -2..2: The y of their centre, upwards.
/// @param phase 0 0..1: The moment.
/// @param scale 1 0.1..4: Shrinks them.
/// @param fixed_dist_calc 0 0..1 whole extra: 1 makes them round.
VARIATION(ripple) {
  const Point d = xy(x * k.scale - k.centerx, y * k.scale + k.centery);
  const float r = fmax(k.fixed_dist_calc != 0 ? norm(d.x, d.y) : fabs(d.x * d.y), 1e-7f),
              moment = TAU * k.phase - PI;
  const float wave = cos(5 * k.frequency * r - k.velocity * moment) * k.amplitude / 100;
  const Point moved = times(1 + wave * blend(moment, PI - moment, moment) / r, d);
  return scaled(1 / nonzero(k.scale), moved.x + k.centerx, moved.y - k.centery);
}

INLINE float interfering_wave(float angle, float type, float power) {
  const float s = sin(angle);
  return type == 1 ? 2 * pow(fabs(asin(clamp(s, -1.0f, 1.0f))) / PI, power)
                   : pow(type == 2 ? (s < 0 ? 1e-7f : 1) : fabs(s), power);
}

/// The sum of two waves on each axis.
/// @prefix intrfr2_
/// @param a1 1 -2..2: The height of the first.
/// @param b1 1 -8..8: Its frequency.
/// @param c1 0 -3.14..3.14: Its phase.
/// @param p1 1 0..4: Its power.
/// @param t1 0 0..2 whole: Its shape: sine, triangle or square.
/// @param a2 1 -2..2: The height of the second.
/// @param b2 1 -8..8: Its frequency.
/// @param c2 0 -3.14..3.14: Its phase.
/// @param p2 1 0..4: Its power.
/// @param t2 0 0..2 whole: Its shape: sine, triangle or square.
VARIATION(interference2) {
  return plus(scaled(k.a1, interfering_wave(k.b1 * x + k.c1, k.t1, k.p1),
                     interfering_wave(k.b1 * y + k.c1, k.t1, k.p1)),
              scaled(k.a2, interfering_wave(k.b2 * x + k.c2, k.t2, k.p2),
                     interfering_wave(k.b2 * y + k.c2, k.t2, k.p2)));
}

// Rises from 0 to 1 and falls back, once in each unit.
INLINE float swell(float v) { return sq(sin(PI * v)); }

INLINE float offset_by_swell(float v, float share, float frequency) {
  return blend(blend(v, swell(4 * v), share), swell(4 * frequency * v), share);
}

/// Draws the plane into the lines of a grid.
/// @passes_z
/// @param delta_x 0 0..16 start=1: The strength in x.
/// @param delta_y 0 0..16 start=1: The strength in y.
/// @param area_x 2 0.1..8: The width of the pattern.
/// @param area_y 2 0.1..8: Its height.
/// @param center_x 0 -2..2: Shifts x first.
/// @param center_y 0 -2..2: Shifts y first.
/// @param gamma 1 1..6 whole: Lines in the pattern.
/// @param square 0 0..1 whole: 1 uses the strength in x for both.
/// @derived frequency = k.gamma / fmax(fmax(fabs(k.area_x), fabs(k.area_y)), 0.1f)
VARIATION(gdoffs) {
  return xy(
      offset_by_swell(x + k.center_x, swell(k.delta_x / 10), k.frequency),
      offset_by_swell(y + k.center_y, swell((k.square != 0 ? k.delta_x : k.delta_y) / 10), k.frequency));
}
