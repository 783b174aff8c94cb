// Variations that cut the plane into cells, and treat each alike.

INLINE Point cell_centre(float x, float y, float size) {
  return scaled(size, floor(x / size) + 0.5f, floor(y / size) + 0.5f);
}

// Wraps the inside of a circle in each cell around a bubble, and twists it.
INLINE Point bubble_wrap(float x, float y, float size, float radius, float gain, float inner, float outer) {
  const Point centre = cell_centre(x, y, size), d = minus(xy(x, y), centre);
  const float zoom = gain * gain + 1e-6f, rim = zoom * radius;
  const float widest = rim > 2 ? 1 : rim / (rim * rim / 4 + 1);
  const Point p = times(zoom * radius / widest / (zoom * zoom * norm2(d) / 4 + 1), d);
  const Point wrap = plus(centre, turned(p.x, p.y, -blend(inner, outer, norm2(p) / (radius * radius))));
  return either(size != 0 && norm2(d) < radius * radius, wrap, xy(x, y));
}

/// Bubble wrap: a bubble in each cell of a grid.
/// @passes_z
/// @alias bwraps7 in jwildfire
/// @alias bwraps2 bwraps7
/// @param cellsize 1 0..4: The side of a cell.
/// @param space 0 0..2: The gap between bubbles.
/// @param gain 1 0..4 start=2: How much a bubble magnifies.
/// @param inner_twist 0 -3.14..3.14: The twist at a bubble's centre.
/// @param outer_twist 0 -3.14..3.14: The twist at its rim.
/// @derived radius = k.cellsize / (1 + sq(k.space)) / 2
VARIATION(bwraps) { return bubble_wrap(x, y, k.cellsize, k.radius, k.gain, k.inner_twist, k.outer_twist); }

/// Bubble wrap, with bubbles of random sizes.
/// @param cellsize 1 0..4: The side of a cell.
/// @param space 0 0..2: The gap between the largest bubbles.
/// @param gain 2 0..4: How much a bubble magnifies.
/// @param inner_twist 0 -3.14..3.14: The twist at a bubble's centre.
/// @param outer_twist 0 -3.14..3.14: The twist at its rim.
/// @param symm 0 0..1 whole: 1 mirrors the sizes in both axes.
/// @param seed 1 0..100: Chooses the sizes.
VARIATION(bwraps_rand) {
  const Point c = cell_centre(x, y, k.cellsize);
  const float share = k.symm == 0 ? sine_hash(c.x, c.y, k.seed) : sine_hash(c.x * c.x, c.y * c.y, k.seed);
  const float radius = share * k.cellsize / (1 + sq(k.space)) / 2;
  return bubble_wrap(x, y, k.cellsize, radius, k.gain, k.inner_twist, k.outer_twist);
}

/// Winds a spiral in each cell of a grid.
/// @param cellsize 1 0..4: The side of a cell.
/// @param twist 1 -4..4: How tightly it winds.
VARIATION(gnarly) {
  const Point centre = cell_centre(x, y, k.cellsize), d = minus(xy(x, y), centre);
  const float depth = 4 * norm2(d) / sq(k.cellsize);
  return either(depth <= 1, plus(centre, turned(d.x, d.y, -k.twist * log(depth))), xy(x, y));
}

/// As boarders, with a choice of sizes.
/// @param c 0.5 0..1: The size of a cell's inside.
/// @param left 0.5 0..2: How far the frame is pushed out.
/// @param right 0.5 0..2: The share of points in the frame.
VARIATION(boarders2) {
  const float size = fabs(k.c);
  return framed(x, y, size, RANDOM < size * (1 + fabs(k.right)) ? size * fabs(k.left) : 0);
}

INLINE Point chess_move(float x, float y, float size, Point move, float blur) {
  const bool dark = is_odd(rint(x / nonzero(size)) + rint(y / nonzero(size)));
  return either(dark, xy(blur - move.x, -move.y), xy(move.x, move.y + blur));
}

/// Moves the squares of a chessboard in opposite directions.
/// @passes_z
/// @param x 0.5 -2..2: How far in x.
/// @param y 0.5 -2..2: How far in y.
/// @param size 0.5 0.1..4: The side of a square.
/// @param rnd 0 0..1: Blurs them.
VARIATION(checks) { return plus(xy(x, y), chess_move(x, y, k.size, xy(k.x, k.y), k.rnd * RANDOM)); }

// A step of one cell along the square ring that the point's cell lies in.
INLINE Point ring_step(float x, float y) {
  const float i = rint(x), j = rint(y);
  if (j <= 0 && (i > 0 ? -j >= i : j <= i)) return xy(1, 0);
  if (j > 0 && (i > 0 ? j >= i : j > -i)) return xy(-1, 0);
  return xy(0, i > 0 ? 1 : -1);
}

/// Moves each unit cell one step around its square ring.
VARIATION(gridout) { return plus(xy(x, y), ring_step(x, y)); }

INLINE float shredded(float v, float distance, float width) {
  return distance * (trunc(v / distance) + past_whole(v / distance) * width + side_of(v) * (1 - width) / 2);
}

