// Variations that draw a shape of their own, whatever point they are given.

INLINE Point in_unit_disc(Walker* walker) { return scattered(walker, sqrt(RANDOM)); }

/// An even disc.
/// @passes_z @adds
VARIATION(blur_circle) { return in_unit_disc(walker); }

/// An even disc that stays in the plane.
/// @adds
VARIATION(circleblur) { return in_unit_disc(walker); }

/// An even square, two units wide.
/// @adds
VARIATION(blur_square) {
  const float across = 2 * RANDOM - 1;
  return xy(across, 2 * RANDOM - 1);
}

/// An even cube.
/// @adds
VARIATION(square3D) {
  const float across = RANDOM - 0.5f, down = RANDOM - 0.5f;
  return xyz(across, down, RANDOM - 0.5f);
}

/// A soft ball.
/// @3d @adds
VARIATION(blur3D) {
  const float radius = RANDOM_BELL, around = TAU * RANDOM;
  return spherical_point(radius, around, PI * (RANDOM - 0.5f));
}

// From 0 to 1. A larger power puts more of the weight near 1.
INLINE float sine_radius(Walker* walker, float power) {
  return acos(fmin(2 * pow(1 - RANDOM, fmax(power, 0.0f)) - 1, 1.0f)) / PI;
}

/// A disc with a soft edge, or a bubble.
/// @adds
/// @param power 1 0..10: Over 1 brightens the rim.
VARIATION(sineblur) { return scattered(walker, sine_radius(walker, k.power)); }

/// A ball with a soft edge.
/// @3d @adds
/// @param power 1 0..10: Over 1 brightens the shell.
VARIATION(sphereblur) {
  const float radius = pow(sine_radius(walker, k.power), 2.0f / 3), height = 2 * RANDOM - 1;
  return with_z(scattered(walker, radius * sqrt(1 - height * height)), radius * height);
}

// A point of the outline of a star whose tips lie on the unit circle. Each tip has two edges.
INLINE Point on_star(float edge, float along, float tips, float inner) {
  const Point p = plus(xy(1 - along, 0), polar(along * inner, PI / tips));
  return turned(p.x, is_odd(edge) ? p.y : -p.y, TAU * floor(edge / 2) / tips - PI / 2);
}

// An even point within it.
INLINE Point in_star(Walker* walker, float tips, float inner) {
  const float place = 2 * tips * RANDOM;
  return times(sqrt(RANDOM), on_star(place, fraction(place), tips, inner));
}

/// A star with a hole, in rays.
/// @adds
/// @param power 5 2..12 whole: How many tips.
/// @param range 0.4016228317 0..1: How far out the notches are.
/// @param hole 0.5 0..1: The size of the hole.
/// @param stripes 5 1..20 whole: Rays along each edge.
/// @param width 0.2 0..1: The width of a ray.
VARIATION(starblur2) {
  const float place = 2 * k.power * RANDOM, rays = fmax(fabs(k.stripes), 1e-6f), at = fraction(place) * rays;
  const float within = k.width * fraction(at),
              along = (floor(at) + (is_odd(place) ? 1 - within : within)) / rays;
  return times(sqrt(blend(fmin(sq(k.hole), 1.0f), 1, RANDOM)),
               on_star(place, along, nonzero(k.power), k.range));
}

/// An even star.
/// @adds
/// @param power 5 2..12 whole: How many tips.
/// @param range 0.4016228317 0..1: How far out the notches are.
VARIATION(starblur) { return in_star(walker, k.power, k.range); }

// Puts an angle within a polygon's side onto every other stripe. The unit is half a stripe.
INLINE float striped(float along, bool odd_ones, float ratio) {
  float centre = rint(along / 2), off = along - 2 * centre;
  if (is_odd(centre) != odd_ones) {
    centre += side_of(off);
    off -= side_of(off);
  }
  if (ratio > 1) off *= ratio;
  if (fabs(off) > ratio) off = side_of(off) * (fabs(off) - ratio) * ratio / (1 - ratio);
  return 2 * centre + off;
}

