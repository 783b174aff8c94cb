// Variations that fill or cut the cells of a tiling, each cell in a way that its place decides.

#define ROOT3 1.73205081f

// Whether the arcs of a hexagonal Truchet tile meet its other three corners.
INLINE bool hexagon_flipped(float column, float row, Point centre, float seed) {
  const long across = (long)rint(centre.x * 2 / ROOT3) * FIXED_HALF_ROOT3;
  return seed == 1 ? !is_odd(column) && !is_odd(row)
                   : seed >= 2 && fixed_sine_hash(across, to_fixed(1.5f * row), seed) < 0.5f;
}

/// Cuts the arcs of a hexagonal Truchet tiling out of the plane.
/// @alias truchet_hex_crop in jwildfire
/// @param wd 0.2 0..0.5: Half the width of an arc.
/// @param mode 0 0..2 whole: Where cut points go: 0 the tile's centre, 1 its corner, 2 the arc's edges.
/// @param inv 0 0..1 whole: 1 keeps the arcs instead.
/// @param seed 0 0..100 whole start=2: Chooses how the tiles face.
VARIATION(Truchet_hex_crop) {
  const Point centre = times(ROOT3, hexagon_centre(x / ROOT3, y / ROOT3)), p = minus(xy(x, y), centre);
  const float row = rint(centre.y / 1.5f), column = rint(centre.x / ROOT3 - row / 2);
  const float first = hexagon_flipped(column, row, centre, k.seed) ? PI / 2 : PI / 6;
  const Point corner = polar(1, first + TAU / 3 * rint((atan2(p.y, p.x) - first) * 3 / TAU)),
              d = minus(p, corner);
  const float r = norm(d.x, d.y);
  const Point on_edge = plus(corner, times((0.5f + RANDOM_SIGN * k.wd) / nonzero(r), d));
  const Point moved = either(k.mode < 1.5f, times(k.mode < 0.5f ? 0 : 1, corner), on_edge);
  return plus(centre, either((fabs(r - 0.5f) < k.wd) == (k.inv == 0), moved, p));
}

/// Lays copies of the plane along the arcs of a hexagonal Truchet tiling.
/// @alias truchet_hex_fill in jwildfire
/// @param n 3 1..12 whole: Copies along an arc.
/// @param flipx 1 0..1 whole: Whether copies in flipped tiles are mirrored across the arc.
/// @param flipy 1 0..1 whole: Whether they are mirrored along it.
/// @param spreadx 1 0..10: How far the tiles reach in x.
/// @param spready 1 0..10: How far they reach in y.
/// @param seed 0 0..100 whole start=2: Chooses how the tiles face.
VARIATION(Truchet_hex_fill) {
  const float column = far_cell(walker, k.spreadx), row = far_cell(walker, k.spready);
  const Point centre = xy(ROOT3 * (column + RANDOM_SIGN * row / 2), 1.5f * row);
  const bool flipped = hexagon_flipped(column, row, centre, k.seed);
  const float span = PI / nonzero(3 * k.n);
  const float across = span * (flipped && (k.flipx == 0) == IN_JWILDFIRE ? -x : x);
  const float along = span * (flipped && (k.flipy == 0) == IN_JWILDFIRE ? -y : y);
  // The copies make a ring, and each third of the ring moves to a corner of the tile.
  const Point p =
      polar(IN_JWILDFIRE ? exp(across) / cosh(span) : 1 + across, along + 2 * span * floor(3 * k.n * RANDOM));
  const Point arc = minus(p, polar(2, (floor(atan2(p.y, p.x) * 3 / TAU) + 0.5f) * TAU / 3));
  return plus(centre, cmul(arc, polar(0.5f, flipped ? -PI / 6 : PI / 6)));
}

/// The arcs of a hexagonal Truchet tiling.
/// @adds
/// @param size 1 -1..1 start=0.5: The width of an arc.
/// @param side 1 0..10 whole: How many tiles lie on each side of the middle one.
/// @param seed 1 0..100: Chooses how the tiles face.
VARIATION(hex_truchet) {
  const float column = 2 * (floor(RANDOM * (2 * k.side + 1)) - k.side),
              row = 2 * (floor(RANDOM * (2 * k.side + 1)) - k.side);
  const float turn = sine_hash(column, row, k.seed) < 0.5f ? 0 : PI / 3, place = 3 * RANDOM;
  const float margin = 0.425f * (1 - k.size), r = sqrt(blend(sq(0.15f + margin), sq(1 - margin), RANDOM));
  const Point arc = plus(polar(2 / ROOT3, floor(place) * TAU / 3 + PI / 6 - turn),
                         polar(r, place * TAU / 3 + 5 * PI / 6 - turn));
  return plus(arc, xy(column + row / 2, row * ROOT3 / 2));
}

