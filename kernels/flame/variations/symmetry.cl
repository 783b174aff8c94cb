// Variations that mirror or turn the point at random, or flip part of the plane.

/// Mirrors half the points in x.
/// @unscaled
VARIATION(mirror_x) {
  *sum = xy(0, 0);
  return xyz(RANDOM_SIGN * x, y, z);
}

/// Mirrors half the points in y.
/// @unscaled
VARIATION(mirror_y) {
  *sum = xy(0, 0);
  return xyz(x, RANDOM_SIGN * y, z);
}

/// Mirrors half the points in z.
/// @unscaled
VARIATION(mirror_z) {
  *sum = xy(0, 0);
  return xyz(x, y, RANDOM_SIGN * z);
}

INLINE void shift_color(Walker* walker, float shift) {
  if (shift != 0) walker->color = past_whole(walker->color + shift);
}

/// Mirrors half the points in each chosen axis, and shifts their colour.
/// @unscaled
/// @param xaxis 1 0..1 whole: 1 mirrors in x.
/// @param yaxis 0 0..1 whole: 1 mirrors in y.
/// @param zaxis 0 0..1 whole: 1 mirrors in z.
/// @param xshift 0 -2..2: Moves the mirror image in x.
/// @param yshift 0 -2..2: Moves it in y.
/// @param zshift 0 -2..2: Moves it in z.
/// @param xscale 1 -2..2: Scales it in x.
/// @param yscale 1 -2..2: Scales it in y.
/// @param xcolorshift 0 -1..1: Shifts the colour of the image in x.
/// @param ycolorshift 0 -1..1: Shifts the colour of the image in y.
/// @param zcolorshift 0 -1..1: Shifts the colour of the image in z.
VARIATION(mirror_wf) {
  const Point luck = random_triple(walker, -0.5f);
  const bool in_x = k.xaxis > 0 && luck.x < 0, in_y = k.yaxis > 0 && luck.y < 0,
             in_z = k.zaxis > 0 && luck.z < 0;
  Point p = either(in_x, xy(k.xscale * (-x - k.xshift), k.yscale * y), xy(x, y));
  p = either(in_y, xy(k.xscale * p.x, k.yscale * (-p.y - k.yshift)), p);
  shift_color(walker, in_x * k.xcolorshift + in_y * k.ycolorshift + in_z * k.zcolorshift);
  return xyz(p.x, p.y, in_z ? -z - k.zshift : z);
}

/// Two mirror images a weight apart, turned against each other.
/// @unscaled
/// @param axis 0 0..2 whole: The axis to mirror: x, y or z.
/// @param centre_x 0.25 -2..2: The x of the mirror.
/// @param centre_y 0.5 -2..2: The y of the mirror.
/// @param centre_z 0.5 -2..2: The z of the mirror.
/// @param rotation 30 -180..180: Turns each image, in degrees.
/// @param x1colorshift 0 -1..1: Shifts the colour of the first image in x.
/// @param y1colorshift 0 -1..1: Shifts the colour of the first image in y.
/// @param z1colorshift 0 -1..1: Shifts the colour of the first image in z.
/// @param x2colorshift 0 -1..1: Shifts the colour of the second image in x.
/// @param y2colorshift 0 -1..1: Shifts the colour of the second image in y.
/// @param z2colorshift 0 -1..1: Shifts the colour of the second image in z.
VARIATION(axis_symmetry_wf) {
  const float side = RANDOM_SIGN;
  const bool in_x = k.axis == 0, in_z = k.axis >= 2;
  const Point d = xy(x - k.centre_x, in_z ? z - k.centre_z : y - k.centre_y);
  const Point m = either(in_x, xy(side * (d.x + w / 2), d.y), xy(d.x, side * (d.y + w / 2)));
  const Point t = turned(m.x, m.y, -side * k.rotation * PI / 180);
  const Point shifts =
      either(in_x, xy(k.x1colorshift, k.x2colorshift),
             either(in_z, xy(k.z1colorshift, k.z2colorshift), xy(k.y1colorshift, k.y2colorshift)));
  shift_color(walker, side > 0 ? shifts.x : shifts.y);
  const float second = t.y + (in_z && k.rotation == 0 ? k.centre_z : k.centre_y);
  return xyz(t.x + k.centre_x, in_z ? y : second, in_z ? second : z);
}

