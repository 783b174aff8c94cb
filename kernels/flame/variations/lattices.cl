// Variations that copy the point to the nodes of a lattice, or wrap it onto a surface in space.

// What the variations before this one have made of the point.
#define SO_FAR (IS_SUMMED ? *sum : xyz(x, y, z))

INLINE Point cube_corner(Walker* walker, float size) {
  const uint bits = random_bits(&walker->rng);
  return scaled3(size, bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1);
}

INLINE float lattice_fill(float expansion) {
  return (fabs(expansion) <= 1 ? expansion : sqrt(fabs(expansion))) / 2;
}

/// Copies the point to the corners of a cube.
/// @unscaled
/// @prefix cubic3D_
/// @param xpand 0.2 -2..2: The size of each copy.
/// @param style 1 1..2 whole: 2 warps the copies.
VARIATION(cubicLattice_3D) {
  const Point before = SO_FAR, corner = cube_corner(walker, w);
  const Point warp = either(k.style == 2, xy(cos(atan2(x, z)), sin(atan2(y, z))), xy(1, 1));
  const float fill = lattice_fill(k.xpand);
  return xyz((before.x + x) * fill * warp.x + corner.x, (before.y + y) * fill * warp.y + corner.y,
             (before.z + z) * fill * (warp.x + warp.y) / 2 + corner.z);
}

/// As cubicLattice_3D, fading in with the weight.
/// @unscaled
/// @param xpand 0.25 -2..2: The size of each copy.
/// @param style 0 -2..2: Warps the copies.
/// @derived fill = lattice_fill(k.xpand)
/// @derived ease = fabs(w) <= 0.5f ? 2 * w : 1
/// @derived bend = blend(clamp(k.style, -1.0f, 1.0f), k.style, 0.25f)
VARIATION(cubic3D) {
  const Point before = SO_FAR, corner = cube_corner(walker, w / 2);
  const Point warp = xy(blend(1, cos(atan2(x, z)), k.bend), blend(1, sin(atan2(y, z)), k.bend));
  const float warp_z = blend(1, (warp.x + warp.y) / 2 * fmax(k.bend, 1.0f), k.bend), drop = 1 - k.fill;
  return xyz(before.x + k.ease * warp.x * (k.fill * x - drop * before.x) + corner.x,
             before.y + k.ease * warp.y * (k.fill * y - drop * before.y) + corner.y,
             before.z + k.ease * warp_z * (k.fill * z - drop * before.z) + corner.z);
}

/// Copies the point to the corners of a hexagon and a triangle, like a snowflake.
/// @unscaled @3d
/// @prefix hexa3D_
/// @param majp 1 0..4: Over 1 parts it into two planes.
/// @param scale 0.25 -2..2: The size of each copy.
/// @param zlift 0.25 -2..2: The scale of z.
VARIATION(hexaplay3D) {
  const Point before = SO_FAR;
  // A round of the hexagon's six corners is as likely as one of the triangle's three.
  const float node = floor(9 * RANDOM), lift = RANDOM_SIGN * fmax(fabs(k.majp) - 1, 0.0f) / 2;
  *sum = with_z(xy(0, 0), sum->z);
  const Point corner = polar(w, node * (node < 6 ? PI / 3 : TAU / 3));
  return with_z(plus(scaled(k.scale / 2, before.x + x, before.y + y), corner), z * k.zlift / 2 + lift);
}

/// As popcorn2, with a height.
/// @unscaled
/// @param x 0.1 -1..1: How far x moves.
/// @param y 0.1 -1..1: How far y moves.
/// @param z 0.1 -1..1: How far z moves.
/// @param c 3 -5..5: The frequency.
/// @derived lift = w * fmin(fabs(w), 1.0f) * sin(tan(k.c))
VARIATION(popcorn2_3D) {
  const float seed = k.lift * ANGLE;
  return xyz(w / 2 * (x + k.x * sin(tan(k.c * y))), w / 2 * (y + k.y * sin(tan(k.c * x))),
             (SO_FAR.z == 0 ? seed : 0) + k.lift * k.z * (z == 0 ? seed : z));
}

/// As roundspher, in space.
/// @unscaled
VARIATION(roundspher3D) {
  const float h = z == 0 ? cos(RADIUS) : z, scale = w * w / (1 + (RADIUS2 + h * h) * 4 / (PI * PI));
  const float before = SO_FAR.z;
  sum->z = 0;
  return xyz(scale * x, scale * y, scale * h + (before == 0 ? cos(RADIUS) : before));
}

