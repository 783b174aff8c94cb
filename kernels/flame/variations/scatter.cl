// Variations that blur the picture they are given, often more with distance.

/// Blurs the point softly, where it is.
/// @unscaled
VARIATION(gaussian) { return plus(xy(x, y), scattered(walker, w * RANDOM_BELL)); }

/// Blurs along rays from a centre.
/// @passes_z
/// @param length 0 0..2 start=0.2: How far.
/// @param x 0 -2..2: The x of the centre.
/// @param y 0 -2..2: The y of the centre, upwards.
VARIATION(blur_zoom) { return plus(xy(x, y), scaled(k.length * RANDOM, x - k.x, y + k.y)); }

/// Blurs in one direction.
/// @param length 0 0..2 start=0.2: How far.
/// @param angle 0 -3.14..3.14: The direction, in radians.
/// @derived dx = k.length * cos(k.angle)
/// @derived dy = k.length * sin(k.angle)
VARIATION(blur_linear) { return plus(xy(x, y), scaled(RANDOM, k.dx, k.dy)); }

/// Spreads each point over its cell of a grid.
/// @passes_z
/// @param size 0.1 0.01..1: The side of a cell.
/// @param scale 1 0..2: How much of the cell is filled.
VARIATION(blur_pixelize) {
  const float size = nonzero(k.size), across = RANDOM - 0.5f, down = RANDOM - 0.5f;
  return scaled(size, floor(x / size) + 0.5f + k.scale * across, floor(y / size) + 0.5f + k.scale * down);
}

/// Blurs more and more outside a circle.
/// @param strength 1 0..2: How fast the blur grows.
/// @param offset 1 0..4: The radius of the circle.
/// @param center_x 0 -2..2: The x of its centre.
/// @param center_y 0 -2..2: The y of its centre.
VARIATION(rblur) {
  const float reach = 2 * k.strength * fmax(norm(x - k.center_x, y - k.center_y) - k.offset, 0.0f);
  const float across = RANDOM - 0.5f;
  return plus(xy(x, y), scaled(reach, across, RANDOM - 0.5f));
}

/// A blur that grows with the square of the distance from a centre.
/// @param x 1 0..2: Its strength in x.
/// @param y 1 0..2: Its strength in y.
/// @param z 1 0..2: Its strength in z.
/// @param x_origin 0 -2..2: The x of the centre.
/// @param y_origin 0 -2..2: The y of the centre.
/// @param z_origin 0 -2..2: The z of the centre.
VARIATION(farblur) {
  const Point p = IS_SUMMED && !IN_FRACTORIUM ? *sum : xyz(x, y, z);
  const float radius = (sq(p.x - k.x_origin) + sq(p.y - k.y_origin) + sq(p.z - k.z_origin)) * RANDOM_BELL;
  const float around = TAU * RANDOM;
  const Point d = spherical_point(radius, around, TAU * RANDOM);
  return xyz(k.x * d.x, k.y * d.y, k.z * d.z);
}

// How far a falloff scatters a point at this distance from its centre.
INLINE float falloff_reach(float distance, float invert, float clear, float strength) {
  return fmax(((invert != 0 ? fmax(1 - distance, 0.0f) : distance) - clear) * 0.04f * strength, 0.0f);
}

// Three random numbers from the offset to the offset plus 1.
INLINE Point random_triple(Walker* walker, float offset) {
  const float a = RANDOM + offset, b = RANDOM + offset;
  return xyz(a, b, RANDOM + offset);
}

INLINE Point nudged(Point p, Point by, Point share, float reach) {
  return xyz(p.x + by.x * share.x * reach, p.y + by.y * share.y * reach, p.z + by.z * share.z * reach);
}

// Nudges the distance from the origin, the angle about z and the angle above the plane.
INLINE Point nudged_around(Point p, float radius, Point by, Point share, float reach) {
  const Point now = xyz(radius, atan2(p.y, p.x), asin(clamp(p.z / nonzero(radius), -1.0f, 1.0f)));
  const Point next = nudged(now, by, share, reach);
  return spherical_point(next.x, next.y, next.z);
}

