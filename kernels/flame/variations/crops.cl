// Variations that keep the inside of a shape, and move the rest to its edge or to the origin.

// JWildfire also keeps a removed point off the picture.
#define REMOVED (walker->hidden |= IN_JWILDFIRE, xy(0, 0))

INLINE float cropped(float v, float a, float b, float inset) {
  const float low = fmin(a, b), high = fmax(a, b);
  inset *= (high - low) / 2;
  return v < low ? low + inset : v > high ? high - inset : v;
}

/// Crops to a rectangle.
/// @passes_z
/// @param left -1 -3..3: Its left edge.
/// @param top -1 -3..3: Its top edge.
/// @param right 1 -3..3: Its right edge.
/// @param bottom 1 -3..3: Its bottom edge.
/// @param scatter_area 0 -1..1: Spreads the cropped points inwards from the edge.
/// @param zero 0 0..1 whole: 1 sends them to the origin instead.
VARIATION(crop) {
  const float across = cropped(x, k.left, k.right, RANDOM * k.scatter_area);
  const float down = cropped(y, k.top, k.bottom, RANDOM * k.scatter_area);
  return k.zero != 0 && (across != x || down != y) ? REMOVED : xy(across, down);
}

/// Crops to a circle.
/// @passes_z @unscaled
/// @param radius 1 0..4: Its radius.
/// @param x 0 -2..2: The x of its centre.
/// @param y 0 -2..2: The y of its centre.
/// @param scatter_area 0 -1..1: Spreads the cropped points outwards from the edge.
/// @param zero 1 0..1 whole: 1 sends them to the origin instead.
VARIATION(circlecrop) {
  const float r = norm(x - k.x, y - k.y);
  const float rim = k.radius + 0.5f * RANDOM * clamp(k.scatter_area, -1.0f, 1.0f);
  if (r > k.radius && k.zero != 0) {
    *sum = with_z(xy(0, 0), sum->z);
    return REMOVED;
  }
  return plus(xy(k.x, k.y), scaled(r > k.radius ? w * rim / r : w, x - k.x, y - k.y));
}

/// Crops to a ring.
/// @param inner 0.5 0..4: Its inner radius.
/// @param outer 1 0..4: Its outer radius.
/// @param zero 1 0..1 whole: 1 sends cropped points to the origin, and 0 to the outer edge.
VARIATION(circlecrop2) {
  const float r = RADIUS, outer = fmax(k.inner, k.outer);
  return scaled(r <= outer && r >= fmin(k.inner, k.outer) ? 1 : k.zero != 0 ? 0 : outer / r, x, y);
}

/// Crops to the unit circle, and gathers the rest in a border.
/// @param scale 1 0..4: Scales the plane first.
/// @param borderwidth 0 0..2: The width of the border; 0 sends cropped points to the origin.
VARIATION(bcircle) {
  const float r = fabs(k.scale) * RADIUS;
  const float border = k.borderwidth == 0 ? 0 : 1 + 0.2f * fabs(k.borderwidth) * RANDOM;
  return scaled(k.scale * (r <= 1 ? 1 : border / r), x, y);
}

// How far an angle is from the middle of the nearest side of a polygon, as a share of a side: 0 to 1/2.
INLINE float off_side(float angle, float span) {
  return fabs((angle + PI) / span - rint((angle + PI) / span));
}

INLINE Point in_polygon_crop(float x, float y, float sides, float radius, float spread, bool to_origin) {
  const float span = TAU / fmax(fabs(sides), 2.0f);
  const float facing = cos(off_side(ANGLE, span) * span), edge = facing > 0 ? radius / facing : 1;
  return scaled((RADIUS > edge) != (sides > 0) ? 1 : to_origin ? 0 : (edge + spread) / RADIUS, x, y);
}

/// Crops to a polygon.
/// @param power 5 -12..12 whole: How many sides; a negative number keeps the outside.
/// @param radius 1 0..4: The distance of a side from the centre.
/// @param scatterdist 0 -1..1: Spreads the cropped points from the edge.
/// @param zero 0 0..1 whole: 1 sends them to the origin instead.
VARIATION(cropn) { return in_polygon_crop(x, y, k.power, k.radius, RANDOM * k.scatterdist / 2, k.zero == 1); }

// The distance to the edge of a polygon with rounded or bent sides, where a side's middle is 1 away.
INLINE float smart_reach(float off, float sides, float rounding, float round_width, float distortion) {
  const float span = TAU / sides;
  const float share = rounding == 0 ? 0 : pow(2 * off, round_width) * 2 * rounding / (sides * sin(span / 2));
  return pow(fabs(blend(1 / cos(off * span), 1, share)), distortion);
}