/// Wraps the plane around a sphere. The weight is how often.
/// @unscaled
/// @param zscale 0 -2..2 start=1: The scale of z.
VARIATION(psphere) {
  const Point a = polar(1, PI * w * x), b = polar(1, PI * w * y);
  return xyz(-a.x * b.y, a.y * b.x, k.zscale * b.x);
}

/// Wraps the plane around a Moebius strip.
/// @prefix mobius_
/// @param radius 2 0..4: The radius of the strip.
/// @param width 1 0..2: Half its width.
/// @param rect_x 6.28318530717959 0..8: Half the length that goes once around.
/// @param rect_y 1 0..4: Half the height that goes once across.
/// @param rotate_x 0 -1..1: Turns it sideways, in whole turns.
/// @param rotate_y 0 -1..1: Tilts it.
VARIATION(mobius_strip) {
  const float around = k.rect_x == 0 ? 0 : TAU * fraction(x / (2 * k.rect_x) + 0.5f);
  const Point across =
      polar(k.rect_y == 0 ? 0 : k.width * (2 * fraction(y / (2 * k.rect_y) + 0.5f) - 1), around / 2);
  const Point ring = polar(k.radius + across.x, around), yz = turned(ring.y, across.y, -TAU * k.rotate_y);
  return xy(turned(ring.x, yz.y, TAU * k.rotate_x).x, yz.x);
}

INLINE float superformula_term(float angle, float a, float b, float n2, float n3) {
  return pow(fabs(cos(angle) / a), n2) + pow(fabs(sin(angle) / b), n3);
}

/// A surface from two of Gielis's superformulas.
/// @3d @adds
/// @alias superShape3d in jwildfire
/// @alias SuperShape3d
/// @param rho 9.9 0..20: How far around it goes.
/// @param phi 2.5 0..5: How far up and down.
/// @param m1 6 0..12: Lobes around.
/// @param m2 3 0..12: Lobes up and down.
/// @param a1 1 0.1..2: The first formula's width.
/// @param a2 1 0.1..2: The second formula's width.
/// @param b1 1 0.1..2: The first formula's height.
/// @param b2 1 0.1..2: The second formula's height.
/// @param n1_1 1 0.1..4: The first formula's roundness.
/// @param n1_2 1 0.1..4: The second formula's roundness.
/// @param n2_1 1 0..4: The exponent of the first's cosine.
/// @param n2_2 1 0..4: The exponent of the second's cosine.
/// @param n3_1 1 0..4: The exponent of the first's sine.
/// @param n3_2 1 0..4: The exponent of the second's sine.
/// @param spiral 0 -1..1: Widens it as it goes around.
/// @param toroidmap 0 0..1 whole: 1 makes it a ring.
VARIATION(SuperShape3D) {
  const float around = RANDOM * k.rho * 2 / PI, up = (2 * RANDOM - 1) * k.phi * 2 / PI;
  const Point power = either(IN_FRACTORIUM, xy(k.n1_1, k.n1_2), xy(-1 / k.n1_1, -1 / k.n1_2));
  const float r =
      pow(superformula_term(k.m1 * around / 4, k.a1, k.b1, k.n2_1, k.n3_1), power.x) + k.spiral * around;
  const Point side = polar(pow(superformula_term(k.m2 * up / 4, k.a2, k.b2, k.n2_2, k.n3_2), power.y), up);
  return with_z(polar(k.toroidmap == 1 ? r + side.x : r * side.x, around), side.y);
}

INLINE float hyperbolic_face(float v, float power) { return pow(fabs(v), power) + v * power; }

/// Wraps the plane around a hyperbolic octahedron.
/// @param xpow 3 0..6: Sharpens it in x.
/// @param ypow 3 0..6: Sharpens it in y.
/// @param zpow 3 0..6: Sharpens it in z.
VARIATION(ho) {
  const Point p = spherical_point(1, x, y);
  return xyz(hyperbolic_face(p.x, k.xpow) + atan2(y * y, z * z) / 4,
             hyperbolic_face(p.y, k.ypow) + atan2(x * x, z * z) / 4, hyperbolic_face(p.z, k.zpow));
}
