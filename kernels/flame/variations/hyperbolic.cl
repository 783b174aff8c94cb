// Variations that move points within the Poincare disc or ball, and tile it.

// The distance between the centres of neighbouring tiles, where q polygons of p sides meet at a corner.
INLINE float tile_step(float p, float q) {
  const float c = cos(TAU / p);
  const float ratio = 1 + (1 - c) / (c + cos(TAU / q));
  return ratio > 0 ? rsqrt(ratio) : 1;
}

// The motion of the disc that takes its centre to c.
INLINE Point moved_in_disc(float x, float y, Point c) {
  return cdiv(xy(x + c.x, y + c.y), plus(xy(1, 0), cmul(conjugate(c), xy(x, y))));
}

INLINE Point moved_in_ball(float x, float y, float z, Point c) {
  const float r2 = RADIUS2 + z * z, c2 = norm2(c) + c.z * c.z;
  const float along = 2 * (c.x * x + c.y * y + c.z * z) + 1;
  const float own = 1 - c2, pull = r2 + along;
  return scaled3(1 / (c2 * r2 + along), own * x + pull * c.x, own * y + pull * c.y, own * z + pull * c.z);
}

/// Moves the disc by one tile of a hyperbolic tiling.
/// @param p 3 3..12 whole: The sides of a tile.
/// @param q 7 3..12 whole: The tiles at a corner.
/// @param n 0 0..11 whole: The side to cross.
/// @derived cx = tile_step(k.p, k.q) * cos(TAU * k.n / k.p)
/// @derived cy = -tile_step(k.p, k.q) * sin(TAU * k.n / k.p)
VARIATION(hypertile) { return moved_in_disc(x, y, xy(k.cx, k.cy)); }

/// As hypertile, across a side chosen at random.
/// @param p 3 3..12 whole: The sides of a tile.
/// @param q 7 3..12 whole: The tiles at a corner.
/// @derived reach = tile_step(k.p, k.q)
VARIATION(hypertile1) { return moved_in_disc(x, y, polar(k.reach, -any_turn(walker, k.p))); }

/// As hypertile, then turned to a side chosen at random.
/// @param p 3 3..12 whole: The sides of a tile.
/// @param q 7 3..12 whole: The tiles at a corner.
/// @derived reach = tile_step(k.p, k.q)
VARIATION(hypertile2) { return cmul(moved_in_disc(x, y, xy(k.reach, 0)), polar(1, -any_turn(walker, k.p))); }

/// As hypertile, in the ball.
/// @3d
/// @param p 3 3..12 whole: The sides of a tile.
/// @param q 7 3..12 whole: The tiles at a corner.
/// @param n 0 0..11 whole: The side to cross.
/// @derived cx = fmin(tile_step(k.p, k.q), 1.0f) * cos(TAU * k.n / k.p)
/// @derived cy = -fmin(tile_step(k.p, k.q), 1.0f) * sin(TAU * k.n / k.p)
VARIATION(hypertile3D) { return moved_in_ball(x, y, z, xy(k.cx, k.cy)); }

/// As hypertile1, in the ball.
/// @3d
/// @param p 3 3..12 whole: The sides of a tile.
/// @param q 7 3..12 whole: The tiles at a corner.
/// @derived reach = fmin(tile_step(k.p, k.q), 1.0f)
VARIATION(hypertile3D1) { return moved_in_ball(x, y, z, polar(k.reach, -any_turn(walker, k.p))); }

/// As hypertile2, in the ball.
/// @3d
/// @param p 3 3..12 whole: The sides of a tile.
/// @param q 7 3..12 whole: The tiles at a corner.
/// @derived reach = fmin(tile_step(k.p, k.q), 1.0f)
VARIATION(hypertile3D2) {
  const Point m = moved_in_ball(x, y, z, xy(k.reach, 0));
  return with_z(turned(m.x, m.y, -any_turn(walker, k.p)), m.z);
}

