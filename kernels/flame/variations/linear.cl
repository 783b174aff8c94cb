// Variations that are linear, whole or in pieces.

/// Leaves the point as it is.
/// @flam3 @passes_z
VARIATION(linear) { return xy(x, y); }

/// Leaves the point as it is, z included.
/// @keeps_z
VARIATION(linear3D) { return xy(x, y); }

/// Stretches the left half and squeezes the top half.
/// @flam3
VARIATION(bent) { return xy(x < 0 ? 2 * x : x, y < 0 ? y / 2 : y); }

/// Scales the negative half of each axis.
/// @flam3
/// @param x 1 -3..3 start=2: The scale of negative x.
/// @param y 1 -3..3 start=0.5: The scale of negative y.
VARIATION(bent2) { return xy(x < 0 ? k.x * x : x, y < 0 ? k.y * y : y); }

/// Tilts the plane away from the eye.
/// @flam3
/// @param angle 0 0..1 start=0.6: The tilt, in quarter turns.
/// @param dist 0 0..5 start=2: The distance of the eye.
/// @derived lean = sin(k.angle * PI / 2)
/// @derived upright = cos(k.angle * PI / 2)
VARIATION(perspective) { return scaled(k.dist / nonzero(k.dist - y * k.lean), x, k.upright * y); }

INLINE float mirrored_in_cell(float v, float size) {
  return size == 0 ? v : (2 * floor(v / size) + 1) * size - v;
}

/// Mirrors each cell of a grid.
/// @flam3 @passes_z
/// @param x 1 0..2: The width of a cell; 0 leaves x alone.
/// @param y 1 0..2: The height of a cell; 0 leaves y alone.
VARIATION(rectangles) { return xy(mirrored_in_cell(x, k.x), mirrored_in_cell(y, k.y)); }

// Cells 0, -1, 1, -2 go to 0, 1, 2, 3.
INLINE float interleaved(float v, float size) {
  const float cell = floor(v / size);
  return v + size * (cell >= 0 ? cell : -3 * cell - 1);
}

/// Interleaves the cells of the four quadrants in one.
/// @flam3
/// @param size 1 0.1..3: The side of a cell.
VARIATION(cell) { return xy(interleaved(x, k.size), -interleaved(y, k.size)); }

INLINE float within_modulus(float v, float limit) {
  const float side = v > limit ? 1.0f : -1.0f;
  return v > limit || v < -limit ? side * (fmod(side * v + limit, 2 * limit) - limit) : v;
}

/// Wraps the plane into a rectangle.
/// @flam3
/// @param x 0 0..2 start=0.5: Half its width.
/// @param y 0 0..2 start=0.5: Half its height.
VARIATION(modulus) { return xy(within_modulus(x, k.x), within_modulus(y, k.y)); }

/// Pushes the plane smoothly away from both axes.
/// @flam3 @passes_z
/// @param x 0 0..2 start=0.5: Half the gap in x.
/// @param xinside 0 -1..1: Pulls x back with distance.
/// @param y 0 0..2 start=0.25: Half the gap in y.
/// @param yinside 0 -1..1: Pulls y back with distance.
VARIATION(separation) {
  return xy((x > 0 ? 1 : -1) * norm(x, k.x) - x * k.xinside, (y > 0 ? 1 : -1) * norm(y, k.y) - y * k.yinside);
}

/// Mirrors alternate strips of each axis.
/// @flam3
/// @param xsize 0 -2..2 start=0.5: Strips a unit along x.
/// @param ysize 0 -2..2 start=0.5: Strips a unit along y.
VARIATION(split) { return xy(side_of(cos(PI * y * k.ysize)) * x, side_of(cos(PI * x * k.xsize)) * y); }

/// Pulls the four quadrants apart.
/// @flam3 @passes_z
/// @param x 0 -2..2 start=0.5: Half the gap in x.
/// @param y 0 -2..2: Half the gap in y.
/// @param lshear 0 -1..1 extra: Slides the left half.
/// @param rshear 0 -1..1 extra: Slides the right half.
/// @param ushear 0 -1..1 extra: Slides the half where y is positive.
/// @param dshear 0 -1..1 extra: Slides the half where y is negative.
VARIATION(splits) {
  return xy(x + side_of(x) * k.x + (y < 0 ? -k.dshear : k.ushear),
            y + side_of(y) * k.y + (x < 0 ? -k.lshear : k.rshear));
}

/// Squeezes the plane into upright stripes.
/// @flam3
/// @param space 0 0..1 start=0.5: The gap between stripes.
/// @param warp 0 -5..5: Bends each stripe.
VARIATION(stripes) {
  const float off = x - floor(x + 0.5f);
  return xy(x - off * k.space, y + off * off * k.warp);
}

// Shrinks a point within its unit cell, and pushes it out towards the cell's nearest side.
INLINE Point framed(float x, float y, float shrink, float push) {
  const float dx = x - rint(x), dy = y - rint(y);
  return plus(xy(rint(x), rint(y)), scaled(shrink + push / fmax(fmax(fabs(dx), fabs(dy)), 1e-30f), dx, dy));
}

/// Shrinks each unit cell, and draws a frame around it.
/// @flam3
VARIATION(boarders) { return framed(x, y, 0.5f, RANDOM < 0.75f ? 0.25f : 0); }
