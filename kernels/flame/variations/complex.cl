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
  const Point below = plus(cmul(c, p), d);
  return times(1 / nonzero(norm2(below)), cmul(plus(cmul(a, p), b), conjugate(below)));
}

/// The complex exponential: lines become spirals and circles.
/// @flam3
VARIATION(exp) { return cexp(xy(x, y)); }

/// The complex logarithm: unrolls the plane into a band.
/// @flam3 @passes_z
/// @alias log_
/// @param base 2.718281828459045 1.1..10 extra: The base of the logarithm in x.
/// @derived squeeze = 1 / log(k.base)
VARIATION(log) {
  const Point l = clog(xy(x, y));
  return xy(l.x * k.squeeze, l.y);
}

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

/// Wraps horizontal lines into rays and vertical ones into circles.
/// @flam3
VARIATION(exponential) { return polar(exp(x - 1), PI * y); }

/// The complex cosine, with a period of 2.
/// @flam3
VARIATION(cosine) { return ccos(PI * x, y); }

INLINE Point curled(float x, float y, float c1, float c2) {
  return cdiv(xy(x, y), xy(1 + c1 * x + c2 * (x * x - y * y), c1 * y + 2 * c2 * x * y));
}

/// Divides the point by a quadratic in itself, which curls the plane around two poles.
/// @passes_z in flam3 apophysis
/// @flam3
/// @param c1 1 -2..2: The linear term.
/// @param c2 0 -2..2: The quadratic term.
VARIATION(curl) { return curled(x, y, k.c1, k.c2); }

/// The Moebius map (az + b) / (cz + d), which takes circles to circles.
/// @flam3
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

/// As mobius, under the names that Apophysis has for it.
/// @passes_z
/// @alias mobius in apophysis
/// @prefix none in apophysis
/// @param Re_A|Re_A|re_a 1 -2..2: The real part of a.
/// @param Im_A|Im_A|im_a 0 -2..2: The imaginary part of a.
/// @param Re_B|Re_B|re_b 0 -2..2: The real part of b.
/// @param Im_B|Im_B|im_b 0 -2..2: The imaginary part of b.
/// @param Re_C|Re_C|re_c 0 -2..2 start=0.5: The real part of c.
/// @param Im_C|Im_C|im_c 0 -2..2: The imaginary part of c.
/// @param Re_D|Re_D|re_d 1 -2..2: The real part of d.
/// @param Im_D|Im_D|im_d 0 -2..2: The imaginary part of d.
VARIATION(Mobius) {
  return moebius(xy(x, y), xy(k.Re_A, k.Im_A), xy(k.Re_B, k.Im_B), xy(k.Re_C, k.Im_C), xy(k.Re_D, k.Im_D));
}

/// As curl, with the weight as the strength of the curl instead of a scale.
/// @unscaled
/// @alias post_curl in apophysis jwildfire
/// @param c1 0 -2..2 start=0.5: The linear term.
/// @param c2 0 -2..2: The quadratic term.
VARIATION(curl_by_weight) { return curled(x, y, w * k.c1, w * k.c2); }

// The point to a real power, times a number, plus 1.
INLINE Point one_plus_power(float x, float y, float factor, float power) {
  return plus(xy(1, 0), polar(factor * pow(RADIUS2, power / 2), power * ANGLE));
}

/// A curl with any number of poles.
/// @param c 0 -2..2 start=0.5: The strength.
/// @param power 2 1..12 whole start=4: How many poles.
/// @derived pull = k.power == 1 ? k.c : k.c / (k.power - 1)
VARIATION(murl) { return cdiv(scaled(k.pull + 1, x, y), one_plus_power(x, y, k.pull, k.power)); }

/// As murl, with poles that cut the plane into rays.
/// @param c 0 -1..1 start=0.5: The strength.
/// @param power 1 1..12 whole start=4: How many poles.
/// @derived size = k.c == -1 ? 0 : pow(k.c + 1, 2 / k.power)
VARIATION(murl2) {
  return cmul(scaled(k.size, x, y), cexp(times(-2 / k.power, clog(one_plus_power(x, y, k.c, k.power)))));
}