INLINE Point nudged_softly(Point p, Point by, Point share, float reach) {
  return nudged(p, spherical_point(by.x, PI * by.z * reach, TAU * by.y * reach), share, reach);
}

// Draws a coordinate towards a random place in its box. The weight does not apply to the last term.
INLINE float boxed(float v, float by, float share, float reach, float power, float weight) {
  const float side = fmin(reach, 0.9f) + 0.1f;
  return blend(v, floor(v / side) + side * by, share * reach) +
         share * pow(by, power) * reach / (side * weight);
}

/// Scatters points more with their distance from a centre.
/// @param scatter 1 0..10: The strength.
/// @param mindist 0.5 0..4: The distance at which it starts.
/// @param mul_x 1 0..1: Its share in x.
/// @param mul_y 1 0..1: Its share in y.
/// @param mul_z 0 0..1: Its share in z.
/// @param x0 0 -2..2: The x of the centre.
/// @param y0 0 -2..2: The y of the centre.
/// @param z0 0 -2..2: The z of the centre.
/// @param invert 0 0..1 whole: 1 scatters the middle instead.
/// @param type 0 0..2 whole: 0 scatters along the axes, 1 around the origin, and 2 into boxes.
/// @param boxpow 2 2..32 whole: The power that gathers points at the corners of a box.
VARIATION(falloff) {
  const float r = norm3(x - k.x0, y - k.y0, z - k.z0),
              reach = falloff_reach(r, k.invert, k.mindist, k.scatter);
  const Point by = random_triple(walker, -0.5f), share = xyz(k.mul_x, k.mul_y, k.mul_z);
  if (k.type == 1) return nudged_around(xyz(x, y, z), r, by, share, reach);
  if (k.type == 2) {
    return xyz(boxed(x, by.x, share.x, reach, k.boxpow, w), boxed(y, by.y, share.y, reach, k.boxpow, w),
               boxed(z, by.z, share.z, reach, k.boxpow, w));
  }
  return nudged(xyz(x, y, z), by, share, reach);
}

/// As falloff, with a soft type and scattered colour.
/// @param scatter 1 0..10: The strength.
/// @param mindist 0.5 0..4: The distance at which it starts.
/// @param mul_x 1 0..1: Its share in x.
/// @param mul_y 1 0..1: Its share in y.
/// @param mul_z 0 0..1: Its share in z.
/// @param mul_c 0 0..1: Its share in the colour.
/// @param x0 0 -2..2: The x of the centre.
/// @param y0 0 -2..2: The y of the centre.
/// @param z0 0 -2..2: The z of the centre.
/// @param invert 0 0..1 whole: 1 scatters the middle instead.
/// @param type 0 0..2 whole: 0 scatters along the axes, 1 around the origin, and 2 softly.
VARIATION(falloff2) {
  const float reach = falloff_reach(norm3(x - k.x0, y - k.y0, z - k.z0), k.invert, k.mindist, k.scatter);
  // Apophysis and JWildfire scatter to one side only.
  const float offset = IN_FRACTORIUM ? -0.5f : 0;
  const Point by = random_triple(walker, offset), share = xyz(k.mul_x, k.mul_y, k.mul_z);
  if (k.mul_c != 0) walker->color = fraction(fabs(walker->color + k.mul_c * (RANDOM + offset) * reach));
  if (k.type == 1) return nudged_around(xyz(x, y, z), norm3(x, y, z), by, share, reach);
  if (k.type == 2) return nudged_softly(xyz(x, y, z), by, share, reach);
  return nudged(xyz(x, y, z), by, share, reach);
}

INLINE float log_mapped(float v) { return v == 0 ? 0 : side_of(v) * (M_E_F + 1 + log(fabs(v))) / 4; }

INLINE float log_scaled(float v) { return side_of(v) * (1 + log(fabs(v) + 1)) / M_E_F; }

