// Variations that set the point's place in the palette, or read it.

// Stripes of colour across a direction.
INLINE float stripe_color(Point p, float angle, float offset, float scale) {
  return fraction(fabs(0.5f * ((p.x * cos(angle) + p.y * sin(angle) + offset) / nonzero(scale) + 1)));
}

/// As linear, coloured by stripes.
/// @passes_z
/// @param offset 0 -2..2: Moves the stripes.
/// @param angle 0 -3.14..3.14: Turns them.
/// @param scale 1 0.1..4: Widens them.
VARIATION(dc_linear) {
  walker->color = stripe_color(PLACED(xy(x, y)), k.angle, k.offset, k.scale);
  return xy(x, y);
}

/// As bubble, coloured by rings.
/// @param centerx 0 -2..2: Moves the rings in x.
/// @param centery 0 -2..2: Moves them in y.
/// @param scale 1 0.1..4: Widens them.
VARIATION(dc_bubble) {
  const float s = 1 / (0.25f * RADIUS2 + 1);
  walker->color =
      fraction(norm2(plus(PLACED(scaled(s, x, y)), xy(k.centerx, k.centery))) / fabs(nonzero(k.scale)));
  return xyz(s * x, s * y, 2 / (w * s) - 1);
}

/// A blurred cylinder, coloured by stripes.
/// @unscaled
/// @prefix dc_cyl_ cyl_
/// @param offset 0 -2..2: Moves the stripes.
/// @param angle 0 -3.14..3.14: Turns them.
/// @param scale 0.5 0.1..4: Widens them.
/// @param x 0.125 -2..2: The scale in x.
/// @param y 0.125 -2..2: The scale in y.
/// @param blur 1 0..2: The strength of the blur.
VARIATION(dc_cylinder) {
  const float radius = k.blur * RANDOM_BELL;
  const Point d = scattered(walker, radius);
  const Point p = xyz(w * sin(x + d.y) * k.x, radius + y * k.y, w * cos(x + d.x));
  walker->color = stripe_color(PLACED(times(1 / w, p)), k.angle, k.offset, k.scale);
  return p;
}

/// As gridout, coloured by the direction of the step.
VARIATION(dc_gridout) {
  const Point step = ring_step(x, y);
  walker->color = past_whole(walker->color + (step.x != 0 ? 0.25f : 0.75f));
  return plus(xy(x, y), step);
}

/// The faces of a cube, each in its own colour.
/// @adds
/// @param c1 0 0..1: The colour of the left face.
/// @param c2 0 0..1 start=0.2: The colour of the right face.
/// @param c3 0 0..1 start=0.4: The colour of the top face.
/// @param c4 0 0..1 start=0.6: The colour of the bottom face.
/// @param c5 0 0..1 start=0.8: The colour of the face below the plane.
/// @param c6 0 0..1 start=1: The colour of the face above it.
/// @param x 1 0..2: The scale in x.
/// @param y 1 0..2: The scale in y.
/// @param z 1 0..2: The scale in z.
VARIATION(dc_cube) {
  const int face = (int)(6 * RANDOM);
  const float u = 2 * RANDOM - 1, v = 2 * RANDOM - 1, side = face & 1 ? 1.0f : -1.0f;
  const Point colors = either(face < 2, xy(k.c1, k.c2), either(face < 4, xy(k.c3, k.c4), xy(k.c5, k.c6)));
  walker->color = clamp(side < 0 ? colors.x : colors.y, 0.0f, 1.0f);
  return xyz(k.x * (face < 2 ? side : u),
             k.y * (face < 2   ? u
                    : face < 4 ? side
                               : v),
             k.z * (face < 4 ? v : side));
}

/// Takes z from the point's colour.
/// @alias dcztransl
/// @param x0 0 0..1: The colour that lies in the plane.
/// @param x1 1 0..1: The colour that lies highest.
/// @param factor 1 -2..2: How high that is.
/// @param overwrite 1 0..1 whole: 1 replaces z, and 0 scales it.
/// @param clamp 0 0..1 whole: 1 keeps the height between 0 and 1.
VARIATION(dc_ztransl) {
  const float height = k.factor * (walker->color - fmin(k.x0, k.x1)) / nonzero(fabs(k.x1 - k.x0));
  return xyz(x, y, (k.overwrite == 0 ? z : 1) * (k.clamp != 0 ? clamp(height, 0.0f, 1.0f) : height));
}

/// Copies the point to the corners of a square and through the affine again, coloured by the corner.
/// @param origin 0 -10..10 start=1: Shifts the colours.
/// @derived xx = affine.xx
/// @derived xy = affine.xy
/// @derived yx = affine.yx
/// @derived yy = affine.yy
/// @derived ox = affine.ox
/// @derived oy = affine.oy
VARIATION(dc_carpet) {
  const float dx = RANDOM_SIGN, dy = RANDOM_SIGN, crossed = dx == dy ? 0 : -2;
  const float h = -crossed * k.origin / 10;
  walker->color = fraction(fabs(walker->color * (1 + h) + crossed * (1 - h)) / 2);
  const Point p = xy(x + dx, y + dy);
  // Each program reads the affine's numbers in an order of its own.
  if (IN_APOPHYSIS) return xy(k.xx * p.x + k.xy * p.y + k.ox, k.yx * p.x + k.yy * p.y + k.oy);
  if (IN_FRACTORIUM) return xy(k.xx * p.x + k.yx * p.y + k.yy, k.ox * p.x + k.xy * p.y + k.oy);
  return xy(k.xx * p.x + k.yx * p.y + k.ox, k.xy * p.x + k.yy * p.y + k.oy);
}
