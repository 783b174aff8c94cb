// Variations that trade circles for squares and polygons.

INLINE float square_radius(float x, float y) { return fmax(fmax(fabs(x), fabs(y)), TINY); }

// How far around its square a point lies: 0 to 8, from the corner (1, -1) by way of (1, 1).
INLINE float around_square(float x, float y) {
  const Point p = scaled(1 / square_radius(x, y), x, y);
  return fabs(x) >= fabs(y) ? (x >= 0 ? 1 + p.y : 5 - p.y) : (y >= 0 ? 3 - p.x : 7 + p.x);
}

INLINE Point on_square(float radius, float around) {
  return scaled(radius, clamp(fabs(around - 5) - 2, -1.0f, 1.0f), clamp(2 - fabs(around - 3), -1.0f, 1.0f));
}

/// Bends squares into circles of the same perimeter.
/// @unscaled
/// @param hole 0 -1..1: Opens the centre.
VARIATION(circlize) {
  return polar(w * 4 / PI * square_radius(x, y) + k.hole, (around_square(x, y) - 1) * PI / 4);
}

/// Bends squares into the circles inside them.
/// @param hole 0 -1..1: Opens the centre.
VARIATION(circlize2) { return polar(square_radius(x, y) + k.hole, (around_square(x, y) - 1) * PI / 4); }

/// Bends circles into the squares around them.
VARIATION(squarize) { return on_square(RADIUS, wrapped(ANGLE * 4 / PI + 1, 8)); }

/// Repeats the plane around each square, as julian does around each circle.
/// @param power 2 2..12 whole: How many copies.
VARIATION(squish) {
  const float around = (around_square(x, y) - 1 + 8 * RANDOM_BELOW(k.power)) / k.power + 1;
  // Fractorium mirrors the last half of the last side.
  return on_square(square_radius(x, y), around <= 8 ? around : IN_FRACTORIUM ? 10 - around : around - 8);
}

/// Slides points around their squares, inside and outside one as large as the weight.
/// @param spin_in 1 0..2 start=0.25: How far inside, in half turns.
/// @param spin_out 0 0..2: How far outside.
/// @param space 0 -1..1: The gap around the square.
VARIATION(lazyTravis) {
  const float radius = square_radius(x, y);
  const float around = around_square(x, y) + 4 * (radius > w ? k.spin_out : k.spin_in);
  return on_square(radius > w ? radius + k.space : radius, wrapped(around, 8));
}

// Whether the point lies in the polygon whose corners are sqrt(2) sizes from the centre.
INLINE bool in_polygon(Point p, float sides, float size) {
  const float span = TAU / sides, off = fmod(atan2(p.y, p.x) + TAU + span / 2, span) - span / 2;
  return sides == 2 ? fabs(p.x) < size : norm(p.x, p.y) * cos(off) < size * M_SQRT2_F * cos(span / 2);
}

/// Turns a polygon as large as the weight, and folds its corners back in.
/// @param n 4 2..12 whole: How many sides.
/// @param spin 3.14159265358979 -6.28..6.28 start=0.5: How far it turns, in radians.
/// @param space 0 -1..1: The gap around it.
/// @param corner 1 1..12 whole: Which corner goes where.
VARIATION(lazyjess) {
  if (!in_polygon(xy(x, y), k.n, w)) return scaled(1 + k.space / RADIUS, x, y);
  const Point spun = turned(x, y, k.spin);
  const Point folded = conjugate(turned(x, y, (k.corner - 1) * TAU / k.n));
  return either(in_polygon(times(w, spun), k.n, w), spun, times(k.n == 2 ? 1 : w, folded));
}

// Bends the circle through a point into the polygon around it, with evenly spaced points.
INLINE Point on_polygon(float radius, float angle, float sides) {
  const float span = TAU / nonzero(sides), place = (angle + PI) / span;
  return turned(radius, radius * 2 * (place - rint(place)) * tan(span / 2), rint(place) * span - PI);
}

/// As scry, in a polygon.
/// @param power 4 3..12 whole: How many sides.
VARIATION(scry2) { return on_polygon(1 / (RADIUS2 + 1), ANGLE, k.power); }

INLINE float off_nearest(float angle, float span) { return fabs(angle - span * rint(angle / span)); }

// A measure of distance whose circles are polygons, with sides that bend at their middles.
INLINE float star_distance(float x, float y, float sides, float star, float circle) {
  const float span = TAU / sides, lean = -star * PI / 2;
  const float off = lean > 0 ? fmin(off_nearest(ANGLE - lean, span), off_nearest(ANGLE + lean, span))
                             : off_nearest(ANGLE, span) - lean;
  return RADIUS * (cos(off) * cos(circle * PI / 2) + sin(circle * PI / 2));
}

