// Variations that move a point along its ray from the centre.

/// Turns the plane inside out through the unit circle.
/// @flam3 @passes_z
VARIATION(spherical) { return scaled(1 / (RADIUS2 + TINY), x, y); }

/// Squeezes the plane into a disc like a fisheye lens, and swaps x with y.
/// @flam3
VARIATION(fisheye) { return scaled(2 / (RADIUS + 1), y, x); }

/// Squeezes the plane into a disc like a fisheye lens.
/// @flam3 @passes_z
VARIATION(eyefish) { return scaled(2 / (RADIUS + 1), x, y); }

/// Wraps the plane around a sphere.
/// @flam3
VARIATION(bubble) {
  const float s = 1 / (0.25f * RADIUS2 + 1);
  return xyz(s * x, s * y, 2 * s - 1);
}

/// Raises the distance from the centre to a power that depends on the direction.
/// @flam3
VARIATION(power) { return scaled(pow(RADIUS, x / RADIUS) / RADIUS, y, x); }

/// Cuts the plane into rings as wide as the square of the affine's x offset.
/// @flam3
/// @derived width = sq(affine.ox) + TINY
VARIATION(rings) {
  const float r = RADIUS;
  return scaled((fmod(r + k.width, 2 * k.width) - k.width) / r + 1 - k.width, y, x);
}

/// Cuts the plane into rings.
/// @flam3 @passes_z
/// @param val 0 0..2 start=0.5: The square root of a ring's width.
/// @derived width = sq(k.val) + TINY
VARIATION(rings2) {
  const float r = RADIUS;
  return scaled(2 - k.width - 2 * k.width * floor((r + k.width) / (2 * k.width)) / r, x, y);
}

/// Pushes the plane in and out like the petals of a flower.
/// @flam3
/// @param low 0 0..2 start=0.3: The scale between petals.
/// @param high 1 0..2: The scale at a petal's tip.
/// @param waves 1 1..16 whole start=5: How many petals.
VARIATION(blob) { return scaled(k.low + (k.high - k.low) * (0.5f + 0.5f * sin(k.waves * BEARING)), x, y); }

/// Turns the plane inside out through a polygon.
/// @flam3 @passes_z
/// @param sides 5 3..12: How many sides.
/// @param power 3 0..5: How fast the scale falls with distance.
/// @param circle 1 -2..3: The weight of the round part.
/// @param corners 2 -2..3: How far the corners stand out.
/// @derived sector = TAU / k.sides
VARIATION(ngon) {
  const float along = wrapped(ANGLE, k.sector);
  const float from_side = along > k.sector / 2 ? along - k.sector : along;
  const float reach = k.corners * (1 / (cos(from_side) + TINY) - 1) + k.circle;
  return scaled(reach / (pow(RADIUS2, k.power / 2) + TINY), x, y);
}

/// Throws points near the diagonals far out.
/// @flam3 @passes_z
VARIATION(cross) { return scaled(rsqrt(sq((x - y) * (x + y)) + TINY), x, y); }

// The radius of Gielis's superformula.
INLINE float superformula(float angle, float n1, float n2, float n3) {
  return pow(pow(fabs(cos(angle)), n2) + pow(fabs(sin(angle)), n3), -1 / n1);
}

/// Shapes circles by Gielis's superformula.
/// @flam3
/// @param rnd 0 0..1: How much of the distance is random.
/// @param m 0 0..12 start=5: How many lobes.
/// @param n1 1 0.1..10: The overall roundness.
/// @param n2 1 0..10: The exponent of the cosine.
/// @param n3 1 0..10: The exponent of the sine.
/// @param holes 0 -1..1: Opens the centre.
VARIATION(super_shape) {
  const float reach = k.rnd * RANDOM + (1 - k.rnd) * RADIUS - k.holes;
  return scaled(reach * superformula(k.m / 4 * ANGLE + PI / 4, k.n1, k.n2, k.n3) / RADIUS, x, y);
}

/// Fills the petals of a rose curve.
/// @flam3
/// @param petals 0 0..12 start=4: How many petals, or half as many if even.
/// @param holes 0 -1..1: Opens the centre.
VARIATION(flower) { return scaled((RANDOM - k.holes) * cos(k.petals * ANGLE) / RADIUS, x, y); }

/// Fills an ellipse, a parabola or a hyperbola.
/// @flam3
/// @param eccentricity 1 0..2: Under 1 an ellipse, over 1 a hyperbola.
/// @param holes 0 -1..1: Opens the centre.
VARIATION(conic) { return scaled((RANDOM - k.holes) * k.eccentricity / (RADIUS + k.eccentricity * x), x, y); }

/// Folds the plane into four wings.
/// @flam3
VARIATION(butterfly) {
  return scaled(1.30294003f * sqrt(fabs(x * y) / (TINY + x * x + 4 * y * y)), x, 2 * y);
}

/// Turns a coin as large as the weight inside out.
/// @flam3 @passes_z
VARIATION(loonie) { return scaled(RADIUS2 < w * w ? sqrt(w * w / RADIUS2 - 1) : 1, x, y); }

/// Shows the far plane in a crystal ball.
/// @flam3 @passes_z @unscaled
/// @derived rim = 1 / (w + TINY)
VARIATION(scry) { return scaled(1 / (RADIUS * (RADIUS2 + k.rim)), x, y); }