/// As falloff2, around a circle or a square.
/// @param blur_type|blur_type|type 0 0..2 whole: 0 is soft, 1 around the origin, and 2 logarithmic.
/// @param blur_shape|blur_shape|shape 0 0..1 whole: 0 starts at a circle, and 1 at a square.
/// @param blur_strength|blur_strength|scatter 1 0..10: The strength.
/// @param min_distance|min_distance|mindist 0.5 0..4: The distance at which it starts.
/// @param invert_distance|invert_distance|invert 0 0..1 whole: 1 scatters the middle instead.
/// @param mul_x 1 0..1: Its share in x.
/// @param mul_y 1 0..1: Its share in y.
/// @param mul_z 0 0..1: Its share in z.
/// @param mul_c 0 0..1: Its share in the colour.
/// @param center_x|center_x|x0 0 -2..2: The x of the centre.
/// @param center_y|center_y|y0 0 -2..2: The y of the centre.
/// @param center_z|center_z|z0 0 -2..2: The z of the centre.
/// @param alpha 0 0..1: How logarithmic type 2 is.
VARIATION(falloff3) {
  const Point d = xyz(fabs(x - k.center_x), fabs(y - k.center_y), fabs(z - k.center_z));
  const float distance = k.blur_shape == 0 ? norm3(d.x, d.y, d.z) : fmax(d.x, fmax(d.y, d.z));
  float reach = falloff_reach(distance, k.invert_distance, k.min_distance, k.blur_strength);
  Point by = random_triple(walker, -0.5f), share = xyz(k.mul_x, k.mul_y, k.mul_z);
  float tint = k.mul_c * (RANDOM - 0.5f);
  if (k.blur_type >= 2) {
    reach = blend(reach, log_mapped(reach), k.alpha);
    by = xyz(log_scaled(by.x), log_scaled(by.y), log_scaled(by.z));
    share = xyz(log_mapped(share.x), log_mapped(share.y), log_mapped(share.z));
    tint = log_mapped(k.mul_c) * log_scaled(RANDOM - 0.5f);
  }
  if (k.mul_c != 0) walker->color = fraction(fabs(walker->color + tint * reach));
  if (k.blur_type == 0) return nudged_softly(xyz(x, y, z), by, share, reach);
  if (k.blur_type == 1) return nudged_around(xyz(x, y, z), norm3(x, y, z), by, share, reach);
  return nudged(xyz(x, y, z), by, share, reach);
}

// Moves the point by a share of a lens's spot that grows outside the sharp circle.
INLINE Point defocused(float x, float y, Point spot, float beyond, float blur, float exponent) {
  return plus(xy(x, y), times(beyond > 0 ? blur / 10 * pow(beyond, exponent) : 0, spot));
}

INLINE Point normal_spot(Walker* walker) { return scattered(walker, sqrt(-2 * log(1 - RANDOM))); }

INLINE Point polygon_outline(Walker* walker, float sides) {
  const float angle = TAU * RANDOM, span = TAU / nonzero(sides);
  return polar(1 / nonzero(cos(angle - span * rint(angle / span))), angle);
}

/// Blurs each point outside a circle into a star, as a lens does.
/// @prefix db_
/// @param power 5 2..12 whole: The tips of the star.
/// @param range 0.401623 0..1: How far out its notches are.
/// @param blur 1 0..10: How fast the blur grows.
/// @param radius 1 0..4: The radius that stays sharp.
VARIATION(depth_blur) {
  return defocused(x, y, in_star(walker, k.power, k.range), RADIUS - k.radius, k.blur, 1);
}

