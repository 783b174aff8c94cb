// Variations on hexagons, Voronoi cells and noise.

// The centre of the hexagon that holds the point. Centres are 1 apart, and one lies at (1, 0).
INLINE Point hexagon_centre(float x, float y) {
  const float pitch = 1.73205081f;
  const Point a = xy(rint(x), pitch * rint(y / pitch));
  const Point b = xy(floor(x) + 0.5f, pitch * (floor(y / pitch) + 0.5f));
  return either(norm2(minus(a, xy(x, y))) < norm2(minus(b, xy(x, y))), a, b);
}

// 0 at the centre of such a hexagon, and 1 on its edge.
INLINE float hexagon_depth(Point d) { return fmax(2 * fabs(d.x), fabs(d.x) + 1.73205081f * fabs(d.y)); }

/// Scales and turns each cell of a honeycomb.
/// @param cellsize 1 0.1..4: The side of a cell.
/// @param power 1 0..4: Moves points towards a cell's middle or its edge.
/// @param rotate 0.166 -1..1: Turns each cell, in whole turns.
/// @param scale 1 0..2: Scales each cell.
VARIATION(hexes) {
  const float pitch = 1.73205081f * nonzero(k.cellsize);
  const Point p = scaled(1 / pitch, y, x), centre = hexagon_centre(p.x, p.y), d = minus(p, centre);
  const Point spun = turned(d.x, d.y, TAU * k.rotate);
  const float before = hexagon_depth(d) + TINY, after = hexagon_depth(spun) + TINY;
  const float outer = clamp((fmax(before, after) - 0.5f) / 0.3f, 0.0f, 1.0f);
  const float size = k.scale * pow(before, k.power) * blend(1 / before, 1 / after, outer);
  return times(pitch, swapped(plus(centre, times(size, spun))));
}

/// Wraps the plane into one hexagon.
/// @param size 1 0.1..4: The size of the hexagons that the plane is cut into.
VARIATION(hex_modulus) {
  const Point p = scaled(0.5f / nonzero(k.size), x, y);
  return times(2, minus(p, hexagon_centre(p.x, p.y)));
}

INLINE uint cell_hash(float i, float j, float layer) {
  return hash((uint)(int)i * 0x8da6b343u + (uint)(int)j * 0xd8163841u + (uint)(int)layer * 0xcb1ab31fu + 1);
}

// Two numbers in (-1, 1), each the sum of two of the hash's bytes.
INLINE Point hash_pair(uint h) {
  const uint sums = (h & 0x00ff00ffu) + ((h >> 8) & 0x00ff00ffu);
  return xy((float)(int)(sums & 0xffff) / 255 - 1, (float)(int)(sums >> 16) / 255 - 1);
}

// The seed of a crackle cell. `early` and `late` weigh the two layers of noise that its z lies between.
INLINE Point crackle_seed(float i, float j, float layer, float early, float late) {
  const Point a = hash_pair(cell_hash(i, j, layer)), b = hash_pair(cell_hash(i, j, layer + 1));
  return plus(xy(i, j), plus(times(early, a), times(late, b)));
}

/// A soft disc broken into Voronoi cells.
/// @param cellsize 1 0.01..4: Twice the distance between cells.
/// @param power 0.2 0..4: Under 1 moves points to a cell's edge.
/// @param distort 0 0..2 start=1: How irregular the cells are.
/// @param scale 1 0..2: Scales each cell.
/// @param z 0 -2..2: Changes the cells smoothly.
/// @derived pitch = nonzero(fabs(k.cellsize) / 2)
/// @derived layer = floor(2.5f * k.z)
/// @derived early = 0.73f * k.distort * cos(fraction(2.5f * k.z) * PI / 2)
/// @derived late = 0.73f * k.distort * sin(fraction(2.5f * k.z) * PI / 2)
VARIATION(crackle) {
  const float a = RANDOM, b = RANDOM, c = RANDOM;
  const Point p = scattered(walker, ((a + b) / 2 + (c - 0.5f) / 4) / k.pitch);
  Point cell = p, seed = p;
  float nearest = INFINITY;
#pragma unroll
  for (int n = 0; n < 9; ++n) {
    const Point other = xy(floor(p.x) + (n / 3 - 1), floor(p.y) + (n % 3 - 1));
    const Point s = crackle_seed(other.x, other.y, k.layer, k.early, k.late);
    const float distance = norm2(minus(s, p));
    cell = either(distance < nearest, other, cell);
    seed = either(distance < nearest, s, seed);
    nearest = fmin(distance, nearest);
  }
  // 0 at the seed, and 1 on the edge of its cell.
  const Point d = minus(p, seed);
  float depth = -INFINITY;
#pragma unroll
  for (int n = 0; n < 9; ++n) {
    if (n == 4) continue;
    const Point s =
        minus(crackle_seed(cell.x + (n / 3 - 1), cell.y + (n % 3 - 1), k.layer, k.early, k.late), seed);
    depth = fmax(depth, 2 * (d.x * s.x + d.y * s.y) / (norm2(s) + TINY));
  }
  depth = nonzero(depth);
  return times(k.pitch, plus(seed, times(k.scale * pow(fabs(depth), k.power) / depth, d)));
}

