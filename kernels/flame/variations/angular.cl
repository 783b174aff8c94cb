// Variations that turn a point about the centre, or trade its angle for its distance.

/// Turns each point by the square of its distance.
/// @flam3 @passes_z
VARIATION(swirl) { return cmul(xy(-y, x), polar(1, -RADIUS2)); }

/// Doubles each point's angle.
/// @flam3 @passes_z
VARIATION(horseshoe) { return scaled(1 / (RADIUS + TINY), (x - y) * (x + y), 2 * x * y); }

/// Lays the angle along x and the distance along y.
/// @flam3 @passes_z
VARIATION(polar) { return xy(BEARING / PI, RADIUS - 1); }

/// Lays the angle along x and the logarithm of the distance along y.
/// @flam3 @passes_z
VARIATION(polar2) { return scaled(1 / PI, BEARING, 0.5f * log(RADIUS2)); }

/// Folds the plane like a cloth lifted at its middle.
/// @flam3
VARIATION(handkerchief) {
  const float a = BEARING, r = RADIUS;
  return scaled(r, sin(a + r), cos(a - r));
}

/// Multiplies the angle by the distance, which draws a heart.
/// @flam3
VARIATION(heart) { return conjugate(swapped(polar(RADIUS, RADIUS * BEARING))); }

/// Trades angle for distance, so that rays become rings of the unit disc.
/// @flam3 @passes_z
VARIATION(disc) { return swapped(polar(BEARING / PI, PI * RADIUS)); }

// Beyond a whole turn, disc2's twist also moves the disc further.
INLINE float overtwist(float twist) { return 1 + twist - clamp(twist, -TAU, TAU); }

/// A disc whose rings wind with x + y.
/// @flam3
/// @param rot 0 -3..3 start=1: How fast the rings wind.
/// @param twist 0 -6.28..6.28 start=0.5: Moves the rings off centre.
/// @derived dx = (cos(k.twist) - 1) * overtwist(k.twist)
/// @derived dy = sin(k.twist) * overtwist(k.twist)
VARIATION(disc2) {
  const Point along = polar(1, PI * k.rot * (x + y));
  return scaled(BEARING / PI, along.y + k.dx, along.x + k.dy);
}

/// Winds the plane into a spiral.
/// @flam3 @passes_z
VARIATION(spiral) {
  const float r = RADIUS + TINY;
  return scaled(1 / r, y / r + sin(r), x / r - cos(r));
}

/// Inverts x in the unit circle and leaves y.
/// @flam3 @passes_z
VARIATION(hyperbolic) { return xy(x / (RADIUS * (RADIUS + TINY)), y); }

/// Folds the plane into a diamond.
/// @flam3 @passes_z
VARIATION(diamond) { return scaled(1 / RADIUS, x * cos(RADIUS), y * sin(RADIUS)); }

INLINE Point crossed_lobes(float angle, float r) {
  const float a = cube(sin(angle + r)), b = cube(cos(angle - r));
  return scaled(r, a + b, a - b);
}

/// Folds the plane into an X.
/// @flam3
VARIATION(ex) { return crossed_lobes(BEARING, RADIUS); }

// Trades each blade of a fan with its neighbour.
INLINE float fanned(float angle, float width, float phase) {
  return angle + (fmod(angle + phase, width) > width / 2 ? -width / 2 : width / 2);
}

/// Shuffles sectors, whose width and phase come from the affine's offset.
/// @flam3
/// @derived width = PI * (sq(affine.ox) + TINY)
/// @derived phase = affine.oy
VARIATION(fan) { return polar(RADIUS, fanned(BEARING, k.width, k.phase)); }

/// Shuffles sectors like the blades of a fan.
/// @flam3 @passes_z
/// @param x 0 -1..1 start=0.5: The square root of a blade's width, in half turns.
/// @param y 0 -3.14..3.14: Turns the blades.
/// @derived width = PI * (sq(k.x) + TINY)
VARIATION(fan2) { return swapped(polar(RADIUS, fanned(BEARING, k.width, k.y))); }

/// Cuts wedges out of the plane.
/// @flam3 @passes_z
/// @param angle 0 0..3.14 start=0.5: The width of each gap, in radians.
/// @param hole 0 -1..1: Opens the centre.
/// @param count 1 1..12 whole start=3: How many gaps.
/// @param swirl 0 -2..2: Bends the gaps.
VARIATION(wedge) { return polar(RADIUS + k.hole, wedged(ANGLE + k.swirl * RADIUS, k.count, k.angle)); }

/// As wedge, on the plane turned inside out.
/// @flam3
/// @param angle 0 0..3.14 start=0.5: The width of each gap, in radians.
/// @param hole 0 -1..1: Opens the centre.
/// @param count 1 1..12 whole start=3: How many gaps.
/// @param swirl 0 -2..2: Bends the gaps.
VARIATION(wedge_sph) {
  const float r = 1 / (RADIUS + TINY);
  return polar(r + k.hole, wedged(ANGLE + k.swirl * r, k.count, k.angle));
}

/// Twists ever faster towards a circle as large as the weight.
/// @flam3
/// @param inside 0 -2..2 start=0.2: The twist inside the circle.
/// @param outside 0 -2..2 start=0.2: The twist outside it.
VARIATION(whorl) { return turned(x, y, (RADIUS < w ? k.inside : k.outside) / (w - RADIUS)); }

/// Turns a disc as large as the weight, and pushes the rest away.
/// @flam3 @passes_z @unscaled
/// @param spin 0 -6.28..6.28 start=1.5: Turns the disc, in radians.
/// @param space 0 -1..1: The gap around the disc.
/// @param twist 0 -4..4: Turns its middle further than its rim.
/// @param x 0 -1..1: The x of its centre.
/// @param y 0 -1..1: The y of its centre, upwards.
VARIATION(lazysusan) {
  const float dx = x - k.x, dy = y + k.y, r = norm(dx, dy);
  const Point moved =
      either(r < w, turned(dx, dy, k.spin + k.twist * (w - r)), scaled(1 + k.space / r, dx, dy));
  return plus(times(w, moved), xy(k.x, -k.y));
}