/// As depth_blur, outside any ellipse.
/// @param power 5 2..12 whole: The tips of the star.
/// @param range 0.401623 0..1: How far out its notches are.
/// @param blur 1 0..10: How fast the blur grows.
/// @param radius 1 0..4: The radius that stays sharp.
/// @param x0 0 -2..2: The x of its centre.
/// @param y0 0 -2..2: The y of its centre.
/// @param mulx 1 0.1..4: Stretches it in x.
/// @param muly 1 0.1..4: Stretches it in y.
/// @param exp 1 0..4: The power by which the blur grows.
VARIATION(depth_blur2) {
  const float beyond = norm((x - k.x0) / nonzero(k.mulx), (y - k.y0) / nonzero(k.muly)) - k.radius;
  return defocused(x, y, in_star(walker, k.power, k.range), beyond, k.blur, k.exp);
}

/// Blurs each point outside a circle into a soft spot, as a lens does.
/// @param blur 1 0..10: How fast the blur grows.
/// @param radius 1 0..4: The radius that stays sharp.
VARIATION(depth_gaussian) { return defocused(x, y, normal_spot(walker), RADIUS - k.radius, k.blur, 1); }

/// As depth_gaussian, outside any ellipse.
/// @param blur 1 0..10: How fast the blur grows.
/// @param radius 1 0..4: The radius that stays sharp.
/// @param x0 0 -2..2: The x of its centre.
/// @param y0 0 -2..2: The y of its centre.
/// @param mulx 1 0.1..4: Stretches it in x.
/// @param muly 1 0.1..4: Stretches it in y.
/// @param exp 1 0..4: The power by which the blur grows.
VARIATION(depth_gaussian2) {
  const float beyond = norm((x - k.x0) * sq(k.mulx), (y - k.y0) * sq(k.muly)) - k.radius;
  return defocused(x, y, normal_spot(walker), beyond, k.blur, k.exp);
}

/// Blurs each point outside a circle into a polygon's outline, as a lens does.
/// @param power 5 3..12 whole: The sides of the polygon.
/// @param blur 1 0..10: How fast the blur grows.
/// @param radius 1 0..4: The radius that stays sharp.
VARIATION(depth_ngon) {
  return defocused(x, y, polygon_outline(walker, k.power), RADIUS - k.radius, k.blur, 1);
}

/// As depth_ngon, outside any ellipse.
/// @param power 5 3..12 whole: The sides of the polygon.
/// @param blur 1 0..10: How fast the blur grows.
/// @param radius 1 0..4: The radius that stays sharp.
/// @param x0 0 -2..2: The x of its centre.
/// @param y0 0 -2..2: The y of its centre.
/// @param mulx 1 0.1..4: Stretches it in x.
/// @param muly 1 0.1..4: Stretches it in y.
/// @param exp 1 0..4: The power by which the blur grows.
VARIATION(depth_ngon2) {
  const float beyond = norm((x - k.x0) / nonzero(k.mulx), (y - k.y0) / nonzero(k.muly)) - k.radius;
  return defocused(x, y, polygon_outline(walker, k.power), beyond, k.blur, k.exp);
}

/// Blurs each point outside a circle into a disc, as a lens does.
/// @param power 1 0..10: Over 1 brightens the rim of the disc.
/// @param blur 1 0..10: How fast the blur grows.
/// @param radius 1 0..4: The radius that stays sharp.
VARIATION(depth_sine) {
  return defocused(x, y, scattered(walker, sine_radius(walker, k.power)), RADIUS - k.radius, k.blur, 1);
}

/// As depth_sine, outside any ellipse.
/// @param power 1 0..10: Over 1 brightens the rim of the disc.
/// @param blur 1 0..10: How fast the blur grows.
/// @param radius 1 0..4: The radius that stays sharp.
/// @param x0 0 -2..2: The x of its centre.
/// @param y0 0 -2..2: The y of its centre.
/// @param mulx 1 0.1..4: Stretches it in x.
/// @param muly 1 0.1..4: Stretches it in y.
/// @param exp 1 0..4: The power by which the blur grows.
VARIATION(depth_sine2) {
  const float beyond = norm((x - k.x0) / nonzero(k.mulx), (y - k.y0) / nonzero(k.muly)) - k.radius;
  return defocused(x, y, scattered(walker, sine_radius(walker, k.power)), beyond, k.blur, k.exp);
}