/// Shrinks each cell of a grid, which leaves gaps.
/// @passes_z
/// @param xdistance 1 0.1..4: The width of a cell.
/// @param xwidth 0.5 -1..1: How much of it is filled.
/// @param ydistance 1 0.1..4: The height of a cell.
/// @param ywidth 0.5 -1..1: How much of it is filled.
VARIATION(shredlin) { return xy(shredded(x, k.xdistance, k.xwidth), shredded(y, k.ydistance, k.ywidth)); }

/// Narrows each sector, which leaves gaps.
/// @passes_z
/// @param n 4 1..16: How many sectors.
/// @param width 0.5 -1..1: How much of each is filled.
VARIATION(shredrad) {
  const float span = TAU / k.n, place = (ANGLE + 3 * PI) / span + 0.5f;
  return polar(RADIUS, (trunc(place) + (past_whole(place) - 0.5f) * k.width) * span - PI);
}

// A whole number to either side, each further one less likely by the same ratio.
INLINE float far_hop(Walker* walker, float spread) {
  const float hop = rint(spread * log(1 - RANDOM));
  return RANDOM_SIGN * hop;
}

/// Repeats the plane along x, with copies that fade with distance.
/// @param spread 1 0..10: How far they reach.
VARIATION(tile_log) { return xy(x + far_hop(walker, k.spread), y); }

/// Fades a strip into its neighbours, so that copies of it join without a seam.
/// @param width 1 0.1..4: The width of the strip.
VARIATION(tile_hlp) {
  const float place = x / k.width;
  return xy(cos(PI * past_whole(place)) < 2 * RANDOM - 1 ? x - side_of(place) * k.width : x, y);
}

INLINE float rolled_into(float v, float limit, float shift) {
  const float rest = fmod(v + limit + shift, 2 * limit);
  return rest - side_of(rest) * limit;
}

/// Wraps the plane into an upright strip.
/// @param x 1 0.1..4: Half its width.
/// @param shift 0 -2..2: Rolls it.
VARIATION(modulusx) { return xy(rolled_into(x, k.x, k.shift), y); }

/// Wraps the plane into a level strip.
/// @param y 1 0.1..4: Half its height.
/// @param shift 0 -2..2: Rolls it.
VARIATION(modulusy) { return xy(x, rolled_into(y, k.y, k.shift)); }

// Whether a point of a unit tile lies on its quarter arc about this corner.
INLINE bool on_arc(float dx, float dy, float exponent, float width) {
  const float r = pow(pow(fabs(dx), exponent) + pow(fabs(dy), exponent), 1 / exponent);
  return fabs(r - 0.5f) < 0.5f * (pow(2, 1 / exponent) - 1) * width;
}

// How many of a Truchet tile's two arcs the point lies on.
INLINE float arcs_hit(Point p, bool flipped, float exponent, float width) {
  const float across = flipped ? 1 - p.x : p.x;
  exponent = clamp(exponent, 0.001f, 2.0f);
  width = clamp(width, 0.001f, 1.0f);
  return (float)on_arc(across, p.y, exponent, width) + (float)on_arc(1 - across, 1 - p.y, exponent, width);
}

// Which way the tile nearest to a point faces. Only the last bit of the generator's first step counts.
INLINE bool tile_flipped(float column, float row, float seed) {
  if (seed == 0 || seed == 1) return seed == 1;
  const float spacing = 0.5f * sqrt(1.5f / seed);
  const float start = (spacing * (column + row + spacing * column * row) + seed) * spacing / 2;
  const float drawn = start * 32747 + 12345;
  return drawn > 0 && is_odd(floor(drawn) - floor(drawn / 65535));
}

/// Keeps the points that lie on the arcs of a Truchet tiling.
/// @unscaled
/// @alias truchet in jwildfire
/// @param extended 0 0..1 whole lacks=1: Has to be 0.
/// @param exponent 2 0.1..2: 2 gives round arcs, and 1 straight lines.
/// @param arc_width 0.5 0..1: The width of an arc.
/// @param rotation 0 -3.14..3.14: Changes the size of the pattern within a tile.
/// @param size 1 0..4: The scale of the result.
/// @param seed 50 0..100: Chooses how the tiles face.
/// @param direct_color 0 0..1 whole extra lacks=1: Has to be 0.
VARIATION(Truchet) {
  const float zoom = (cos(k.rotation) + sin(k.rotation)) / w;
  const Point p = xy(fraction(zoom * x), fraction(zoom * y));
  const float hits = arcs_hit(p, tile_flipped(rint(x), rint(y), fabs(k.seed)), k.exponent, k.arc_width);
  return scaled(hits * k.size, p.x + floor(x), p.y + floor(y));
}

/// As Truchet, and keeps the other points mirrored through the centre.
/// @unscaled
/// @alias truchet_fill in jwildfire
/// @prefix tf_
/// @param exponent 2 0.1..2: 2 gives round arcs, and 1 straight lines.
/// @param arc_width 0.5 0..1: The width of an arc.
/// @param seed 0 0..100 start=5: Chooses how the tiles face.
VARIATION(Truchet_fill) {
  const Point p = xy(fraction(x / w), fraction(y / w));
  const float hits = arcs_hit(p, tile_flipped(rint(fabs(x)), rint(fabs(y)), k.seed), k.exponent, k.arc_width);
  return minus(scaled(2 * hits, p.x + floor(x), p.y + floor(y)), xy(x, y));
}