/// Hexagons of random sizes in a honeycomb.
/// @adds
/// @param x 10 0..20 whole: Half the number of columns.
/// @param y 10 0..20 whole: Half the number of rows.
/// @param size 1 0..2: The size of the largest.
/// @param power 1 0..4: How much the sizes differ.
/// @param density 1 0..1: The share of cells that are filled.
/// @param seed 1 0..100: Chooses the sizes.
VARIATION(hex_rand) {
  const float column = floor(2 * k.x * RANDOM) - k.x, row = floor(2 * k.y * RANDOM) - k.y;
  const Point centre = xy(column + row / 2, row * ROOT3 / 2);
  const long across = to_fixed(centre.x), down = (long)row * FIXED_HALF_ROOT3;
  const float size = k.size / ROOT3 * pow(fixed_sine_hash(across, down, k.seed), k.power);
  return times(fixed_sine_hash(down, across, k.seed) < k.density ? 1 : 0,
               plus(centre, times(size, in_star(walker, 3, 1))));
}

/// Discs of random sizes in a square grid.
/// @adds
/// @param X 10 0..20 whole: Half the width of the grid.
/// @param Y 10 0..20 whole: Half its height.
/// @param size 1 0..2: The radius of the largest.
/// @param power 1 0..4: How much the sizes differ.
/// @param density 1 0..1: The share of cells that are filled.
/// @param seed 1 0..100: Chooses the sizes.
VARIATION(Circle_Rand) {
  const float across = 2 * rint(k.X * RANDOM) - k.X, down = 2 * rint(k.Y * RANDOM) - k.Y;
  const Point p = plus(xy(across, down),
                       times(k.size * pow(sine_hash(across, down, k.seed), k.power), in_unit_disc(walker)));
  return times(sine_hash(down, across, k.seed) < k.density && k.size > 0 ? 1 : 0, p);
}

/// Keeps the points that lie off the arcs of a Truchet tiling.
/// @unscaled
/// @param exponent 2 0.1..2: 2 gives round arcs, and 1 straight lines.
/// @param arc_width 0.5 0..1: The width of an arc.
/// @param rotation 0 -3.14..3.14: Changes the size of the pattern within a tile.
/// @param size 1 0..4: The scale of the result.
/// @param seed 1 0..100 start=50: Chooses how the tiles face.
VARIATION(Truchet_inv) {
  const float zoom = (cos(k.rotation) + sin(k.rotation)) / w;
  const Point p = xy(fraction(zoom * x), fraction(zoom * y));
  const float hits = arcs_hit(p, tile_flipped(rint(x), rint(y), fabs(k.seed)), k.exponent, k.arc_width);
  return scaled(hits == 0 ? k.size : 0, p.x + floor(x), p.y + floor(y));
}

/// Turns the nested squares of each cell by ever more right angles.
/// @param cellsize 0 0..4 start=1: The side of a cell. 0 changes nothing.
/// @param min 0 0..20 whole: The innermost square that turns.
/// @param max 10 0..20 whole: Squares up to this one turn, and in some cells more.
/// @param num 10 1..20 whole: Squares in a cell.
/// @param seed 1 0..100: Chooses how many more turn.
/// @param zero 0.5 0..1: The share of cells that are left alone.
/// @param zero_seed 1 0..100: Chooses those cells.
VARIATION(squares) {
  const Point centre = cell_centre(x, y, nonzero(k.cellsize)), d = minus(xy(x, y), centre);
  const float ring = rint(fabs(2 * k.num / nonzero(k.cellsize)) * square_radius(d.x, d.y));
  const float last = k.max + floor(sine_hash(sq(centre.x), sq(centre.y), k.seed) * (k.num - k.max));
  const bool turns = k.cellsize != 0 && ring <= last && ring >= k.min &&
                     sine_hash(sq(centre.x), sq(centre.y), k.zero_seed) >= k.zero;
  return either(turns, plus(centre, turned(d.x, d.y, (ring - k.min) * PI / 2)), xy(x, y));
}

INLINE Point jittered_node(float column, float row, float jitter) {
  return plus(xy(column, row),
              scaled(jitter, sine_hash(column, row, 34554), sine_hash(row, 3 * column, 34561)));
}

/// A net of lines between the shaken nodes of a grid. The weight has no effect.
/// @unscaled
/// @param cellsize 1 0.1..4: The spacing of the nodes.
VARIATION(crackle2) {
  const float step = RANDOM_SIGN, level = RANDOM < 0.5f ? 1 : 0, jitter = 1 / nonzero(k.cellsize);
  const Point from = jittered_node(floor(x), floor(y), jitter);
  const Point to = jittered_node(floor(x) + step * level, floor(y) + step * (1 - level), jitter);
  return times(k.cellsize, plus(from, times(RANDOM, minus(to, from))));
}

// The fraction of whole / period, to more digits than a float has.
INLINE long fixed_part_of(float whole, float period) {
  const long divisor = to_fixed(period) >> 12;
  return divisor == 0 ? 0 : (to_fixed(whole) >> 12) % divisor * FIXED_ONE / divisor;
}

/// Sends each unit square to one speck of a disc.
/// @param density 5 1..50: The pattern repeats after this many squares.
/// @param distortion 1 0..2: How far the specks stray from their rings.
/// @param power 1 0..4: Crowds them towards the middle.
VARIATION(dust) {
  const long across = fixed_part_of(floor(fabs(x)), k.density),
             down = fixed_part_of(floor(fabs(y)), k.density);
  return polar(pow((float)down / FIXED_ONE + k.distortion * fixed_sine_hash(down, across, 2), k.power),
               TAU * ((float)across / FIXED_ONE + k.distortion * fixed_sine_hash(across, down, 1)));
}
