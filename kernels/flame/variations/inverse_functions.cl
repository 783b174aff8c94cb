// Inverse hyperbolic, elliptic and other special functions.

INLINE Point creciprocal(float x, float y) { return scaled(1 / RADIUS2, x, -y); }

INLINE Point catanh(Point p) { return times(0.5f, clog(cdiv(xy(1 + p.x, p.y), xy(1 - p.x, -p.y)))); }

INLINE Point cacosh(Point p) { return clog(plus(p, cmul(csqrt(xy(p.x + 1, p.y)), csqrt(xy(p.x - 1, p.y))))); }

/// The inverse hyperbolic sine.
VARIATION(arcsinh) {
  const Point right = scaled(side_of(x), x, y);
  return times(side_of(x) * 2 / PI, clog(plus(right, csqrt(plus(cmul(right, right), xy(1, 0))))));
}

/// The inverse hyperbolic tangent.
VARIATION(arctanh) { return times(2 / PI, catanh(xy(x, y))); }

/// The inverse hyperbolic secant.
VARIATION(arcsech) { return times(1 / PI, cacosh(creciprocal(x, y))); }

/// The inverse hyperbolic secant, with its two halves joined end to end.
/// @unscaled
VARIATION(arcsech2) {
  const Point a = times(w * 2 / PI, cacosh(creciprocal(x, y)));
  return either(a.y < 0, xy(a.x, a.y + 1), xy(-a.x, a.y - 1));
}

/// The inverse hyperbolic cosine, on either branch.
VARIATION(acosh) { return times(RANDOM_SIGN * 2 / PI, cacosh(xy(x, y))); }

/// The inverse hyperbolic secant, on either branch, with x and y swapped.
VARIATION(acosech) { return times(RANDOM_SIGN * 2 / PI, swapped(cacosh(creciprocal(x, y)))); }

/// The inverse hyperbolic cotangent, with x and y swapped.
VARIATION(acoth) { return times(2 / PI, swapped(catanh(creciprocal(x, y)))); }

// Abramowitz and Stegun 7.1.26.
INLINE float error_function(float v) {
  const float t = 1 / (1 + 0.3275911f * fabs(v));
  const float tail =
      (((1.061405429f * t - 1.453152027f) * t + 1.421413741f) * t - 0.284496736f) * t + 0.254829592f;
  return side_of(v) * (1 - tail * t * exp(-v * v));
}

/// Squeezes the plane into a square with the error function.
VARIATION(erf) { return xy(error_function(x), error_function(y)); }

/// The error function near the centre, and an inversion beyond 2.
VARIATION(xerf) {
  const float r2 = RADIUS2 + z * z;
  return xyz(fabs(x) < 2 ? error_function(x) : x / r2, fabs(y) < 2 ? error_function(y) : y / r2,
             fabs(z) < 2 ? error_function(z) : z / r2);
}

/// Lays the logarithm of the gamma function of the distance along x, and the angle along y.
VARIATION(gamma) {
  // Stirling's series, three steps up where it is exact enough.
  const float r = RADIUS, up = r + 3;
  const float series = (up - 0.5f) * log(up) - up + 0.918938533f + (1 - 1 / (30 * up * up)) / (12 * up);
  return xy(series - log(r * (r + 1) * (r + 2)), ANGLE);
}

// Jacobi's sn, cn and dn for the parameter 1 - complement, by Gauss's descending transformation.
INLINE Point jacobi(float u, float complement) {
  const bool over_one = complement < 0;
  const float stretch = over_one ? sqrt(1 - complement) : 1;
  float moduli[5];
  float root = sqrt(fmax(over_one ? complement / (complement - 1) : complement, 1e-12f));
  u *= stretch;
#pragma unroll
  for (int i = 0; i < 5; ++i) {
    moduli[i] = (1 - root) / (1 + root);
    root = 2 * sqrt(root) / (1 + root);
    u /= 1 + moduli[i];
  }
  Point j = xyz(sin(u), cos(u), 1);
#pragma unroll
  for (int i = 4; i >= 0; --i) {
    const float bend = moduli[i] * j.x * j.x;
    j = scaled3(1 / (1 + bend), (1 + moduli[i]) * j.x, j.y * j.z, 1 - bend);
  }
  return xyz(j.x / stretch, over_one ? j.z : j.y, over_one ? j.y : j.z);
}

/// Jacobi's elliptic sine, which repeats in two directions.
/// @param k 0.5 -1..1: The shape of a period.
VARIATION(jac_sn) {
  const Point a = jacobi(x, k.k), b = jacobi(y, 1 - k.k);
  return scaled(1 / (k.k * sq(a.x * b.x) + b.y * b.y), a.x * b.z, a.y * a.z * b.y * b.x);
}

/// Jacobi's elliptic cosine, which repeats in two directions.
/// @param k 0.5 -1..1: The shape of a period.
VARIATION(jac_cn) {
  const Point a = jacobi(x, k.k), b = jacobi(y, 1 - k.k);
  return scaled(1 / (k.k * sq(a.x * b.x) + b.y * b.y), a.y * b.y, -a.z * a.x * b.z * b.x);
}

/// Jacobi's delta amplitude, which repeats in two directions.
/// @param k 0.5 -1..1: The shape of a period.
VARIATION(jac_dn) {
  const Point a = jacobi(x, k.k), b = jacobi(y, 1 - k.k);
  return scaled(1 / (k.k * sq(a.x * b.x) + b.y * b.y), a.z * b.y * b.z, -k.k * a.y * a.x * b.x);
}

// Bessel's integral by the midpoint rule, and its asymptote beyond 8.
INLINE float bessel_j1(float v) {
  float near = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const float s = sin((i + 0.5f) * PI / 8);
    near += s * sin(v * s) / 4;
  }
  const float size = fabs(v);
  return size < 8 ? near : side_of(v) * sqrt(2 / (PI * size)) * cos(size - 0.75f * PI + 0.375f / size);
}

// A power just above zero stands for Jacobi's sine, and one just below for Bessel's function.
INLINE float shaped_wave(float v, float frequency, float power, float complement) {
  if (fabs(power) >= 1e-4f) return sin(signed_power(v, power) * frequency);
  return power >= 0 ? jacobi(v * frequency, complement).x : bessel_j1(v * frequency);
}

/// As waves2, with ripples whose length and height change with distance.
/// @param freqx 2 -10..10: The frequency of the ripple in x.
/// @param freqy 2 -10..10: The frequency of the ripple in y.
/// @param pwx 1 -4..4: The power of y that x follows; 0 gives Jacobi's sine.
/// @param pwy 1 -4..4: The power of x that y follows; 0 gives Jacobi's sine.
/// @param scalex 1 -2..2: The height in x at the centre.
/// @param scaleinfx 1 -2..2: The height in x far away.
/// @param scaley 1 -2..2: The height in y at the centre.
/// @param scaleinfy 1 -2..2: The height in y far away.
/// @param unity 1 0..4: The square of the distance at which the height is halfway.
/// @param jacok 0.25 -1..1: The shape of Jacobi's sine.
VARIATION(waves2b) {
  const float tall_x = blend(k.scaleinfx, k.scalex, k.unity / nonzero(k.unity + x * x));
  const float tall_y = blend(k.scaleinfy, k.scaley, k.unity / nonzero(k.unity + y * y));
  return xy(x + tall_x * shaped_wave(y, k.freqx, k.pwx, k.jacok),
            y + tall_y * shaped_wave(x, k.freqy, k.pwy, k.jacok));
}