INLINE Point cubic_at(Point p, float c3, float c2, float c1, float c0) {
  return plus(cmul(plus(cmul(xy(c3 * p.x + c2, c3 * p.y), p), xy(c1, 0)), p), xy(c0, 0));
}

/// The quotient of two cubics.
/// @param t3 1 -2..2: The cubic term on top.
/// @param t2 0 -2..2: The square term on top.
/// @param t1 0 -2..2: The linear term on top.
/// @param tc 1 -2..2: The constant on top.
/// @param b3 0 -2..2: The cubic term below.
/// @param b2 1 -2..2: The square term below.
/// @param b1 0 -2..2: The linear term below.
/// @param bc 1 -2..2: The constant below.
VARIATION(rational3) {
  return cdiv(cubic_at(xy(x, y), k.t3, k.t2, k.t1, k.tc), cubic_at(xy(x, y), k.b3, k.b2, k.b1, k.bc));
}

/// Half the square of the point.
VARIATION(lens) { return xy(0.5f * (x - y) * (x + y), x * y); }

/// The complex exponential, with a period of 2.
VARIATION(exp2) { return cexp(scaled(PI, x, y)); }

/// Raises a complex number to the power of the point.
/// @param real -1 -2..2: The real part of that number.
/// @param imaginary 1 -2..2: Its imaginary part.
VARIATION(expo) { return cexp(cmul(xy(x, y), clog(xy(k.real, k.imaginary)))); }

// Binet's formula for the Fibonacci numbers, with its two terms' growth scaled.
INLINE Point binet(float x, float y, float growth) {
  const Point rising = scaled(0.481211825f, x, y);
  const Point falling = cmul(xy(x, y), xy(-0.481211825f, -PI));
  return times(0.447213595f,
               minus(polar(exp(growth * rising.x), rising.y), polar(exp(growth * falling.x), falling.y)));
}

/// The Fibonacci numbers, continued to the complex plane.
VARIATION(fibonacci) { return binet(x, y, 1); }

/// As fibonacci, with scales.
/// @param sc 1 -2..2: The overall scale.
/// @param sc2 1 -2..2: How fast it grows.
VARIATION(fibonacci2) { return times(k.sc, binet(x, y, k.sc2)); }

/// The complex logarithm on several of its branches.
/// @passes_z
/// @param base 1 0.1..10: Squeezes the band.
/// @param fix_period 1 0..4: The distance between branches, in half turns.
/// @derived squeeze = k.base > 1e-7f ? 1 / (1 + log(k.base)) : 1
VARIATION(log_db) {
  float branch = 0;
#pragma unroll
  for (int i = 0; i < 7; ++i) {
    const float hop = floor(10 * RANDOM) - 5;
    branch += fabs(hop) < 3 ? hop : 0;
  }
  const Point l = clog(xy(x, y));
  return xy(l.x * k.squeeze, l.y + branch * PI * (k.fix_period > 1e-7f ? k.fix_period : 1));
}

/// As curl, on powers of the coordinates and with a gap along each axis.
/// @3d
/// @param pow 1 0.1..4: The power.
/// @param c1 0 -2..2 start=0.5: The linear term.
/// @param c2 0 -2..2: The quadratic term.
/// @param sx 0 0..2: The gap in x.
/// @param sy 0 0..2: The gap in y.
/// @param dc 0 -2..2: Shifts the colour where the plane shrinks.
VARIATION(curl_sp) {
  const Point p = xyz(signed_power(x, k.pow), signed_power(y, k.pow), signed_power(z, k.pow));
  const Point bend = xy(k.c1 * p.x + k.c2 * (p.x * p.x - p.y * p.y), p.y * (k.c1 + 2 * k.c2 * p.x));
  const Point below = xy(1 - side_of(-bend.x) * norm(bend.x, k.sx), -side_of(-bend.y) * norm(bend.y, k.sy));
  const float shrink = nonzero(pow(norm2(below), 1 / k.pow));
  if (k.dc != 0) walker->color = clamp(walker->color + k.dc * shrink / 10, 0.0f, 1.0f);
  return with_z(times(1 / shrink, cmul(p, conjugate(below))), p.z / shrink);
}