/// Moves the ball's centre to any point inside it.
/// @3d
/// @param r 0 -1..1 start=0.5: How far.
/// @param a 0 -2..2: The direction in the plane, in quarter turns.
/// @param b 0 -1..1: The direction above it, in quarter turns.
VARIATION(poincare3D) { return moved_in_ball(x, y, z, spherical_point(k.r, -k.a * PI / 2, k.b * PI / 2)); }

/// Moves the disc by one tile, towards its second side.
/// @prefix poincare_
/// @param p 3 3..12 whole: The sides of a tile.
/// @param q 7 3..12 whole: The tiles at a corner.
/// @derived reach = 2 * (k.p + k.q) < k.p * k.q ? tile_step(k.p, k.q) : 0
VARIATION(poincare2) { return moved_in_disc(x, y, polar(-k.reach, TAU / k.p)); }

// Inverts the point in a circle that meets the unit circle at right angles.
INLINE Point mirrored_in_disc(Point p, float radius, float angle) {
  const Point centre = polar(norm(1, radius), fmod(angle, PI));
  const Point d = minus(p, centre);
  return plus(centre, times(radius * radius / nonzero(norm2(d)), d));
}

/// Mirrors the disc in two of its lines.
/// @unscaled
/// @param c1r 1 0..4: The radius of the first line.
/// @param c1a -1 -3.14..3.14: Its direction.
/// @param c2r 1 0..4: The radius of the second line.
/// @param c2a 1 -3.14..3.14: Its direction.
VARIATION(poincare) { return mirrored_in_disc(mirrored_in_disc(xy(x, y), k.c1r, k.c1a), k.c2r, k.c2a); }

// Inverts, shifts along x, and inverts again.
INLINE Point shifted_through_infinity(float x, float y, float shift, float size) {
  const Point p = plus(scaled(1 / nonzero(RADIUS2), x, y), xy(shift, 0));
  return plus(times(size * (1 - shift * shift) / nonzero(norm2(p)), p), xy(shift, 0));
}

/// Slides the disc along the x axis.
/// @unscaled
/// @param shift 0.01 -2..2 start=0.4: How far.
/// @param stretch 1 -2..2 extra: The scale in y.
VARIATION(hypershift) {
  const Point p = shifted_through_infinity(x, y, k.shift, w);
  if (IN_FRACTORIUM) *sum = xy(0, 0);
  return xy(p.x, p.y * k.stretch);
}

/// Tiles the disc by sliding it across a side chosen at random.
/// @passes_z in fractorium
/// @unscaled
/// @param p 3 3..12 whole: The sides of a tile.
/// @param q 7 3..12 whole: The tiles at a corner.
/// @derived shift = cos(PI / k.p + PI / k.q) * rsqrt(1 - sq(sin(PI / k.p)) - sq(sin(PI / k.q)))
/// @derived ratio = cos(PI / k.p) / sin(PI / k.q)
/// @derived size = (k.ratio - 1) * rsqrt(sq(k.ratio) - 1)
VARIATION(hypershift2) {
  const Point p = shifted_through_infinity(k.size * x, k.size * y, k.shift, w);
  if (IN_FRACTORIUM) *sum = xy(0, 0);
  return turned(p.x, p.y, (2 * RANDOM_BELOW(k.p) + 1) * PI / k.p);
}

/// Slides points along the arcs that meet the unit circle at right angles.
/// @param in 0 -3.14..3.14 start=0.5: How far inside the circle.
/// @param out 0 -3.14..3.14: How far outside it.
VARIATION(ortho) {
  const bool inside = RADIUS2 < 1;
  const Point p = scaled(inside ? 1 : 1 / RADIUS2, fabs(x), y);
  const float centre = (norm2(p) + 1) / nonzero(2 * p.x);
  const float radius = norm(p.x - centre, p.y), span = atan2(1, radius);
  const float angle = fmod((inside ? k.in : k.out) * span + atan2(p.y, centre - p.x) + span, 2 * span) - span;
  // The centre less the radius times the cosine, without their near cancellation.
  const Point q = xy(1 / (centre + radius) + 2 * radius * sq(sin(angle / 2)), radius * sin(angle));
  return scaled(inside ? 1 : 1 / norm2(q), side_of(x) * q.x, q.y);
}