/// A polygon, with stripes and a hole.
/// @prefix nb_
/// @param numEdges 3 3..12 whole: How many sides.
/// @param numStripes 0 -12..12 whole: Stripes on each side; a negative number gives the gaps instead.
/// @param ratioStripes 1 0..2: The width of a stripe.
/// @param ratioHole 0 0..1: The size of the hole.
/// @param circumCircle 0 0..1 whole: 1 fills out to the circle around it.
/// @param adjustToLinear 1 0..1 whole: 1 makes its width the same for any number of sides.
/// @param equalBlur 1 0..1 whole: 1 fills it evenly, and 0 brightens the middle.
/// @param exactCalc 0 0..1 whole: 1 keeps the corners exactly as bright as the rest.
/// @param highlightEdges 1 0.1..4: Darkens or brightens the corners.
/// @derived sides = fmax(k.numEdges, 3.0f)
/// @derived span = TAU / k.sides
/// @derived highlight = k.circumCircle == 1 ? 0.1f : fmax(k.highlightEdges, 0.1f)
/// @derived bunch = (k.numStripes < 0 ? 7.5f : 13) * pow(k.sides, -1.3f) * k.highlight
/// @derived widest = fmod(k.sides, 4) == 0 ? k.sides / 2 - 1 : floor(k.sides / 2)
/// @derived size = k.adjustToLinear == 1 ? 1 / sin(k.span * k.widest / 2) : 1
VARIATION(nBlur) {
  const bool exact = k.exactCalc == 1 && k.circumCircle != 1, even = k.equalBlur == 1;
  const float u = 2 * RANDOM - 1, corner = tan(k.span / 2);
  float along = k.span / 2 + (exact ? atan(even ? corner * u : sinh(asinh(corner) * u))
                                    : k.span / 2 * atan(k.bunch * u / 2) / atan(k.bunch / 2));
  if (k.numStripes != 0) {
    const float unit = k.span / (4 * fabs(k.numStripes));
    along = unit *
            striped(along / unit, k.numStripes < 0, k.numStripes < 0 ? 2 - k.ratioStripes : k.ratioStripes);
  }
  const float edge = cos(k.span / 2) / cos(along - k.span / 2);
  const float outer = k.circumCircle == 1 ? 1 : edge, inner = k.ratioHole * edge;
  const float first = RANDOM, second = RANDOM;
  float radius = outer * (even ? sqrt(first) : first);
  if (exact) radius = even ? sqrt(blend(inner * inner, outer * outer, first)) : blend(inner, outer, first);
  if (radius < inner) radius = blend(inner, outer, even ? sqrt(second) : second);
  return swapped(polar(k.size * radius, along + k.span * (RANDOM_BELOW(k.sides) - 0.5f)));
}

/// A pie whose slices curl upwards.
/// @3d @adds
/// @param slices 6 1..16 whole: How many slices.
/// @param rotation 0.5 -3.14..3.14: Turns them, in radians.
/// @param thickness 0.5 0..1: How much of its sector each fills.
VARIATION(pie3D) {
  const Point p = in_pie(walker, k.slices, k.rotation, k.thickness);
  return with_z(p, sin(w * norm(p.x, p.y)));
}

/// A heart.
/// @adds
/// @param p 0.5 0..2: The power that sharpens its point.
/// @param a -0.6 -2..2: The depth of its notch.
/// @param b 0.7 -2..2: The height of its lobes.
VARIATION(blur_heart) {
  const float across = 2 * RANDOM - 1, down = 2 * RANDOM - 1, side = side_of(down);
  const float edge = k.a * (pow(fabs(across), k.p) - 1) + side * k.b * sqrt(1 - across * across);
  return xy(across, side * fmin(side * down, side * edge / nonzero(fabs(k.a) + fabs(k.b))));
}

/// A straight line from the centre.
/// @3d @adds
/// @param delta 0 -1..1: Its direction in the plane, in half turns.
/// @param phi 0 -1..1: Its direction above the plane, in half turns.
VARIATION(line) { return spherical_point(RANDOM, k.delta * PI, k.phi * PI); }

/// A Lissajous curve.
/// @adds
/// @alias lissajous in jwildfire
/// @param tmin -3.14159265358979 -20..20: Where the curve starts.
/// @param tmax 3.14159265358979 -20..20: Where it ends.
/// @param a 3 0..12: The frequency of x.
/// @param b 2 0..12: The frequency of y.
/// @param c 0 -1..1: Drifts it along the diagonal.
/// @param d 0 -3.14..3.14: The phase of x.
/// @param e 0 0..1: Thickens the line.
VARIATION(Lissajous) {
  const float t = blend(k.tmin, k.tmax, RANDOM), drift = k.c * t + k.e * (RANDOM - 0.5f);
  return xy(sin(k.a * t + k.d) + drift, sin(k.b * t) + drift);
}

