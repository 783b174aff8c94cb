// Variations that move a point along its ray from the centre.

/// Turns the plane inside out through the unit circle.
/// @flam3 @passes_z
VARIATION(spherical) { return scaled(1 / (RADIUS2 + TINY), x, y); }

/// Squeezes the plane into a disc like a fisheye lens, and swaps x with y.
/// @flam3
VARIATION(fisheye) { return scaled(2 / (RADIUS + 1), y, x); }

/// Squeezes the plane into a disc like a fisheye lens.
/// @flam3 @passes_z
VARIATION(eyefish) { return scaled(2 / (RADIUS + 1), x, y); }

/// Wraps the plane around a sphere.
/// @flam3
VARIATION(bubble) {
  const float s = 1 / (0.25f * RADIUS2 + 1);
  return xyz(s * x, s * y, IN_FRACTORIUM ? 8 / nonzero(RADIUS2) : 2 * s - 1);
}

/// Raises the distance from the centre to a power that depends on the direction.
/// @flam3
VARIATION(power) { return scaled(pow(RADIUS, x / RADIUS) / RADIUS, y, x); }

/// Cuts the plane into rings as wide as the square of the affine's x offset.
/// @flam3
/// @derived width = sq(affine.ox) + TINY
VARIATION(rings) {
  const float r = RADIUS;
  return scaled((fmod(r + k.width, 2 * k.width) - k.width) / r + 1 - k.width, y, x);
}

/// Cuts the plane into rings.
/// @flam3 @passes_z
/// @param val 0 0..2 start=0.5: The square root of a ring's width.
/// @derived width = sq(k.val) + TINY
VARIATION(rings2) {
  const float r = RADIUS;
  const float ring = floor((r + k.width) / (2 * k.width));
  // At a width of 0, flam3's count of rings overflows an int, and its pictures show that.
  return scaled(2 - k.width - 2 * k.width * (ring < 0x1p31f || IN_JWILDFIRE ? ring : -0x1p31f) / r, x, y);
}

/// Pushes the plane in and out like the petals of a flower.
/// @flam3
/// @param low 0 0..2 start=0.3: The scale between petals.
/// @param high 1 0..2: The scale at a petal's tip.
/// @param waves 1 1..16 whole start=5: How many petals.
VARIATION(blob) { return scaled(k.low + (k.high - k.low) * (0.5f + 0.5f * sin(k.waves * BEARING)), x, y); }

/// Turns the plane inside out through a polygon.
/// @flam3 @passes_z
/// @param sides 5 3..12: How many sides.
/// @param power 3 0..5: How fast the scale falls with distance.
/// @param circle 1 -2..3: The weight of the round part.
/// @param corners 2 -2..3: How far the corners stand out.
/// @derived sector = TAU / k.sides
VARIATION(ngon) {
  const float along = wrapped(ANGLE, k.sector);
  const float from_side = along > k.sector / 2 ? along - k.sector : along;
  const float reach = k.corners * (1 / (cos(from_side) + TINY) - 1) + k.circle;
  return scaled(reach / (pow(RADIUS2, k.power / 2) + TINY), x, y);
}

/// Throws points near the diagonals far out.
/// @flam3 @passes_z
VARIATION(cross) { return scaled(rsqrt(sq((x - y) * (x + y)) + TINY), x, y); }

// The radius of Gielis's superformula.
INLINE float superformula(float angle, float n1, float n2, float n3) {
  return pow(pow(fabs(cos(angle)), n2) + pow(fabs(sin(angle)), n3), -1 / n1);
}

/// Shapes circles by Gielis's superformula.
/// @flam3
/// @param rnd 0 0..1: How much of the distance is random.
/// @param m 0 0..12 start=5: How many lobes.
/// @param n1 1 0.1..10: The overall roundness.
/// @param n2 1 0..10: The exponent of the cosine.
/// @param n3 1 0..10: The exponent of the sine.
/// @param holes 0 -1..1: Opens the centre.
VARIATION(super_shape) {
  const float reach = k.rnd * RANDOM + (1 - k.rnd) * RADIUS - k.holes;
  return scaled(reach * superformula(k.m / 4 * ANGLE + PI / 4, k.n1, k.n2, k.n3) / RADIUS, x, y);
}

/// Fills the petals of a rose curve.
/// @flam3
/// @param petals 0 0..12 start=4: How many petals, or half as many if even.
/// @param holes 0 -1..1: Opens the centre.
VARIATION(flower) { return scaled((RANDOM - k.holes) * cos(k.petals * ANGLE) / RADIUS, x, y); }

/// Fills an ellipse, a parabola or a hyperbola.
/// @flam3
/// @param eccentricity 1 0..2: Under 1 an ellipse, over 1 a hyperbola.
/// @param holes 0 -1..1: Opens the centre.
VARIATION(conic) { return scaled((RANDOM - k.holes) * k.eccentricity / (RADIUS + k.eccentricity * x), x, y); }