// In [0, 1]: the integer noise of Hugo Elias's article on Perlin noise.
INLINE float integer_noise(int at) {
  const uint n = ((uint)at << 13) ^ (uint)at;
  return (float)(int)((n * (n * n * 15731 + 789221) + 1376312589) & 0x7fffffff) * 0x1p-31f;
}

/// Shrinks each cell of a Voronoi pattern towards its seed.
/// @alias voron in jwildfire
/// @param k|K|k 0.99 0..2 start=0.8: The scale of a cell.
/// @param step|Step|step 0.25 0.05..2: The side of the squares that seeds are sown in.
/// @param num|Num|num 1 1..25 whole: The most seeds in a square.
/// @param xseed|XSeed|xseed 3 0..100 whole: Chooses their x.
/// @param yseed|YSeed|yseed 7 0..100 whole: Chooses their y.
VARIATION(Voron) {
  Point seed = xy(0, 0);
  float nearest = 400;
  for (int n = 0; n < 9; ++n) {
    const int i = (int)floor(x / k.step) + n / 3 - 1, j = (int)floor(y / k.step) + n % 3 - 1;
    const int last = (int)(fmin(k.num, 25.0f) * integer_noise(19 * i + 257 * j + (int)k.xseed));
    for (int m = 0; m <= last; ++m) {
      const Point s = scaled(k.step, i + integer_noise(m + 64 * i + 15 * j + (int)k.xseed),
                             j + integer_noise(m + 21 * i + 33 * j + (int)k.yseed));
      const float distance = norm2(minus(s, xy(x, y)));
      seed = either(distance < nearest, s, seed);
      nearest = fmin(distance, nearest);
    }
  }
  return plus(seed, scaled(k.k, x - seed.x, y - seed.y));
}

// The radius of the disc in the point's cell, and the number that decides whether it is there.
INLINE Point disc_of_cell(float x, float y, float half_side, float seed) {
  const int cell = (int)floor(x / (2 * half_side)) + 57 * (int)floor(y / (2 * half_side));
  return xy(half_side * (0.3f + 0.7f * integer_noise(cell + 181)), integer_noise(cell + (int)seed));
}

/// Shrinks or swells discs of random sizes, one in some of the cells of a grid.
/// @alias circleLinear in jwildfire
/// @param Sc 1 0.1..4: Half the side of a cell.
/// @param K 0.5 -2..2: The scale of a disc.
/// @param Dens1 0.5 0..1: The share of cells with a disc.
/// @param Dens2 0.5 0..1: The share of discs that shrink.
/// @param Reverse 1 -1..1: Under 0 trades the discs that shrink for those that swell.
/// @param X 10 0..20: Has no effect; files hold it.
/// @param Y 10 0..20: Has no effect; files hold it.
/// @param Seed 0 0..100 whole: Chooses the cells.
VARIATION(CircleLinear) {
  const Point centre = cell_centre(x, y, 2 * k.Sc), d = minus(xy(x, y), centre);
  const Point disc = disc_of_cell(x, y, k.Sc, k.Seed);
  const float r = norm(d.x, d.y) + TINY, radius = disc.x, luck = disc.y;
  const float scale = (luck < k.Dens1 * k.Dens2) == (k.Reverse > 0) ? k.K : blend(radius / r, 1, k.K);
  return plus(centre, times(luck < k.Dens1 && r < radius ? scale : 1, d));
}

// What one corner of a simplex adds to the noise at a point this far from it.
INLINE float simplex_corner(Point corner, Point d) {
  const uint h = cell_hash(corner.x, corner.y, corner.z);
  const Point slope =
      xyz((int)(h & 1023) - 511.5f, (int)((h >> 10) & 1023) - 511.5f, (int)(h >> 22) - 511.5f);
  const float fade = sq(sq(fmax(0.6f - norm2(d) - d.z * d.z, 0.0f)));
  return fade * (slope.x * d.x + slope.y * d.y + slope.z * d.z) / norm3(slope.x, slope.y, slope.z);
}

// Perlin's simplex noise, within about (-1, 1).
INLINE float simplex_noise(Point p) {
  const float skew = (p.x + p.y + p.z) / 3;
  const Point base = xyz(floor(p.x + skew), floor(p.y + skew), floor(p.z + skew));
  const float back = (base.x + base.y + base.z) / 6;
  const Point d = xyz(p.x - base.x + back, p.y - base.y + back, p.z - base.z + back);
  const int rank_x = (d.x < d.y) + (d.x < d.z), rank_y = (d.y <= d.x) + (d.y < d.z),
            rank_z = 3 - rank_x - rank_y;
  float noise = 0;
#pragma unroll
  for (int n = 0; n < 4; ++n) {
    const Point up = xyz(rank_x < n, rank_y < n, rank_z < n);
    noise += simplex_corner(xyz(base.x + up.x, base.y + up.y, base.z + up.z),
                            xyz(d.x - up.x + n / 6.0f, d.y - up.y + n / 6.0f, d.z - up.z + n / 6.0f));
  }
  return 32 * noise;
}