/// As loonie, in a polygon or a star.
/// @param sides 4 1..12 whole: How many sides.
/// @param star 0 -1..1: Bends them in or out.
/// @param circle 0 -1..1: Rounds the shape.
/// @param power 4 3..12 whole: Has no effect; files hold it.
VARIATION(loonie2) {
  const float distance = star_distance(x, y, k.sides, k.star, k.circle);
  const float r2 = distance * (k.sides > 2 ? distance : fabs(distance));
  const float inside = sqrt(fabs(w * w / fabs(r2) - 1));
  return scaled(r2 < 0 ? 1 / inside : r2 < w * w && r2 > 0 ? inside : 1, x, y);
}

/// Chaotica's loonie2, in a polygon.
/// @alias loonie2 in chaotica
/// @param power 4 3..12 whole: How many sides.
/// @param sides 4 1..12 whole: Has no effect; files hold it.
/// @param star 0 -1..1: Has no effect; files hold it.
/// @param circle 0 -1..1: Has no effect; files hold it.
VARIATION(loonie2_chaotica) { return on_polygon(RADIUS2 < 1 ? sqrt(1 - RADIUS2) : RADIUS, ANGLE, k.power); }

/// As scry, in a polygon or a star.
/// @unscaled
/// @alias scry2 in apophysis jwildfire
/// @param sides 4 1..12 whole: How many sides.
/// @param star 0 -1..1: Bends them in or out.
/// @param circle 0 -1..1: Rounds the shape.
VARIATION(scry_star) {
  const float distance = star_distance(x, y, k.sides, k.star, k.circle);
  return scaled(1 / nonzero(distance * (distance * (k.sides > 2 ? distance : fabs(distance)) + 1 / w)), x, y);
}

/// Shifts each sector of the plane outwards.
/// @param sides 3 2..12: How many sectors.
/// @param r 1 -2..2: How far.
/// @param i 1 -4..4: Turns the direction of the shift.
VARIATION(spligon) {
  const float span = TAU / k.sides;
  return plus(xy(x, y), polar(k.r, span * (floor(ANGLE / span) - k.i / 4)));
}

/// Turns an octagon inside out, and splits what lies near its centre.
/// @prefix octa_
/// @param x 0 -1..1: The gap in x.
/// @param y 0 -1..1: The gap in y.
/// @param z 0 -1..1: The gap in z.
/// @param mode 0 0..6 whole extra: Chooses among JWildfire's forms.
VARIATION(octagon) {
  const float r = sq(x * x) + sq(y * y) + 2 * z * z + TINY, t = fabs(x) + fabs(y) + 2 * sqrt(fabs(z)) + TINY;
  const int mode = (int)k.mode;
  const bool near = (mode >= 5 ? t : r) <= w / 2;
  const float base = mode == 2 || mode == 6 || (mode < 2 && near) ? 1 : mode == 1 ? (w >= 0 ? 1 / t : 1) : 0;
  const float scale = IN_FRACTORIUM && near ? 0 : base + (near && mode != 4 ? 1 / t : 1 / r);
  const float split = near || mode == 1;
  return xyz(scale * x + split * (x + side_of(x) * k.x), scale * y + split * (y + side_of(y) * k.y),
             scale * z + split * (z + side_of(z) * k.z));
}

// The distance to a hyperbolic polygon, a star, a spiral and a superformula along a ray, each weighted.
INLINE float faber_outline(float angle, Point hypergon, Point star, Point lituus, float super, float m,
                           Point n) {
  float total = 0;
  if (hypergon.x != 0) {
    const float secant2 = 1 + sq(tan(fmod(fabs(angle), TAU / hypergon.y) - PI / hypergon.y));
    const float centre2 = 1 + hypergon.z * hypergon.z;
    total +=
        hypergon.x * (secant2 >= centre2 ? 1 : (sqrt(centre2) - sqrt(centre2 - secant2)) * rsqrt(secant2));
  }
  if (star.x != 0) {
    const float off = fabs(fmod(fabs(angle), TAU / star.y) - PI / star.y);
    total += star.x * fabs(sin(star.z) / sin(off + star.z));
  }
  if (lituus.x != 0) total += lituus.x * pow(fabs(angle / PI + 1), -lituus.y);
  if (super != 0) total += super * superformula(angle * m / 4, nonzero(n.x), n.y, n.z);
  return total;
}

#define OUTLINE_AT(angle)                                                                                \
  faber_outline(angle, xyz(k.hypergon, k.hypergon_n, k.hypergon_r), xyz(k.star, k.star_n, k.star_slope), \
                xy(k.lituus, k.lituus_a), k.super, k.super_m, xyz(k.super_n1, k.super_n2, k.super_n3))

