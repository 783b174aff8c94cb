// Polynomial maps, strange attractors and other formulas that stand alone.

/// Raises each coordinate to a power.
/// @prefix lT_
/// @param powX 1 0..4 start=1.5: The power of x.
/// @param powY 1 0..4: The power of y.
VARIATION(linearT) { return xy(signed_power(x, k.powX), signed_power(y, k.powY)); }

/// A power, a linear term and a constant for each axis.
/// @passes_z @unscaled
/// @param powx 1 0..4 start=2: The power of x.
/// @param powy 1 0..4: The power of y.
/// @param lcx 0 -2..2: The linear term in x.
/// @param lcy 0 -2..2: The linear term in y.
/// @param scx 0 -2..2: The constant in x.
/// @param scy 0 -2..2: The constant in y.
VARIATION(polynomial) {
  return xy(signed_power(fabs(w) * x, k.powx) + k.lcx * x + k.scx,
            signed_power(fabs(w) * y, k.powy) + k.lcy * y + k.scy);
}

/// Any projective map of the plane.
/// @prefix pr_
/// @param A 0 -2..2 start=0.3: The share of x in the divisor.
/// @param B 0 -2..2: The share of y in the divisor.
/// @param C 1 -2..2: The constant in the divisor.
/// @param A1 1 -2..2: The share of x in x.
/// @param B1 0 -2..2: The share of y in x.
/// @param C1 0 -2..2: The constant in x.
/// @param A2 0 -2..2: The share of x in y.
/// @param B2 1 -2..2: The share of y in y.
/// @param C2 0 -2..2: The constant in y.
VARIATION(projective) {
  return scaled(1 / nonzero(k.A * x + k.B * y + k.C), k.A1 * x + k.B1 * y + k.C1, k.A2 * x + k.B2 * y + k.C2);
}

/// Shifts the plane.
/// @param x 0 -2..2 start=0.5: How far in x.
/// @param y 0 -2..2: How far in y, upwards.
/// @param angle 0 -180..180: Turns the shift, in degrees.
VARIATION(shift) { return plus(xy(x, y), conjugate(turned(k.x, k.y, k.angle * PI / 180))); }

/// Lengthens each coordinate by the point's coordinate along two other axes.
/// @passes_z
/// @param a 1 -2..2: The x of the first axis.
/// @param b 0 -2..2: Its y.
/// @param c 0 -2..2: The x of the second axis.
/// @param d 1 -2..2: Its y.
VARIATION(barycentroid) {
  const Point along = scaled(1 / nonzero(k.a * k.d - k.b * k.c), k.d * x - k.c * y, k.a * y - k.b * x);
  return xy(side_of(along.x) * norm(along.x, x), side_of(along.y) * norm(along.y, y));
}

/// Wraps x halfway around an upright cylinder.
VARIATION(cylinder2) { return xy(x * rsqrt(x * x + 1), y); }

INLINE float logistic(float v, float slope) {
  const bool gentle = fabs(slope) < 1;
  return (gentle ? 2 * side_of(slope) : 2) / (1 + exp(-5 * v * (gentle ? 1 / nonzero(slope) : slope))) - 1;
}

/// Squeezes the plane into a square with the logistic function.
/// @param shiftx 1 -4..4: The slope in x.
/// @param shifty 1 -4..4: The slope in y.
VARIATION(sigmoid) { return scaled(side_of(w), logistic(x, k.shiftx), logistic(y, k.shifty)); }

/// Henon's map.
/// @param a 0.5 0..2: The square term.
/// @param b 1 -2..2: The share of x in y.
/// @param c 1 -2..2 extra: The constant.
VARIATION(henon) { return xy(k.c - k.a * x * x + y, k.b * x); }

/// Lozi's map.
/// @param a 0.5 0..2: The fold.
/// @param b 1 -2..2: The share of x in y.
/// @param c 1 -2..2 extra: The constant.
VARIATION(lozi) { return xy(k.c - k.a * fabs(x) + y, k.b * x); }

/// The map of Clifford Pickover's attractor.
/// @param a -1.4 -3..3: The frequency in x.
/// @param b 1.6 -3..3: The frequency in y.
/// @param c 1 -3..3: The cosine's share in x.
/// @param d 0.7 -3..3: The cosine's share in y.
VARIATION(clifford_js) { return xy(sin(k.a * y) + k.c * cos(k.a * x), sin(k.b * x) + k.d * cos(k.b * y)); }

/// The map of Johnny Svensson's attractor.
/// @param a 1.4 -3..3: The frequency of x.
/// @param b 1.56 -3..3: The frequency of y.
/// @param c 1.4 -3..3: The share of x in y.
/// @param d -6.56 -8..8: The share of x in x.
VARIATION(svensson_js) { return xy(k.d * sin(k.a * x) - sin(k.b * y), k.c * cos(k.a * x) + cos(k.b * y)); }

/// A bubble added to Henon's map, like a flying carpet.
/// @param x 0 -2..2 start=1: The bubble's scale in x.
/// @param y 0 -2..2 start=0.75: Its scale in y.
/// @param twist 0 -2..2 start=0.5: The square term.
/// @param tilt 0 -2..2 start=-0.25: The share of x in y.
VARIATION(mcarpet) {
  return plus(scaled(1 / (RADIUS2 / 4 + 1), k.x * x, k.y * y), xy(1 - k.twist * x * x + y, k.tilt * x));
}