/// Turned copies around a centre.
/// @unscaled
/// @alias point_symmetry_wf in jwildfire
/// @param centre_x 0.15 -2..2: The x of the centre.
/// @param centre_y 0.5 -2..2: The y of the centre.
/// @param order 3 1..16 whole: How many copies.
/// @param colorshift 0 -1..1 extra: Shifts the colour from one copy to the next.
VARIATION(point_symmetry) {
  const float copy = RANDOM_BELOW(k.order);
  shift_color(walker, copy * k.colorshift);
  const Point d = turned(x - k.centre_x, y - k.centre_y, -TAU * copy / nonzero(k.order));
  return plus(xy(k.centre_x, k.centre_y), times(w, d));
}

/// Mirrors x where y is positive.
VARIATION(flipx) { return xy(y > 0 ? -x : x, y); }

/// Mirrors y where x is positive.
VARIATION(flipy) { return xy(x, x > 0 ? -y : y); }

/// Mirrors y inside a circle as large as the weight.
VARIATION(flipcircle) { return xy(x, RADIUS2 > w * w ? y : -y); }

/// Swaps x and y.
VARIATION(bi_linear) { return xy(y, x); }

/// Slides a disc as large as the weight along x, and mirrors what leaves it back in.
/// @param shift 0 -2..2 start=0.5: How far.
VARIATION(eclipse) {
  const float slid = x + k.shift * w;
  return xy(w < 0 || RADIUS2 > w * w ? x : slid * slid + y * y < w * w ? slid : -x, y);
}

/// Trades the contents of two discs on the x axis.
/// @param r1 1 0.1..2: The radius of the right disc.
/// @param d1 1 0..2 start=0.1: Its gap from the origin.
/// @param r2 1 0.1..2: The radius of the left disc.
/// @param d2 1 0..2 start=0.1: Its gap from the origin.
VARIATION(trade) {
  const Point right = xy(k.r1 + k.d1, k.r1), left = xy(-k.r2 - k.d2, k.r2);
  const Point own = either(x > 0, right, left), other = either(x > 0, left, right);
  const Point traded = plus(xy(other.x, 0), scaled(other.y / own.y, own.x - x, y));
  return either(norm(x - own.x, y) <= own.y, traded, xy(x, y));
}

/// Turns the two halves of the plane and pulls them apart.
/// @unscaled
/// @alias kaleidoscope in jwildfire
/// @param pull 0 -2..2: Pulls the halves apart.
/// @param rotate 1 -2..2: Shears them.
/// @param line_up 1 -2..2: Slides them along each other.
/// @param x 0 -2..2: Shifts both in x.
/// @param y 0 -2..2: Shifts one in y.
VARIATION(Kaleidoscope) {
  // Fractorium turns by 45 degrees, and the others by 45 radians.
  const Point t = cmul(
      xy(x, y), IN_FRACTORIUM ? scaled(0.70710678f, k.rotate, 1) : xy(0.52532199f * k.rotate, 0.85090352f));
  return xy(t.x + k.line_up + k.x, t.y + (y > 0 ? k.pull + k.line_up + k.y : -k.pull - k.line_up));
}

/// Rolls neighbouring sectors against each other.
/// @param a 0 0..1 start=0.3: How far each is rolled.
/// @param num 1 1..12 whole start=3: Sectors in a half turn.
VARIATION(collideoscope) { return polar(RADIUS, side_of(y) * collided(fabs(ANGLE), nonzero(k.num), k.a)); }

/// Folds the unit disc into the two drops of the yin and yang.
/// @param radius 0.5 0..1: The size of one drop's head.
/// @param ang1 0 -1..1: Turns what goes into the first drop, in half turns.
/// @param ang2 0 -1..1: Turns what goes into the second.
/// @param dual_t 1 0..1 whole: 1 draws both drops.
/// @param outside 0 0..1 whole: 1 keeps the points outside the disc.
VARIATION(yin_yang) {
  if (RADIUS2 >= 1) return scaled(k.outside == 1, x, y);
  const bool second = k.dual_t == 1 && RANDOM < 0.5f;
  const float head = second ? 1 - k.radius : k.radius;
  const Point p = turned(x, y, PI * (second ? k.ang2 : k.ang1));
  const float chord = sqrt(fmax(1 - p.y * p.y, TINY)), along = 2 * chord - 1;
  const float inward = (1 - p.x / chord) / 2 * (1 - head);
  const Point tail = xy(along * (1 - inward) - inward, sqrt(fmax(1 - along * along, 0.0f)) * (1 - inward));
  return times(second ? -1 : 1, either(p.y > 0, tail, xy(blend(p.x, 1, head), p.y * (1 - head))));
}
