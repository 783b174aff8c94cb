// Variations that ripple the plane along its axes.

/// Folds the plane into a square with the sine of each coordinate.
/// @flam3 @passes_z
VARIATION(sinusoidal) { return xy(sin(x), sin(y)); }

/// Wraps the plane around an upright cylinder.
/// @flam3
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
VARIATION(waves2) { return xy(x + k.scalex * sin(y * k.freqx), y + k.scaley * sin(x * k.freqy)); }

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
VARIATION(auger) {
  return xy(x + k.sym * k.weight * (k.scale / 2 + fabs(x)) * sin(k.freq * y),
            y + k.weight * (k.scale / 2 + fabs(y)) * sin(k.freq * x));
}