/// Folds the plane into four wings.
/// @flam3
VARIATION(butterfly) {
  return scaled(1.30294003f * sqrt(fabs(x * y) / (TINY + x * x + 4 * y * y)), x, 2 * y);
}

/// Turns a coin as large as the weight inside out.
/// @flam3 @passes_z
VARIATION(loonie) { return scaled(RADIUS2 < w * w ? sqrt(w * w / RADIUS2 - 1) : 1, x, y); }

/// Shows the far plane in a crystal ball.
/// @passes_z in flam3 apophysis
/// @flam3 @unscaled
/// @derived rim = 1 / (w + TINY)
VARIATION(scry) { return scaled(1 / (RADIUS * (RADIUS2 + k.rim)), x, y); }

/// Turns the plane inside out, and stretches it.
/// @param x 1 -2..2: The scale in x.
/// @param y 1 -2..2: The scale in y.
VARIATION(ovoid) { return scaled(1 / (RADIUS2 + TINY), k.x * x, k.y * y); }

/// Turns the right half of the plane inside out.
VARIATION(twoface) { return scaled(x > 0 ? 1 / RADIUS2 : 1, x, y); }

/// Turns a share of the points inside out.
/// @prefix d_spher_
/// @param weight|weight|jwildfire=d_spher_weight 0.5 0..1: That share.
VARIATION(d_spherical) { return scaled(RANDOM < k.weight ? 1 / (RADIUS2 + TINY) : 1, x, y); }

/// Keeps the outside of the unit circle, and mirrors half of it inside.
VARIATION(spher) { return scaled(RADIUS2 <= 1 ? 0 : RANDOM < 0.5f ? 1 / RADIUS2 : 1, x, y); }

/// A rounded inversion.
VARIATION(roundspher) { return scaled(w / (1 + RADIUS2 * 4 / (PI * PI)), x, y); }

/// Turns a disc to the right of the centre inside out.
VARIATION(loonie3) {
  const float r2 = sq(RADIUS2 / x);
  return scaled(x > 0 && r2 < w * w ? sqrt(w * w / r2 - 1) : 1, x, y);
}

/// Scales the unit disc one way, and the rest the other.
/// @param scale 1 0.1..2 start=0.7: The scale of the disc.
VARIATION(circus) { return scaled(RADIUS2 <= 1 ? k.scale : 1 / k.scale, x, y); }

/// Opens a ring-shaped gap.
/// @prefix cs_
/// @param radius 1 0..4: Its outer radius.
/// @param split 0.5 0..2: Its width.
VARIATION(circlesplit) { return scaled(RADIUS < k.radius - k.split ? 1 : 1 + k.split / RADIUS, x, y); }

/// Opens a hole with the outline of a heart.
/// @param a 1 0..8: How many lobes.
VARIATION(cardioid) { return scaled(sqrt(1 + (sin(k.a * ANGLE) + 1) / RADIUS2), x, y); }

/// Opens a spiral hole.
/// @unscaled
/// @param a 1 0..4: The power of the spiral.
/// @param inside 0 0..1 whole: 1 fills the hole instead.
VARIATION(hole) {
  const float edge = pow(fabs(ANGLE / PI + 1), k.a);
  return scaled((k.inside != 0 ? w * edge / (RADIUS + edge) : w * RADIUS + edge) / RADIUS, x, y);
}

/// Pushes the plane aside as a drop of ink does.
/// @param r 0.5 0..2: The radius of the drop.
/// @param x 0 -2..2: The x of its centre.
/// @param y 0 -2..2: The y of its centre.
VARIATION(inkdrop) {
  const Point d = xy(x - k.x, y - k.y);
  return plus(xy(k.x, k.y), times(sqrt(1 + k.r * k.r / norm2(d)), d));
}

/// Shapes circles into petals.
/// @alias flower_db in jwildfire
/// @param petals 6 1..16: How many petals.
/// @param petal_split 0 0..4: Splits each.
/// @param petal_spread 1 0..2: Widens them.
VARIATION(flowerdb) {
  const float a = k.petals * ANGLE;
  return scaled(fabs((k.petal_spread + sin(a)) * cos(k.petal_split * a)), x, y);
}

/// Pushes the outside of a circle in and out in waves.
/// @passes_z
/// @param mode 0.5 -1..1: 1 pushes only out, -1 only in, and 0 both ways.
/// @param n 1 1..16 whole start=5: How many waves.
/// @param radius 0 0..2: The radius of the circle.
/// @param prescale 1 0..4: The power of the wave.
/// @param postscale 0.5 -2..2: Its height.
/// @param symmetry 0 -1..1: Lifts it.
/// @param compensation 0 0..1: Keeps its height as it is lifted.
VARIATION(blob2) {
  const float wave = (sin(k.n * ANGLE) + k.symmetry) / (1 + k.compensation * fabs(k.symmetry));
  const float scale = pow(fabs(wave), k.prescale) * k.postscale * (k.mode != 0 ? k.mode : side_of(wave));
  return scaled(RADIUS < k.radius ? 1 : blend(k.radius, RADIUS, scale) / RADIUS, x, y);
}