/// Bends circles into polygons.
/// @alias sshape
/// @param power 4 3..12 whole: How many sides.
/// @param roundstr 0 -2..2: Rounds the corners.
/// @param roundwidth 1 0..4: Narrows the rounding.
/// @param distortion 1 -2..2: 0 leaves circles, and 1 makes the sides straight.
/// @param compensation 0 0..1 whole: 1 spaces points evenly along a side.
/// @derived sides = fmax(k.power, 2.0f)
VARIATION(smartshape) {
  const float span = TAU / k.sides, place = (ANGLE + PI) / span;
  float off = place - rint(place);
  if (k.compensation > 0 && k.distortion >= 1) off = atan(2 * off * tan(span / 2)) / span;
  const float reach = smart_reach(fabs(off), k.sides, k.roundstr, k.roundwidth, k.distortion);
  return polar(RADIUS * reach, (rint(place) + off) * span - PI);
}

/// Crops to a rounded polygon, or to a sector where the power is under 2.
/// @unscaled @3d
/// @alias scrop
/// @param power 4 -12..12: How many sides, or the sector in half turns; a negative one keeps the outside.
/// @param radius 1 -4..4: The distance of a side from the centre.
/// @param roundstr 0 -2..2: Rounds the corners.
/// @param roundwidth 1 0..4: Narrows the rounding.
/// @param distortion 1 -2..2: 0 makes a circle, and 1 straight sides.
/// @param edge 0 0..1: Blurs the edge.
/// @param scatter 0 -1..1: Spreads the cropped points from the edge.
/// @param offset 0 -1..1: Moves them off the edge.
/// @param rotation 0 -1..1: Turns them, in sides.
/// @param cropmode 1 -1..1 whole lacks=2: 1 moves cropped points to the edge, 0 to the origin; -1 turns them.
/// @param fixed|static 1 -1..3 whole start=2: 2 crops the point as it is; under 2, the affine's result.
/// @derived sides = fabs(nonzero(k.power))
VARIATION(smartcrop) {
  const Point from = k.fixed > 1 ? xyz(x, y, z) : *input;
  const float angle = atan2(from.y, from.x), r = norm(from.x, from.y), jitter = k.edge * (RANDOM - 0.5f);
  const float spread = RANDOM * k.scatter + k.offset;
  bool outside;
  Point moved;
  if (k.sides < 2) {
    outside = 2 * past_whole(angle / TAU + 1 + jitter) > k.sides;
    moved = polar(r, PI * (RANDOM < 0.5f ? k.sides + spread + jitter : -spread - jitter));
  } else {
    const float span = TAU / k.sides;
    const float reach = smart_reach(off_side(angle, span), k.sides, k.roundstr, k.roundwidth, k.distortion);
    const float edge = reach * (fabs(k.radius) + jitter);
    outside = r > edge;
    moved = polar(k.cropmode == 0    ? 0
                  : k.cropmode == -1 ? r
                                     : edge + reach * spread,
                  angle + k.rotation * span);
  }
  const bool crops = outside == ((k.power > 0) == (k.radius > 0));
  const Point kept = k.fixed == 3 ? *input : from;
  const Point p = scaled3(w, crops ? moved.x : kept.x, crops ? moved.y : kept.y, from.z);
  const bool alone = IS_SUMMED || (crops ? k.fixed > 1 || k.fixed == -1 : k.fixed > 0);
  return alone ? p : with_z(plus(p, xy(x, y)), p.z + z);
}

/// Cuts a disc from each corner of a polygon, as a hyperbolic tile needs.
/// @param n 4 3..12 whole: How many corners.
/// @param rad 1 0..2: The size of the discs.
/// @param zero 0 0..2 whole: Cropped points go to a disc's edge (0), the origin (1) or its centre (2).
VARIATION(hypercrop) {
  const float span = TAU / nonzero(k.n), radius = k.rad * tan(span / 2);
  const Point centre = polar(1 / cos(span / 2), (floor(ANGLE / span) + 0.5f) * span);
  const float r = norm(x - centre.x, y - centre.y);
  if (r >= radius) return xyz(x, y, z);
  return either(k.zero > 0.5f, times(k.zero > 1.5f, centre),
                plus(centre, scaled(radius / r, x - centre.x, y - centre.y)));
}

/// Fades the picture out beyond a circle.
/// @param posx 0 -2..2: The x of its centre.
/// @param posy 0 -2..2: The y of its centre.
/// @param inner_radius 0.5 -2..2: The radius that stays; a negative one is cut out.
/// @param fade_radius 0.5 -2..2: The width of the fade; a negative one fades in.
/// @param power 4 0.1..10: How fast it fades.
/// @param blur 1 0..4: Blurs what fades.
VARIATION(vignette) {
  const float beyond = (norm(x - k.posx, y - k.posy) - fabs(k.inner_radius)) / fabs(k.fade_radius);
  if (beyond < 0) return scaled(k.inner_radius >= 0, x, y);
  const float luck = pow(RANDOM, 1 / fabs(k.power));
  const Point blurred = plus(xy(x, y), scattered(walker, k.blur * sq(beyond * RANDOM)));
  return times(k.fade_radius > 0 ? 1 - luck >= beyond : luck <= beyond, blurred);
}

