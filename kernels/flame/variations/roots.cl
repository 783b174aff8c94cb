// Variations that take a root of the point, on a branch chosen at random.

// One of the whole numbers from 0 up to the count.
#define RANDOM_BELOW(count) floor(fabs(count) * RANDOM)

/// One of the two square roots of the point.
/// @flam3
VARIATION(julia) { return times(RANDOM_SIGN, csqrt(xy(y, x))); }

/// One of the point's roots: as many copies around the centre as the power.
/// @flam3 @passes_z
/// @param power 1 -12..12 whole start=3: How many copies; a negative power turns them inside out.
/// @param dist 1 -4..4: How strongly the distance from the centre is stretched.
/// @derived share = 1 / k.power
/// @derived exponent = k.dist / k.power / 2
VARIATION(julian) { return polar(pow(RADIUS2, k.exponent), (ANGLE + TAU * RANDOM_BELOW(k.power)) * k.share); }

/// As julian, with every other copy mirrored like a kaleidoscope's.
/// @flam3 @passes_z
/// @param power 1 -12..12 whole start=4: How many copies; a negative power turns them inside out.
/// @param dist 1 -4..4: How strongly the distance from the centre is stretched.
/// @derived share = 1 / k.power
/// @derived exponent = k.dist / k.power / 2
VARIATION(juliascope) {
  const float branch = RANDOM_BELOW(k.power);
  const float angle = ANGLE;
  return polar(pow(RADIUS2, k.exponent), (TAU * branch + (is_odd(branch) ? -angle : angle)) * k.share);
}

/// Raises the point to the complex power (r + i) / power.
/// @flam3
/// @param r 1 -3..3: The real part of the exponent.
/// @param i 0 -2..2 start=0.3: The imaginary part, which makes spirals.
/// @param power 1 1..12 whole: How many copies.
/// @derived share = 1 / k.power
VARIATION(cpow) {
  const Point e = cmul(scaled(k.share, k.r, k.i), clog(xy(x, y)));
  return polar(exp(e.x), e.y + TAU * k.share * floor(k.power * RANDOM));
}

// Squeezes the circle into sectors with a gap after each.
INLINE float wedged(float angle, float count, float gap) {
  return angle * (1 - gap * count * (1 / TAU)) + gap * floor(count * angle * (1 / TAU) + 0.5f);
}

/// As julian, with wedges cut out.
/// @flam3
/// @param angle 0 0..3.14 start=0.5: The width of each gap, in radians.
/// @param count 1 1..12 whole start=3: How many gaps.
/// @param power 1 -12..12 whole start=3: How many copies.
/// @param dist 0 -4..4 start=1: How strongly the distance from the centre is stretched.
/// @derived share = 1 / k.power
/// @derived exponent = k.dist / k.power / 2
VARIATION(wedge_julia) {
  const float angle = (ANGLE + TAU * RANDOM_BELOW(k.power)) * k.share;
  return polar(pow(RADIUS2, k.exponent), wedged(angle, k.count, k.angle));
}