// Mirrors the point in a circle, the more likely the nearer it is.
INLINE Point glynn_mirror(Walker* walker, float x, float y, float radius, float contrast, float power) {
  const float nearness = fabs(radius) / RADIUS;
  return scaled(RANDOM > contrast * pow(nearness, power) ? 1 : nearness * nearness, x, y);
}

/// Imitates Glynn's fractal: the inside of a circle goes to a small ring on its rim.
/// @alias glynnSim1 in jwildfire
/// @param radius 1 0..2: The radius of the circle.
/// @param radius1 0.1 0..1: The radius of the ring.
/// @param phi1|phi1|Phi1 0 -180..180: Where it lies, in degrees.
/// @param thickness 0.1 0..1: The size of its hole.
/// @param contrast 0.5 0..1: The share of points that are mirrored inside.
/// @param pow 1.5 0..4: How fast that share falls with distance.
VARIATION(GlynnSim1) {
  const Point centre = polar(k.radius, k.phi1 * PI / 180);
  const Point p = glynn_mirror(walker, x, y, k.radius, k.contrast, fabs(k.pow));
  const Point ring = plus(centre, scattered(walker, k.radius1 * blend(k.thickness, 1, RANDOM)));
  return either(RADIUS < k.radius || norm2(minus(p, centre)) < sq(k.radius1), ring, p);
}

/// Imitates Glynn's fractal: the inside of a circle goes to an arc of its rim.
/// @alias glynnSim2 in jwildfire
/// @param radius 1 0..2: The radius of the circle.
/// @param thickness 0.1 0..1: The width of the arc.
/// @param contrast 0.5 0..1: The share of points that are mirrored inside.
/// @param pow 1.5 0..4: How fast that share falls with distance.
/// @param phi1|Phi1|jwildfire=phi1 0 0..360: Where the arc starts, in degrees.
/// @param phi2|Phi2|jwildfire=phi2 360 0..360: Where it ends.
VARIATION(GlynnSim2) {
  const float outer = k.radius + k.thickness, r = blend(outer, sq(k.radius) / nonzero(outer), RANDOM);
  const Point arc = polar(r, blend(k.phi1, k.phi2, RANDOM) * PI / 180);
  return either(RADIUS < k.radius, arc, glynn_mirror(walker, x, y, k.radius, k.contrast, fabs(k.pow)));
}

/// Imitates Glynn's fractal: the inside of a circle goes to two rings.
/// @alias glynnSim3 in jwildfire
/// @param radius 1 0..2: The radius of the circle.
/// @param thickness 0.1 0..1: How far the rings lie from it.
/// @param thickness2 0.1 0..1: Has no effect; files hold it.
/// @param contrast 0.5 0..1: The share of points that are mirrored inside.
/// @param pow 1.5 0..4: How fast that share falls with distance.
VARIATION(GlynnSim3) {
  const float outer = k.radius + k.thickness, inner = sq(k.radius) / nonzero(outer);
  const Point ring = scattered(walker, RANDOM * (outer + inner) < outer ? outer : inner);
  return either(RADIUS < outer, ring, glynn_mirror(walker, x, y, k.radius, k.contrast, k.pow));
}

/// Imitates Glynn's fractal: the inside of a circle goes to one point.
/// @param radius 1 0..2: The radius of the circle.
/// @param contrast 0.5 0..1: The share of points that are mirrored inside.
/// @param pow 1.5 0..4: How fast that share falls with distance.
/// @param X 0 -2..2: The x of that point.
/// @param Y 0 -2..2: Its y.
VARIATION(GlynnSim4) {
  return either(RADIUS < k.radius, xy(k.X, k.Y), glynn_mirror(walker, x, y, k.radius, k.contrast, k.pow));
}

/// Empties a circle, and sends some of the points near it to the diagonal.
/// @param radius 1 0..2: The radius of the circle.
/// @param thickness 0.1 0..1: How much further it is emptied.
/// @param contrast 0.5 0..1: The share of points that go to the diagonal.
/// @param pow 1.5 0..4: How fast that share falls with distance.
VARIATION(GlynnSim5) {
  const float nearness = fabs(k.radius) / nonzero(RADIUS);
  const Point p = either(RANDOM > k.contrast * pow(nearness, k.pow), xy(x, y), scaled(sq(nearness), 1, 1));
  return times(RADIUS < k.radius + k.thickness ? 0 : 1, p);
}
