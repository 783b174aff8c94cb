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

// Onto the line u + v = 1, keeping the larger coordinate.
INLINE Point on_hypotenuse(Point p) {
  const float larger = fmin(fmax(p.x, p.y), 1.0f);
  return either(p.x > p.y, xy(larger, 1 - larger), xy(1 - larger, larger));
}

/// Crops to a triangle that the affine's numbers span, coloured from a corner to the far side.
/// @passes_z
/// @param scatter_area 0 -1..1: Spreads the cropped points from the edge.
/// @param zero_edges 0 0..1 whole: 1 sends them to the corner instead.
/// @derived xx = affine.xx
/// @derived xy = affine.xy
/// @derived yx = affine.yx
/// @derived yy = affine.yy
/// @derived ox = affine.ox
/// @derived oy = affine.oy
VARIATION(dc_triangle) {
  // Each program reads the affine's numbers in an order of its own.
  const Point corner = xy(IN_FRACTORIUM ? k.yy : k.ox, k.oy);
  const Point a = xy(k.xx, IN_FRACTORIUM || IN_JWILDFIRE ? k.yx : k.xy);
  const Point b = either(IN_FRACTORIUM, xy(-k.ox, -k.xy), xy(IN_JWILDFIRE ? -k.xy : -k.yx, -k.yy));
  const Point d = minus(xy(x, y), corner);
  Point at = scaled(1 / nonzero(a.x * b.y - a.y * b.x), d.x * b.y - d.y * b.x, a.x * d.y - a.y * d.x);
  const bool beyond = at.x + at.y > 1, outside = beyond || fmin(at.x, at.y) < 0;
  at = either(beyond, on_hypotenuse(at), xy(clamp(at.x, 0.0f, 1.0f), clamp(at.y, 0.0f, 1.0f)));
  // JWildfire spreads the points inside, where the others spread those that were cropped.
  const float spread = outside == IN_JWILDFIRE ? 0 : clamp(k.scatter_area, -1.0f, 1.0f),
              inwards = beyond ? -spread : spread;
  const float u = clamp(at.x + RANDOM * inwards, -1.0f, 1.0f);
  at = xy(spread == 0 ? at.x : u, spread == 0 ? at.y : clamp(at.y + RANDOM * inwards, -1.0f, 1.0f));
  at = either(spread > 0 && at.x + at.y > 1, on_hypotenuse(at), at);
  at = times(outside && k.zero_edges != 0 ? 0 : 1, at);
  walker->color = fraction(fabs(at.x + at.y));
  return plus(corner, plus(times(at.x, a), times(at.y, b)));
}

// In [0, 1]: Thomas Wang's hash, with the shifts of signed numbers.
INLINE float wang_noise(int at) {
  const int mixed = (int)((uint)(at ^ 61 ^ (at >> 16)) * 9);
  const int spread = (int)((uint)(mixed ^ (mixed >> 4)) * 0x27d4eb2du);
  return (float)(spread ^ (spread >> 15)) * 0x1p-31f;
}

// The number of the strip that a coordinate lies in, moved by up to two.
INLINE int shuffled_strip(float v, uint seed, bool truncates_sum) {
  const int strip = (int)floor(v);
  const float move = 2 - 4 * wang_noise((int)((uint)strip * seed + 1));
  return truncates_sum ? (int)(strip + move) : strip + (int)move;
}

/// Streaks of random length, one for each small square. Add it to linear.
/// @param angle 90 -180..180: Their direction, in degrees.
/// @param len 0.1 0..2: Their length.
/// @param width 200 1..500: Squares a unit.
/// @param seed 42 0..100 whole: Chooses the lengths.
/// @param enable_dc 0 0..1 whole: 1 colours each streak along its length.
VARIATION(pixel_flow) {
  const uint seed = (uint)(int)k.seed;
  const int column = shuffled_strip(x * k.width, seed, IN_JWILDFIRE),
            row = shuffled_strip(y * k.width, seed, IN_JWILDFIRE);
  const int seeded = (int)((uint)row * seed),
            other = IN_JWILDFIRE ? column + seeded / 2 : (2 * column + seeded) / 2;
  const float along = RANDOM,
              length = (wang_noise((int)((uint)row - (uint)column * seed)) + wang_noise(other)) / 2;
  walker->color = k.enable_dc != 0 ? along : walker->color;
  return polar(k.len * length * sq(sq(along)), k.angle * PI / 180);
}

// A whole number on either side, less likely the further out it is.
INLINE float far_cell(Walker* walker, float spread) {
  const float distance = spread * log(1 - RANDOM);
  return floor(RANDOM_SIGN * distance);
}

/// A city of blocks, coloured by their height. The weight has no effect.
/// @unscaled @3d
/// @param blockSize 1 0..2 start=0.2: The side of a block.
/// @param blockHeight 1 -2..2: The scale of their heights.
/// @param spread 3 0..20: How far out they lie.
/// @param seed 1 0..100 whole: Chooses the heights.
/// @param density 1 0..4: Their spacing, in sides.
VARIATION(randCubes) {
  const float column = far_cell(walker, k.spread), row = far_cell(walker, k.spread);
  const float height = wang_noise((int)(column * k.seed)) + wang_noise((int)(column + row * k.seed));
  const float across = column * k.density + RANDOM, down = row * k.density + RANDOM;
  walker->color = height / 2;
  *sum = xyz(0, 0, 0);
  return with_z(scaled(k.blockSize, across, down), k.blockHeight * height * pow(RANDOM, 0.125f));
}
