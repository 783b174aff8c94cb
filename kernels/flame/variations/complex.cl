// Complex arithmetic on points, and the variations that are plain functions of a complex number.

INLINE Point conjugate(Point p) { return xy(p.x, -p.y); }

INLINE Point cmul(Point a, Point b) { return xy(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

INLINE Point cdiv(Point a, Point b) { return times(1 / norm2(b), cmul(a, conjugate(b))); }

INLINE Point clog(Point p) { return xy(0.5f * log(norm2(p)), atan2(p.y, p.x)); }

INLINE Point cexp(Point p) { return polar(exp(p.x), p.y); }

// The root with a positive real part.
INLINE Point csqrt(Point p) {
  const float large = sqrt(0.5f * (norm(p.x, p.y) + fabs(p.x)));
  const float small = 0.5f * fabs(p.y) / fmax(large, 1e-30f);
  return either(p.x >= 0, xy(large, copysign(small, p.y)), xy(small, copysign(large, p.y)));
}

INLINE Point csin(float x, float y) { return xy(sin(x) * cosh(y), cos(x) * sinh(y)); }

INLINE Point ccos(float x, float y) { return xy(cos(x) * cosh(y), -sin(x) * sinh(y)); }

// Beyond this the quotients below no longer change, and their terms would overflow.
INLINE float saturated(float y) { return clamp(y, -20.0f, 20.0f); }

INLINE Point ctan(float x, float y) {
  const float h = sinh(saturated(y));
  return scaled(1 / (sq(cos(x)) + h * h), sin(x) * cos(x), h * cosh(saturated(y)));
}

INLINE Point ccot(float x, float y) {
  const float h = sinh(saturated(y));
  return scaled(1 / (sq(sin(x)) + h * h), sin(x) * cos(x), -h * cosh(saturated(y)));
}

INLINE Point csec(float x, float y) { return cdiv(xy(1, 0), ccos(x, saturated(y))); }

INLINE Point ccsc(float x, float y) { return cdiv(xy(1, 0), csin(x, saturated(y))); }

INLINE Point moebius(Point p, Point a, Point b, Point c, Point d) {
  return cdiv(plus(cmul(a, p), b), plus(cmul(c, p), d));
}

/// The complex exponential: lines become spirals and circles.
/// @flam3
VARIATION(exp) { return cexp(xy(x, y)); }

/// The complex logarithm: unrolls the plane into a band.
/// @flam3 @passes_z
/// @alias log_
VARIATION(log) { return clog(xy(x, y)); }

/// The complex sine.
/// @flam3
VARIATION(sin) { return csin(x, y); }

/// The complex cosine.
/// @flam3
VARIATION(cos) { return ccos(x, y); }

/// The complex tangent.
/// @flam3
VARIATION(tan) { return ctan(x, y); }

/// The complex secant.
/// @flam3
VARIATION(sec) { return csec(x, y); }

/// The complex cosecant.
/// @flam3
VARIATION(csc) { return ccsc(x, y); }

/// The complex cotangent.
/// @flam3
VARIATION(cot) { return ccot(x, y); }

/// The complex hyperbolic sine.
/// @flam3
VARIATION(sinh) { return swapped(csin(y, x)); }

/// The complex hyperbolic cosine.
/// @flam3
VARIATION(cosh) { return conjugate(ccos(y, x)); }

/// The complex hyperbolic tangent.
/// @flam3
VARIATION(tanh) { return swapped(ctan(y, x)); }

/// The complex hyperbolic secant.
/// @flam3
VARIATION(sech) { return conjugate(csec(y, x)); }

/// The complex hyperbolic cosecant.
/// @flam3
VARIATION(csch) { return times(-1, swapped(ccsc(y, x))); }

/// The complex hyperbolic cotangent, mirrored.
/// @flam3
VARIATION(coth) { return swapped(conjugate(ccot(y, x))); }

/// Gathers the plane around two points, like the field of two charges.
/// @flam3 @passes_z
VARIATION(foci) { return swapped(conjugate(ccot(y / 2, x / 2))); }

/// Wraps horizontal lines into rays and vertical ones into circles.
/// @flam3
VARIATION(exponential) { return polar(exp(x - 1), PI * y); }

/// The complex cosine, with a period of 2.
/// @flam3
VARIATION(cosine) { return ccos(PI * x, y); }

/// Divides the point by a quadratic in itself, which curls the plane around two poles.
/// @flam3 @passes_z
/// @param c1 1 -2..2: The linear term.
/// @param c2 0 -2..2: The quadratic term.
VARIATION(curl) {
  return cdiv(xy(x, y), xy(1 + k.c1 * x + k.c2 * (x * x - y * y), k.c1 * y + 2 * k.c2 * x * y));
}

/// The Moebius map (az + b) / (cz + d), which takes circles to circles.
/// @flam3 @passes_z
/// @alias Mobius in fractorium
/// @alias Mobius
/// @prefix none
/// @param re_a|re_a|Re_A 0 -2..2 start=1: The real part of a.
/// @param im_a|im_a|Im_A 0 -2..2: The imaginary part of a.
/// @param re_b|re_b|Re_B 0 -2..2: The real part of b.
/// @param im_b|im_b|Im_B 0 -2..2: The imaginary part of b.
/// @param re_c|re_c|Re_C 0 -2..2 start=0.5: The real part of c.
/// @param im_c|im_c|Im_C 0 -2..2: The imaginary part of c.
/// @param re_d|re_d|Re_D 0 -2..2 start=1: The real part of d.
/// @param im_d|im_d|Im_D 0 -2..2: The imaginary part of d.
VARIATION(mobius) {
  return moebius(xy(x, y), xy(k.re_a, k.im_a), xy(k.re_b, k.im_b), xy(k.re_c, k.im_c), xy(k.re_d, k.im_d));
}

/// A complex power that turns circles into spirals, as in Escher's Print Gallery.
/// @flam3 @passes_z
/// @param beta 0 -3.14..3.14 start=0.6: The twist, in radians.
/// @derived re = 0.5f * (1 + cos(k.beta))
/// @derived im = 0.5f * sin(k.beta)
VARIATION(escher) { return cexp(cmul(xy(k.re, k.im), clog(xy(x, y)))); }

/// Bipolar coordinates: circles around two poles become the lines of a band.
/// @flam3 @passes_z
/// @param shift 0 -2..2: Rolls the band across itself.
VARIATION(bipolar) {
  const float across = atan2(2 * y, RADIUS2 - 1) / PI - k.shift;
  return xy(log((sq(x + 1) + y * y) / (sq(x - 1) + y * y)) / TAU, wrapped(across + 1, 2) - 1);
}

// Of the ellipse through a point with foci at (-1, 0) and (1, 0): how far its half axis exceeds 1, and
// that axis times the sine of the point's eccentric angle. No step subtracts nearly equal numbers.
INLINE Point confocal(float x, float y) {
  const float near = fabs(fabs(x) - 1);
  const float far = fabs(x) + 1;
  const float excess = 0.5f * y * y * (1 / (norm(near, y) + near + 1e-30f) + 1 / (norm(far, y) + far));
  const float beyond_x = excess + fmax(1 - fabs(x), 0.0f);
  return xy(excess + fmax(fabs(x) - 1, 0.0f), sqrt(beyond_x * (beyond_x + 2 * fabs(x))));
}

/// Elliptic coordinates: ellipses and hyperbolas become the lines of a band.
/// @flam3 @passes_z
VARIATION(elliptic) {
  const Point e = confocal(x, y);
  const float along = log(1 + e.x + sqrt(e.x));
  return scaled(2 / PI, atan2(x, e.y), y > 0 ? along : -along);
}

/// Elliptic coordinates rolled into a disc.
/// @flam3
VARIATION(edisc) {
  const Point e = confocal(x, y);
  const float along = log(1 + e.x + sqrt(e.x));
  return times(1 / 11.57034632f, ccos(y > 0 ? -along : along, atan2(e.y, x)));
}

/// The lines of force between two poles that stand a weight from the centre.
/// @flam3
/// @param spread 0 -2..2: Enlarges the field.
VARIATION(flux) {
  const float ratio = (sq(x + w) + y * y) / (sq(x - w) + y * y);
  return polar((2 + k.spread) * sqrt(sqrt(ratio)), 0.5f * (atan2(y, x - w) - atan2(y, x + w)));
}