/// Draws a weave of bands over the cells that points land in.
VARIATION(truchet_knot) {
  const float across = (RANDOM - 0.5f) / 2;
  const Point band = xy(across, 1.3f * (RANDOM - 0.5f));
  return plus(xy(floor(x), floor(y)), either(is_odd(floor(x) + floor(y)), swapped(band), band));
}

// One of a triangle's three coordinates after a border has been opened. The least two are given.
INLINE float bordered(float v, float side, Point least, float other_sides, float area, float width) {
  const float share = least.x / least.y;
  return (1 - width) * v + width * area / 3 * (v == least.x ? share / side : (3 - share) / other_sides);
}

/// As boarders on a grid of triangles, followed by a root.
/// @param power 2 -12..12 whole: How many copies.
/// @param radius 1 0.1..4: The size of a triangle.
/// @param width 0.5 0..1: The size of its inside.
/// @param dist 1 -4..4: How strongly the distance from the centre is stretched.
/// @param a 1 0.1..1.5: One of its angles.
/// @param b 1 0.1..1.5: Another.
/// @derived tb = tan((0.047f + k.a) / 2)
/// @derived tc = tan((0.047f + k.b) / 2)
/// @derived ta = tan((PI - 0.094f - k.a - k.b) / 2)
/// @derived sine = sin(0.047f + k.b)
/// @derived cosine = cos(0.047f + k.b)
VARIATION(xtrb) {
  // Trilinear coordinates: the distances to the sides, whose sum by the sides' lengths is twice the area.
  const Point side = scaled3(k.radius, k.tc + k.tb, k.tc + k.ta, k.tb + k.ta);
  const float perimeter = side.x + side.y + side.z, area = k.radius * perimeter;
  const Point height = xy(area / side.x, area / side.y);
  const Point whole = xy(y + k.radius, x * k.sine - y * k.cosine + k.radius);
  Point t = xy(wrapped(whole.x, height.x), wrapped(whole.y, height.y));
  const Point corner = minus(whole, t);
  const float third = (area - side.x * t.x - side.y * t.y) / side.z;
  t = with_z(either(third > 0, t, minus(height, t)), fabs(third));

  const float most = fmax(t.x, fmax(t.y, t.z));
  const Point least = xy(fmin(t.x, fmin(t.y, t.z)), fmax(fmin(t.x, t.y), fmin(fmax(t.x, t.y), t.z)));
  const float others = perimeter - (t.x == least.x ? side.x : t.y == least.x ? side.y : side.z);
  Point u = scaled3(k.width, t.x, t.y, t.z);
  if (RANDOM < 1 - k.width * k.width) {
    u = xyz(bordered(t.x, side.x, least, others, area, k.width),
            bordered(t.y, side.y, least, others, area, k.width),
            bordered(t.z, side.z, least, others, area, k.width));
  }
  if (t.x == most) u.x = (area - side.y * u.y - side.z * u.z) / side.x;
  if (t.y == most) u.y = (area - side.x * u.x - side.z * u.z) / side.y;

  const Point back = minus(plus(corner, either(third > 0, u, minus(height, u))), xy(k.radius, k.radius));
  const Point p = xy((back.y + back.x * k.cosine) / k.sine, back.x);
  return times(w, any_root(walker, p, k.power == 0 ? 2 : k.power, k.dist));
}

/// As checks, on the sines of the point turned inside out.
/// @param x 0.5 -2..2: How far the squares move in x.
/// @param y 0.5 -2..2: How far in y.
/// @param size 0.5 0.1..4: The side of a square.
/// @param rnd 0 0..1: Blurs them.
VARIATION(sschecks) {
  return plus(scaled(w / nonzero(RADIUS2), sin(x), sin(y)),
              chess_move(x, y, k.size, xy(k.x, k.y), k.rnd * RANDOM));
}

/// A bubble added to boarders.
/// @unscaled
/// @alias splitbrdr in jwildfire
/// @prefix splitb_
/// @param x 0.25 -1..1: How far the frame is pushed out in x.
/// @param y 0.25 -1..1: How far in y.
/// @param px 0 -1..1: Adds this share of x.
/// @param py 0 -1..1: Adds this share of y.
VARIATION(SplitBrdr) {
  const Point d = xy(x - rint(x), y - rint(y));
  const bool uses_x = fabs(d.x) >= fabs(d.y) ? d.x >= 0 : d.y < 0;
  const Point push =
      scaled(RANDOM < 0.75f ? 1 / square_radius(d.x, d.y) : 0, d.x * (uses_x ? k.x : k.y), d.y * k.y);
  const Point p = plus(plus(scaled(1 + 1 / (RADIUS2 / 4 + 1), x, y), times(-0.5f, d)), push);
  return plus(times(w, p), xy(k.px * x, k.py * y));
}