/// Crops to a hexagon, and sends the other points far away.
/// @keeps_z @unscaled
/// @param scale_x 1 0..4: Its scale in x.
/// @param scale_y 1 0..4: Its scale in y.
/// @param center_x 0 -2..2: Moves the points in x first.
/// @param center_y 0 -2..2: Moves them in y.
/// @param dropoff 1e10 0..1e10: The x and y that cropped points get.
VARIATION(hexcrop) {
  const Point p = xy(x + k.center_x, y + k.center_y);
  const float up = fabs(p.y / nonzero(k.scale_y)) / (0.75f * M_SQRT2_F);
  if (up < 1 && fabs(p.x / nonzero(k.scale_x)) < blend(M_SQRT2_F, 0.5f, up)) return times(w, p);
  *sum = with_z(xy(0, 0), sum->z);
  return xy(k.dropoff, k.dropoff);
}

// How far from a corner, and how deep, a point of a frame's half side lies. The corners are mitred.
INLINE Point in_mitred_side(Walker* walker, float length, float width, float power) {
  Point p = xy(0, 1);
  for (int tries = 0; tries < 16 && p.x < p.y; ++tries) {
    const float along = length * RANDOM;
    p = xy(along, width * pow(RANDOM, power));
  }
  return p;
}

/// Crops to a rectangle, and blurs the cropped points into a frame. The weight has no effect.
/// @unscaled
/// @param top -1 -3..3: Its top edge.
/// @param bottom 1 -3..3: Its bottom edge.
/// @param left -1 -3..3: Its left edge.
/// @param right 1 -3..3: Its right edge.
/// @param blur 1 0..1 whole: 0 sends them to the origin instead.
/// @param ratioBlur 0.5 0..1 start=0.1: The width of the frame.
/// @param directBlur 2 0..8: Crowds the frame's points towards its outer edge.
/// @derived x0 = k.left == k.right ? -1 : fmin(k.left, k.right)
/// @derived x1 = k.left == k.right ? 1 : fmax(k.left, k.right)
/// @derived y0 = k.top == k.bottom ? -1 : fmin(k.top, k.bottom)
/// @derived y1 = k.top == k.bottom ? 1 : fmax(k.top, k.bottom)
VARIATION(crob) {
  const Point reach = scaled(0.5f, fabs(k.x1) - k.x0, fabs(k.y1) - k.y0);
  const float width = k.blur == 0 ? 0 : k.ratioBlur * fmin(reach.x, reach.y);
  // Fractorium keeps nothing of the inside, and of the frame's level sides only the right half of the bottom.
  if (fmin(fmin(x - k.x0, k.x1 - x), fmin(y - k.y0, k.y1 - y)) >= width)
    return scaled(IN_FRACTORIUM ? 0 : 1, x, y);
  const bool upright = RANDOM * (reach.x + reach.y) < reach.y, anywhere = upright || !IN_FRACTORIUM;
  const Point on_side = in_mitred_side(walker, upright ? reach.y : reach.x, width, fmax(k.directBlur, 0.0f));
  const Point inset = either(upright, swapped(on_side), on_side);
  const bool at_left = RANDOM < 0.5f && anywhere, at_top = RANDOM < 0.5f && anywhere;
  const Point p = scaled(k.blur == 0 ? 0 : 1, at_left ? k.x0 + inset.x : k.x1 - inset.x,
                         at_top ? k.y0 + inset.y : k.y1 - inset.y);
  if (IN_FRACTORIUM && IS_SUMMED) *input = with_z(p, input->z);
  return p;
}

/// Shrinks the plane, and doubles a disc and four corners of an octagon in it.
/// @keeps_z
/// @param polarweight 0 -2..2 start=0.3: Bends the disc towards polar coordinates.
/// @param radius 1 0..2: The size of the disc.
/// @param s 0.5 0..2: The side of the square within the corners.
/// @param t 0.5 0..2: How far the corners reach.
VARIATION(octapol) {
  const Point p = scaled(0.15f, x, y);
  const float r = norm(p.x, p.y), disc = fabs(k.s * k.radius) * M_SQRT1_2_F, inner = fabs(k.s) / 2;
  const float bend = 2 * k.polarweight * log(nonzero(r) / nonzero(disc));
  if (disc > 0 && r <= disc) return xy(p.x + blend(p.x, ANGLE, bend), p.y + blend(p.y, r, bend));
  const float across = (fabs(p.x) - inner) / nonzero(fabs(k.t) - inner),
              up = (fabs(p.y) - inner) / nonzero(fabs(k.t));
  if (across > 0 && up > 0 && across + up < 1) return times(2, p);
  *sum = with_z(xy(0, 0), sum->z);
  return p;
}