/// The curve that a wheel draws as it rolls around another.
/// @adds
/// @alias spirograph in jwildfire
/// @param a 3 -6..6: The radius of the fixed wheel.
/// @param b 2 -6..6: The radius of the rolling wheel.
/// @param d 1 -6..6: Widens the whole curve.
/// @param tmin -1 -40..40 start=-7: Where the curve starts.
/// @param tmax 1 -40..40 start=7: Where it ends.
/// @param ymin -1 -1..1 start=0: Thickens the line to one side.
/// @param ymax 1 -1..1 start=0.1: Thickens it to the other.
/// @param c1 0 -6..6 start=2: The pen's reach in x.
/// @param c2 0 -6..6 start=2: The pen's reach in y.
VARIATION(Spirograph) {
  const float t = blend(k.tmin, k.tmax, RANDOM), thick = blend(k.ymin, k.ymax, RANDOM);
  const Point pen = polar(1, (k.a + k.b) / k.b * t);
  return plus(polar(k.a + k.b + k.d, t), xy(thick - k.c1 * pen.x, thick - k.c2 * pen.y));
}

/// A double spiral.
/// @param a 4 0..12: How tightly it winds.
VARIATION(tanh_spiral) {
  const float t = PI * (RANDOM - 0.5f);
  return swapped(ctan(k.a * t, t));
}

/// A double spiral through infinity.
/// @param a 4 0..12: How tightly it winds.
VARIATION(coth_spiral) {
  const float t = TAU * (RANDOM - 0.5f);
  return conjugate(from_bipolar(t, k.a * t));
}

/// A unit square with the pattern of a waffle.
/// @adds
/// @param slices 6 1..16 whole: Cells along a side.
/// @param xthickness 0.5 0..1: The width of a cell's raised part.
/// @param ythickness 0.5 0..1: Its height.
/// @param rotation 0 -3.14..3.14: Turns it, in radians.
VARIATION(waffle) {
  const int part = (int)(5 * RANDOM);
  const float u = RANDOM, v = RANDOM, column = RANDOM_BELOW(k.slices), row = RANDOM_BELOW(k.slices);
  const float across = part == 0   ? u * k.xthickness
                       : part == 2 ? k.xthickness
                       : part == 4 ? blend(k.xthickness, 1, u)
                                   : u;
  const float down = part == 0   ? v * k.ythickness
                     : part == 1 ? k.ythickness
                     : part == 3 ? blend(k.ythickness, 1, v)
                                 : v;
  return turned((column + across) / k.slices, (row + down) / k.slices, -k.rotation);
}

/// Rings around the centre, each lower than the last.
/// @3d @adds
/// @param radius 1 0..4: The radius of the largest.
/// @param density 10 1..40: How many rings.
/// @param R_blur 0 0..1: Blurs their radii.
/// @param Z_blur 0 0..1: Blurs their heights.
VARIATION(concentric) {
  const float level = floor(RANDOM * k.density) / nonzero(k.density);
  const Point ring = scattered(walker, level * k.radius + (2 * sqrt(RANDOM) - 1) * k.R_blur);
  return with_z(ring, (2 * RANDOM - 1) * k.Z_blur - level);
}

// The curves below keep the point's direction, and set its distance.

/// A star of curved spikes.
/// @param n 6 0..12: How many spikes, or half as many if even.
/// @param thickness 0 -2..2: Fills them.
/// @param holes 1 -2..2: Opens the centre.
/// @alias Epispiral
VARIATION(epispiral) {
  const float reach = k.thickness == 0 ? 1 : k.thickness * RANDOM;
  return scaled((reach / nonzero(cos(k.n * ANGLE)) - k.holes) / RADIUS, x, y);
}

/// A star of curved spikes, as a line.
/// @param waves 4 0..12: How many spikes, or half as many if even.
VARIATION(epispiral_wf) { return scaled(0.5f / (nonzero(cos(k.waves * BEARING)) * RADIUS), x, y); }

// A point of a curve, or with this chance a point between it and the centre.
INLINE Point filled_curve(Walker* walker, float radius, float bearing, float chance) {
  return swapped(polar(RANDOM < chance ? radius * RANDOM : radius, bearing));
}

/// A rose curve.
/// @param amp 0.5 0..2: Its size.
/// @param waves 4 1..12 whole: How many petals, or half as many if even.
/// @param filled 0.85 0..1: The share of points inside it.
VARIATION(rose_wf) { return filled_curve(walker, k.amp * cos(k.waves * BEARING), BEARING, k.filled); }

/// A four-leaved clover.
/// @param filled 0.85 0..1: The share of points inside it.
VARIATION(cloverleaf_wf) {
  const float a = BEARING;
  return filled_curve(walker, sin(2 * a) + 0.25f * sin(6 * a), a, k.filled);
}

/// A leaf with seven toothed fingers.
/// @param filled 0.85 0..1: The share of points inside it.
VARIATION(cannabiscurve_wf) {
  const float a = BEARING;
  const float fingers = (1 + 0.9f * cos(8 * a)) * (1 + 0.1f * cos(24 * a)) * (1 + sin(a));
  return filled_curve(walker, fingers * (0.9f + 0.1f * cos(200 * a)), a + PI / 2, k.filled);
}
