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

/// As hexaplay3D, with each copy turned to face its corner.
/// @unscaled @3d
/// @param majp 1 -4..4: Beyond 2 parts it into two planes; under -1 mirrors half of the points in z.
/// @param scale 0.25 -2..2: The size of each copy.
/// @param zlift 0 -2..2: The scale of z.
/// @param three_side|3side 0.667 0..2: The size of the triangle.
/// @derived ease = fabs(w) <= 0.5f ? 2 * w : 1
/// @derived gap = fmax(fabs(k.majp) - 2, 0.0f) / 2
VARIATION(hexnix3D) {
  const Point before = SO_FAR;
  const bool hexagon = RANDOM < (IN_FRACTORIUM ? 2 / 3.0f : 0.8f);
  const float node = floor(6 * RANDOM), side = RANDOM_SIGN, lift = k.ease * k.scale * k.zlift * z;
  const Point copy = plus(scaled(k.scale, before.x + x, before.y + y), xy(hexagon ? w : w * k.three_side, 0));
  const Point placed = cmul(copy, polar(k.ease, hexagon ? node * PI / 3 : node * TAU / 3 - PI / 2));
  const bool one_plane = fabs(k.majp) <= 1, fading = k.majp < -1 && k.majp > -2;
  const float mirrored = side < 0 ? -2 * before.z * (fading ? -k.majp - 1 : k.ease) : 0;
  const float height = fading         ? mirrored
                       : k.majp <= -2 ? mirrored + side * (lift + k.ease * k.gap)
                                      : lift + side * k.ease * k.gap;
  *sum = with_z(xy(0, 0), sum->z);
  return with_z(plus(times(1 - k.ease, before), placed),
                height + (IN_JWILDFIRE && (one_plane || fading) ? lift : 0));
}

/// A rose curve whose petals wave in z.
/// @3d
/// @param l 1 0.1..4: The length of a petal.
/// @param petals|k 3 0..12: How many petals, if odd; half as many, if even.
/// @param c 0 -3.14..3.14: Turns the petals.
/// @param z1 1 -2..2: The height of the waves.
/// @param z2 1 -2..2: Their height in the reflection.
/// @param refSc 1 0..2: The size of the reflection.
/// @param opt 1 -2..2: From 1 to 2 crowds the waves outwards; under 0 adds the reflection.
/// @param optSc 1 0..8: How many waves.
/// @param opt3 0 -1..1: Crowds them further.
/// @param transp 0.5 0..1: How strong the reflection is.
/// @param dist 1 -2..2: How far the rose lies from its reflection.
/// @param wagsc 0 -2..2: Lifts the petals' tips.
/// @param crvsc|crvsc|jwildfire=srvsc 0 -2..2: Cups the petals.
/// @param f 3 0..12: How many ripples run across a petal.
/// @param wigsc 0 -2..2: Their height.
/// @param offset 0 -1..1: Their phase.
VARIATION(pRose3D) {
  const float r = RADIUS, angle = ANGLE, along = r / nonzero(k.l), pace = PI * fabs(k.optSc),
              tip = 0.4f * k.wagsc * r;
  const bool reflects = k.opt < 0 || k.opt3 < 0;
  const Point cups = scaled(k.crvsc / 2, sin(PI * along), sin(PI * along * along));
  const Point cup = either(reflects, swapped(cups), cups);
  const float early =
      blend(sin(pace * along) + cup.x, sin(pace * sq(along)) + cups.x, clamp(fabs(k.opt) - 1, 0.0f, 1.0f));
  const float wave =
      blend(early + tip, sin(pace * sq(sq(along))) + tip * r + cup.y, fmin(fabs(k.opt3), 1.0f));
  const float ripple =
      k.wigsc * r * r / 8 * sin(angle * k.petals * k.f / 2 + TAU * k.offset / nonzero(k.petals));
  const bool image = reflects && 2 * RANDOM < fmin(sq(k.transp), 1.0f);
  const float height = ((image ? k.z2 : k.z1) * wave + ripple + k.dist) / 2;
  return with_z(polar((image ? k.refSc : 1) * k.l / 2 * cos(k.petals * angle + k.c), angle),
                image ? -height : height);
}

/// As bubble, with stripes and a hole cut from the sphere.
/// @3d
/// @param number_of_stripes 0 -12..12 whole start=6: How many stripes; under 0 keeps the gaps instead.
/// @param ratio_of_stripes 1 0..2: Their width.
/// @param angle_of_hole 0 -360..360: The size of the hole, in degrees; a negative one is at the other pole.
/// @param exponentZ|exponentZ|jwildfire=exponent_z 1 0..4: Stretches the sphere in z.
/// @param symmetryZ|symmetryZ|jwildfire=symmetry_z 0 0..1 whole: 1 cuts a hole at each pole.
/// @param modusBlur|modusBlur|jwildfire=modus_blur 0 0..1 whole lacks=1: Has to be 0.
VARIATION(bubbleT3D) {
  const float shrink = 1 / (RADIUS2 / 4 + 1), across = sq(shrink) * RADIUS2,
              height = 2 * pow(shrink, k.exponentZ) - 1;
  const float in_stripe = 2 * fraction(BEARING * fabs(k.number_of_stripes) / TAU);
  const bool gap = k.number_of_stripes != 0 &&
                   (in_stripe > clamp(k.ratio_of_stripes, 0.01f, 1.99f)) == (k.number_of_stripes > 0);
  const float from_top =
      k.exponentZ <= 2 ? acos(clamp(height / (across + sq(height)), -1.0f, 1.0f)) : atan2(sq(across), height);
  const float from_hole = k.symmetryZ != 0      ? fmin(from_top, PI - from_top)
                          : k.angle_of_hole < 0 ? PI - from_top
                                                : from_top;
  const float kept = gap || from_hole < fabs(k.angle_of_hole) * PI / 360 ? 0 : 1;
  return scaled3(kept, shrink * x, shrink * y, height);
}