/// A square or a disc, coloured and eaten away by noise.
/// @param shape 0 0..2 whole: 0 is a square, 1 a disc and 2 a soft disc.
/// @param map 0 0..5 whole: How the noise lies: flat, three inversions, or two bubbles.
/// @param select_centre 0 -1..1: The middle of the noise values that are kept.
/// @param select_range 1 0.1..2: How far around it they are kept.
/// @param centre 0.25 0..1: The middle colour.
/// @param range 0.25 0..1: How far the colour strays.
/// @param edge 0 0..1: Frays the edge.
/// @param scale 1 0.1..10: The frequency of the noise.
/// @param octaves 2 1..5 whole: Its layers.
/// @param amps 2 0.5..4: How much fainter each layer is.
/// @param freqs 2 0.5..4: How much finer each layer is.
/// @param z 0 -2..2: Changes the noise smoothly.
/// @param select_bailout 10 2..100 whole: Tries for a point that is kept.
VARIATION(dc_perlin) {
  const float low = fmin(k.select_centre - k.select_range, 0.75f),
              high = fmax(k.select_centre + k.select_range, -0.75f);
  Point p = xy(0, 0);
  float noise = 0;
  for (int tries = (int)clamp(k.select_bailout, 0.0f, 1000.0f); tries >= 0; --tries) {
    const float u = RANDOM, v = RANDOM;
    p = times(1 + k.edge,
              either(k.shape == 0, xy(u - 0.5f, v - 0.5f), polar((k.shape == 1 ? sqrt(u) : u) / 2, TAU * v)));
    const float r = k.shape == 0 ? fmax(fabs(p.x), fabs(p.y)) : 2 * norm(p.x, p.y);
    const float fray = r > 1 - k.edge && k.edge != 0 ? (r - 1 + k.edge) / (2 * k.edge) : 0;
    const float lens = k.map < 1 || k.map > 3 ? 1
                                              : 1 / nonzero(norm2(p) + (k.map == 1   ? 0
                                                                        : k.map == 2 ? 0.5f
                                                                                     : 0.25f));
    const float bulge = fmax(k.map - 3, 0.0f) * sqrt(fabs(0.25f - norm2(p)));
    Point at = scaled3(k.scale, lens * p.x, lens * p.y, bulge + k.z);
    float strength = 1;
    noise = 0;
    for (int octave = 0; octave < (int)fmin(k.octaves, 5.0f); ++octave) {
      noise += strength * simplex_noise(at);
      strength /= nonzero(k.amps);
      at = scaled3(k.freqs, at.x, at.y, at.z);
    }
    const float value = noise * (1 + 20 * fray * fray) + 2 * side_of(noise) * fray;
    if (value >= low && value <= high) break;
  }
  walker->color = fraction(k.centre + k.range * noise);
  return p;
}

/// Discs of random sizes in some of the cells of a grid.
/// @adds
/// @alias circleRand in jwildfire
/// @param Sc 1 0.1..4: Half the side of a cell.
/// @param Dens 0.5 0..1: The share of cells with a disc.
/// @param X 10 0..20: Half the width of the grid.
/// @param Y 10 0..20: Half its height.
/// @param Seed 0 0..100 whole: Chooses the cells.
VARIATION(CircleRand) {
  Point p = xy(0, 0);
  for (int tries = 0; tries < (IN_FRACTORIUM ? 11 : 100); ++tries) {
    const float across = k.X * (1 - 2 * RANDOM);
    p = xy(across, k.Y * (1 - 2 * RANDOM));
    const Point disc = disc_of_cell(p.x, p.y, k.Sc, k.Seed);
    if (disc.y <= k.Dens && norm2(minus(p, cell_centre(p.x, p.y, 2 * k.Sc))) <= sq(disc.x)) break;
  }
  return p;
}

/// Halves the distance to a point. What lands in one of CircleRand's discs goes to the rim of any of them.
/// @alias circleTrans1 in jwildfire
/// @param Sc 1 0.1..4: Half the side of a cell.
/// @param Dens 0.5 0..1: The share of cells with a disc.
/// @param X 10 0..20 start=1: The x of the point, and half the width of the grid.
/// @param Y 10 0..20 start=1: Its y, and half the height.
/// @param Seed 0 0..100 whole: Chooses the cells.
VARIATION(CircleTrans1) {
  Point p = scaled(0.5f, x + k.X, y + k.Y), disc = disc_of_cell(p.x, p.y, k.Sc, k.Seed);
  if (disc.y > k.Dens || norm2(minus(p, cell_centre(p.x, p.y, 2 * k.Sc))) > sq(disc.x)) return p;
  for (int tries = 0; tries < (IN_FRACTORIUM ? 11 : 100); ++tries) {
    const float across = k.X * (1 - 2 * RANDOM);
    p = xy(across, k.Y * (1 - 2 * RANDOM));
    disc = disc_of_cell(p.x, p.y, k.Sc, k.Seed);
    if (disc.y <= k.Dens) break;
  }
  return plus(cell_centre(p.x, p.y, 2 * k.Sc), scattered(walker, disc.x / k.Sc));
}