/// Turns the inside of an outline within it.
/// @alias faber_w
/// @param angle 0 -3.14..3.14 start=0.5: How far, in radians.
/// @param hypergon 0 -2..2 start=1: The weight of a hyperbolic polygon in the outline.
/// @param hypergon_n 4 3..12 whole: Its sides.
/// @param hypergon_r 1 0..4: Their radius.
/// @param star 0 -2..2: The weight of a star.
/// @param star_n 5 3..12 whole: Its tips.
/// @param star_slope 2 0.1..2: Their bluntness.
/// @param lituus 0 -2..2: The weight of a spiral.
/// @param lituus_a 1 -2..2: Its power.
/// @param super 0 -2..2: The weight of a superformula.
/// @param super_m 1 0..12: Its lobes.
/// @param super_n1 1 0.1..10: Its roundness.
/// @param super_n2 1 0..10: The exponent of its cosine.
/// @param super_n3 1 0..10: The exponent of its sine.
VARIATION(w) {
  const float edge = OUTLINE_AT(ANGLE), to = wrapped(ANGLE + k.angle + PI, TAU) - PI;
  return either(RADIUS <= edge, polar(OUTLINE_AT(to) * RADIUS / edge, to), xy(x, y));
}

/// Pushes the plane smoothly out of an outline.
/// @alias faber_x
/// @param hypergon 0 -2..2 start=1: The weight of a hyperbolic polygon in the outline.
/// @param hypergon_n 4 3..12 whole: Its sides.
/// @param hypergon_r 1 0..4: Their radius.
/// @param star 0 -2..2: The weight of a star.
/// @param star_n 5 3..12 whole: Its tips.
/// @param star_slope 2 0.1..2: Their bluntness.
/// @param lituus 0 -2..2: The weight of a spiral.
/// @param lituus_a 1 -2..2: Its power.
/// @param super 0 -2..2: The weight of a superformula.
/// @param super_m 1 0..12: Its lobes.
/// @param super_n1 1 0.1..10: Its roundness.
/// @param super_n2 1 0..10: The exponent of its cosine.
/// @param super_n3 1 0..10: The exponent of its sine.
VARIATION(x) { return scaled(norm(RADIUS, OUTLINE_AT(ANGLE)) / RADIUS, x, y); }

/// Turns the plane inside out through an outline.
/// @alias faber_y
/// @param hypergon 0 -2..2 start=1: The weight of a hyperbolic polygon in the outline.
/// @param hypergon_n 4 3..12 whole: Its sides.
/// @param hypergon_r 1 0..4: Their radius.
/// @param star 0 -2..2: The weight of a star.
/// @param star_n 5 3..12 whole: Its tips.
/// @param star_slope 2 0.1..2: Their bluntness.
/// @param lituus 0 -2..2: The weight of a spiral.
/// @param lituus_a 1 -2..2: Its power.
/// @param super 0 -2..2: The weight of a superformula.
/// @param super_m 1 0..12: Its lobes.
/// @param super_n1 1 0.1..10: Its roundness.
/// @param super_n2 1 0..10: The exponent of its cosine.
/// @param super_n3 1 0..10: The exponent of its sine.
VARIATION(y) { return scaled(sq(OUTLINE_AT(ANGLE)) / RADIUS2, x, y); }

/// Opens a hole in the shape of an outline.
/// @alias faber_z
/// @param hypergon 0 -2..2 start=1: The weight of a hyperbolic polygon in the outline.
/// @param hypergon_n 4 3..12 whole: Its sides.
/// @param hypergon_r 1 0..4: Their radius.
/// @param star 0 -2..2: The weight of a star.
/// @param star_n 5 3..12 whole: Its tips.
/// @param star_slope 2 0.1..2: Their bluntness.
/// @param lituus 0 -2..2: The weight of a spiral.
/// @param lituus_a 1 -2..2: Its power.
/// @param super 0 -2..2: The weight of a superformula.
/// @param super_m 1 0..12: Its lobes.
/// @param super_n1 1 0.1..10: Its roundness.
/// @param super_n2 1 0..10: The exponent of its cosine.
/// @param super_n3 1 0..10: The exponent of its sine.
VARIATION(z) { return scaled(1 + OUTLINE_AT(ANGLE) / RADIUS, x, y); }

/// Folds the corners of the unit disc into an astroid.
/// @unscaled
/// @param alpha 0 0..1: Turns the fold, in half turns.
VARIATION(asteria) {
  const Point p = scaled(w, x, y), t = turned(p.x, p.y, PI * k.alpha);
  const bool in_disc = norm2(p) < 1, in_corner = norm(fabs(p.x) - 1, fabs(p.y) - 1) < 1;
  const float narrowing = (1 - sqrt(fmax(1 - sq(1 - fabs(t.y)), 0.0f))) * rsqrt(fmax(1 - t.y * t.y, TINY));
  return either(!in_disc || (in_corner && RANDOM > 0.35f), p, turned(t.x * narrowing, t.y, -PI * k.alpha));
}