/// Enneper's minimal surface, seen from above.
/// @unscaled
VARIATION(ennepers) { return xy(w * (x - cube(x) / 3) + x * y * y, w * (y - cube(y) / 3) + y * x * x); }

/// Shears the plane along its diagonal in waves.
/// @unscaled
/// @alias swtin
/// @param distort 1 -4..4: The frequency.
VARIATION(stwin) {
  const float wave = (x * x - y * y) / nonzero(RADIUS2) * sin(TAU * k.distort * w * (x + y) / 20);
  return xy(w * x + wave, w * y + wave);
}

/// Squeezes the plane into a funnel.
/// @param effect 8 0..12 whole: Its size.
VARIATION(funnel) { return scaled(1 / nonzero(cos(y)) + k.effect * PI, tanh(x), tanh(y)); }

/// Tangents, turned by the distance.
/// @param a 1 0..4: The weight of x in the distance.
/// @param b 1 0..4: The weight of y in the distance.
VARIATION(squirrel) {
  const Point d = polar(1, sqrt(fmax(k.a * x * x + k.b * y * y, 0.0f)));
  return xy(d.x * tan(x), d.y * tan(y));
}

/// Folds the plane into a petal.
VARIATION(petal) { return scaled(cos(x) * cube(cos(y)), cube(cos(x)), cube(sin(x))); }

/// Folds the plane into a pair of crescents.
VARIATION(crescents) { return swapped(polar((cosh(y) + 1) * sq(sin(x)), x)); }

/// As crescents, drawn in with distance.
VARIATION(mask) { return swapped(polar((cosh(y) + 1) * sq(sin(x)) / nonzero(RADIUS2), x)); }

/// Splits the plane at each zero of the sine of x.
VARIATION(bisplit) { return scaled(0.1f / sin(x), cos(x) * cos(y), -y); }

/// Winds the plane into wings.
VARIATION(spiralwing) { return polar(sin(y * y) / nonzero(RADIUS2), x * x); }

/// Ripples y with the square of the distance.
VARIATION(rippled) { return xy(tanh(RADIUS2) * x, cos(RADIUS2) * y); }

/// As rippled, on the plane turned inside out.
VARIATION(tancos) { return scaled(2 / (RADIUS2 + TINY), tanh(RADIUS2) * x, cos(RADIUS2) * y); }

/// Sines that grow with distance.
/// @param w 1 -2..2: The weight of the distance.
VARIATION(sintrange) {
  const float rest = k.w * (1 - RADIUS2);
  return xy(sin(x) * (x * x + rest), sin(y) * (y * y + rest));
}

/// Throws points outwards by the cotangent of their distance.
/// @passes_z in fractorium
VARIATION(rays1) {
  *sum = with_z(xy(0, 0), sum->z);
  return scaled((1 / nonzero(tan(RADIUS)) + w * 4 / (PI * PI)) * RADIUS2, 1 / nonzero(x), 1 / nonzero(y));
}

/// Throws points outwards by a secant of their distance.
/// @passes_z in fractorium
VARIATION(rays2) {
  *sum = with_z(xy(0, 0), sum->z);
  return scaled(RADIUS2 / (10 * cos(RADIUS2 * tan(1 / nonzero(RADIUS2)))), 1 / nonzero(x), 1 / nonzero(y));
}

/// Throws points outwards by a cosine in x and a tangent in y.
/// @passes_z in fractorium
VARIATION(rays3) {
  const float r2 = RADIUS2, r4 = nonzero(r2 * r2);
  *sum = with_z(xy(0, 0), sum->z);
  return scaled(r2 / 10 * rsqrt(cos(sin(r4) * sin(1 / r4))), cos(r2) / nonzero(x), tan(r2) / nonzero(y));
}

/// Any quadratic map of the plane.
/// @unscaled
/// @prefix q_ode in apophysis fractorium
/// @prefix q_ode_q_ode
/// @param c1|01 1 -2..2: The constant in x.
/// @param c2|02 -1 -2..2: The share of x in x.
/// @param c3|03 0 -2..2: The share of x squared in x.
/// @param c4|04 0 -2..2: The share of xy in x.
/// @param c5|05 0 -2..2: The share of y in x.
/// @param c6|06 0 -2..2: The share of y squared in x.
/// @param c7|07 1 -2..2: The constant in y.
/// @param c8|08 0 -2..2: The share of x in y.
/// @param c9|09 0 -2..2: The share of x squared in y.
/// @param c10|10 0 -2..2: The share of xy in y.
/// @param c11|11 0 -2..2: The share of y in y.
/// @param c12|12 0 -2..2: The share of y squared in y.
VARIATION(q_ode) {
  return xy(k.c1 + (w * k.c2 + k.c3 * x + k.c4 * y) * x + (k.c5 + k.c6 * y) * y,
            k.c7 + (k.c8 + k.c9 * x + k.c10 * y) * x + (w * k.c11 + k.c12 * y) * y);
}
