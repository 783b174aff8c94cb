// Variations that take a root of the point, on a branch chosen at random.

// One of the whole numbers from 0 up to the count.
#define RANDOM_BELOW(count) floor(fabs(count) * RANDOM)

/// One of the two square roots of the point.
/// @flam3
VARIATION(julia) { return times(RANDOM_SIGN, csqrt(xy(y, x))); }

/// One of the point's roots: as many copies around the centre as the power.
/// @flam3 @passes_z
/// @param power 1 -12..12 whole start=3: How many copies; a negative power turns them inside out.
/// @param dist 1 -4..4: How strongly the distance from the centre is stretched.
/// @derived share = 1 / k.power
/// @derived exponent = k.dist / k.power / 2
VARIATION(julian) { return polar(pow(RADIUS2, k.exponent), (ANGLE + TAU * RANDOM_BELOW(k.power)) * k.share); }

/// As julian, with every other copy mirrored like a kaleidoscope's.
/// @flam3 @passes_z
/// @param power 1 -12..12 whole start=4: How many copies; a negative power turns them inside out.
/// @param dist 1 -4..4: How strongly the distance from the centre is stretched.
/// @derived share = 1 / k.power
/// @derived exponent = k.dist / k.power / 2
VARIATION(juliascope) {
  const float branch = RANDOM_BELOW(k.power);
  const float angle = ANGLE;
  return polar(pow(RADIUS2, k.exponent), (TAU * branch + (is_odd(branch) ? -angle : angle)) * k.share);
}

/// Raises the point to the complex power (r + i) / power.
/// @flam3
/// @param r 1 -3..3: The real part of the exponent.
/// @param i 0 -2..2 start=0.3: The imaginary part, which makes spirals.
/// @param power 1 1..12 whole: How many copies.
/// @derived share = 1 / k.power
VARIATION(cpow) {
  const Point e = cmul(scaled(k.share, k.r, k.i), clog(xy(x, y)));
  return polar(exp(e.x), e.y + TAU * k.share * floor(k.power * RANDOM));
}

// Squeezes the circle into sectors with a gap after each.
INLINE float wedged(float angle, float count, float gap) {
  return angle * (1 - gap * count * (1 / TAU)) + gap * floor(count * angle * (1 / TAU) + 0.5f);
}

/// As julian, with wedges cut out.
/// @flam3
/// @param angle 0 0..3.14 start=0.5: The width of each gap, in radians.
/// @param count 1 1..12 whole start=3: How many gaps.
/// @param power 1 -12..12 whole start=3: How many copies.
/// @param dist 0 -4..4 start=1: How strongly the distance from the centre is stretched.
/// @derived share = 1 / k.power
/// @derived exponent = k.dist / k.power / 2
VARIATION(wedge_julia) {
  const float angle = (ANGLE + TAU * RANDOM_BELOW(k.power)) * k.share;
  return polar(pow(RADIUS2, k.exponent), wedged(angle, k.count, k.angle));
}

// Any whole number of steps of a turn / steps, as an angle. Unless steps is whole, they never repeat.
INLINE float any_turn(Walker* walker, float steps) {
  return TAU * fraction(RANDOM_BELOW(steps == rint(steps) ? steps : 720) / steps);
}

INLINE Point any_root(Walker* walker, Point p, float power, float dist) {
  return polar(pow(norm2(p), dist / power / 2), (atan2(p.y, p.x) + TAU * RANDOM_BELOW(power)) / power);
}

/// As julian, after an affine map of its own.
/// @param power 2 -12..12 whole: How many copies.
/// @param dist 1 -4..4: How strongly the distance from the centre is stretched.
/// @param a 1 -2..2: The share of x in x.
/// @param b 0 -2..2: The share of y in x.
/// @param c 0 -2..2: The share of x in y.
/// @param d 1 -2..2: The share of y in y.
/// @param e 0 -2..2: The shift in x.
/// @param f 0 -2..2: The shift in y.
VARIATION(julian2) {
  return any_root(walker, xy(k.a * x + k.b * y + k.e, k.c * x + k.d * y + k.f), k.power == 0 ? 2 : k.power,
                  k.dist);
}

/// Raises the point to the rational power divisor / power.
/// @param power 3 -12..12 whole: How many copies.
/// @param divisor 2 -12..12 whole: How often each winds around.
VARIATION(juliaq) {
  return polar(pow(RADIUS2, k.divisor / k.power / 2),
               ANGLE * k.divisor / k.power + any_turn(walker, k.power));
}

// A root in space: the distance goes to the exponent, and z is flattened first.
INLINE Point root_in_space(float x, float y, float flat, float exponent, float angle) {
  const float factor = pow(RADIUS2 + flat * flat, (exponent - 1) / 2);
  return with_z(polar(factor * RADIUS, angle), factor * flat);
}

/// As julian, in space.
/// @3d
/// @param power 2 -12..12 whole: How many copies.
VARIATION(julia3D) {
  return root_in_space(x, y, z / fabs(k.power), 1 / k.power, (ANGLE + TAU * RANDOM_BELOW(k.power)) / k.power);
}

/// As juliaq, in space.
/// @3d
/// @param power 3 -12..12 whole: How many copies.
/// @param divisor 2 -12..12 whole: How often each winds around.
/// @derived ratio = k.divisor / k.power
VARIATION(julia3Dq) {
  return root_in_space(x, y, z * fabs(k.ratio), k.ratio, ANGLE * k.ratio + any_turn(walker, k.power));
}

/// As julian, with z scaled as the plane is around it.
/// @3d
/// @param power 2 -12..12 whole: How many copies.
VARIATION(julia3Dz) {
  const Point root = any_root(walker, xy(x, y), k.power, 1);
  return with_z(root, z * norm(root.x, root.y) / nonzero(RADIUS * fabs(k.power)));
}

/// As julia3D, with the angle taken after an affine map of its own.
/// @3d
/// @param power 2 -12..12 whole: How many copies.
/// @param dist 1 -4..4: How strongly the distance from the centre is stretched.
/// @param a 1 -2..2: The share of x in x.
/// @param b 0 -2..2: The share of y in x.
/// @param c 0 -2..2: The share of x in y.
/// @param d 1 -2..2: The share of y in y.
/// @param e 0 -2..2: The shift in x.
/// @param f 0 -2..2: The shift in y.
VARIATION(julian3Dx) {
  const float angle = atan2(k.c * x + k.d * y + k.f, k.a * x + k.b * y + k.e) + TAU * RANDOM_BELOW(k.power);
  return root_in_space(x, y, (IN_JWILDFIRE ? x : z) / fabs(k.power), k.dist / k.power, angle / k.power);
}

/// Raises the point to the complex power 1 / re + im / 100 i.
/// @alias juliac in jwildfire
/// @param re 2 -12..12: How many copies.
/// @param im 1 -100..100: The twist.
/// @param dist 1 -4..4: How strongly the distance from the centre is stretched.
VARIATION(Juliac) {
  const Point l = clog(xy(x, y));
  const float winding = fmod(floor(720 * RANDOM), fabs(k.re));
  return cexp(cmul(xy(1 / k.re, k.im / 100), xy(k.dist * l.x, l.y + TAU * winding)));
}

/// As julian, with the angle taken from a stretched point.
/// @param power 2 -12..12 whole: How many copies.
/// @param dist 1 -4..4: The power of the point that is rooted.
/// @param x_distort -0.5 -2..2: Stretches x.
/// @param y_distort 0 -2..2: Stretches y.
/// @alias phoenixjulia
/// @prefix phoenix_ none
VARIATION(phoenix_julia) {
  const float angle = atan2(y * (k.y_distort + 1), x * (k.x_distort + 1)) * k.dist / k.power;
  return polar(pow(RADIUS2, k.dist / k.power / 2), angle + any_turn(walker, k.power));
}

/// A root of the point's right half.
/// @passes_z in fractorium
/// @unscaled
/// @param n 1 -12..12 whole start=3: How many copies.
/// @param a 1 -4..4: How strongly the distance from the centre is stretched.
/// @param b 1 -2..2 start=0: Shifts both coordinates.
/// @param separ 1 0..4: The power of x in the angle.
VARIATION(juliaNab) {
  const float angle = (atan2(y, pow(fabs(x), k.separ)) + TAU * RANDOM_BELOW(k.n)) / fabs(k.n);
  return plus(polar(w * pow(RADIUS2, k.a / fabs(k.n) / 2), angle), xy(k.b, k.b));
}

INLINE Point inverted_copy(Walker* walker, float x, float y, float copies, float dist) {
  return polar(pow(RADIUS2, -dist / 2), ANGLE + TAU * floor(copies * RANDOM) / nonzero(floor(copies)));
}

/// Turns the plane inside out, in several turned copies.
/// @alias sphericalN in jwildfire
/// @param power|Power|jwildfire=power 1 1..12 whole start=3: How many copies.
/// @param dist|Dist|jwildfire=dist 1 -4..4: How fast the distance falls.
VARIATION(SphericalN) { return inverted_copy(walker, x, y, k.power, k.dist); }

/// A Moebius map with the symmetry of a root.
/// @alias mobiusN in jwildfire
/// @prefix MobiusN in apophysis fractorium
/// @param re_a|Re_A|re_a 1 -2..2: The real part of a.
/// @param im_a|Im_A|im_a 0 -2..2: The imaginary part of a.
/// @param re_b|Re_B|re_b 0 -2..2 start=0.3: The real part of b.
/// @param im_b|Im_B|im_b 0 -2..2: The imaginary part of b.
/// @param re_c|Re_C|re_c 0 -2..2 start=0.5: The real part of c.
/// @param im_c|Im_C|im_c 0 -2..2: The imaginary part of c.
/// @param re_d|Re_D|re_d 1 -2..2: The real part of d.
/// @param im_d|Im_D|im_d 0 -2..2: The imaginary part of d.
/// @param power|_Power|Power|power 2 1..12 whole: How many copies.
/// @param dist|_Dist|Dist|dist 1 -4..4: How strongly the distance from the centre is stretched.
/// @derived order = fabs(k.power) < 1 ? 1 : k.power
VARIATION(MobiusN) {
  const Point raised = polar(pow(RADIUS2, 2 * k.dist / k.order), ANGLE * k.order);
  const Point m =
      moebius(raised, xy(k.re_a, k.im_a), xy(k.re_b, k.im_b), xy(k.re_c, k.im_c), xy(k.re_d, k.im_d));
  return polar(pow(norm2(m), k.order / k.dist / 8),
               (atan2(m.y, m.x) + TAU * floor(k.order * RANDOM)) / floor(k.order));
}

/// A rational power with a choice of how its copies are spaced.
/// @prefix pow_
/// @param numerator 3 -12..12: How often a copy winds around.
/// @param denominator 2 1..12: How many copies.
/// @param root 1 -2..2: Scales the turn between copies.
/// @param correctn 1 0.1..4: Weakens the stretch of the distance.
/// @param correctd 1 0.1..4: Strengthens it.
/// @derived ratio = k.numerator / nonzero(k.denominator)
VARIATION(pow_block) {
  const float angle = ANGLE + k.root * TAU * floor(RANDOM * k.denominator);
  return polar(pow(RADIUS2, k.ratio * k.correctd / nonzero(k.correctn) / 2), angle * k.ratio);
}

// Raises a point with this logarithm to a complex power, and turns it to one of several copies.
INLINE Point spiral_power(Walker* walker, Point logarithm, Point exponent, float copies) {
  const Point e = cmul(exponent, logarithm);
  return polar(exp(e.x), e.y + any_turn(walker, copies));
}

/// A complex power whose branches fade into each other.
/// @prefix cpow_
/// @param r 1 -3..3: The size of the exponent.
/// @param a 0 -2..2 start=0.2: Its angle, in quarter turns.
/// @param divisor 1 1..12 whole: How many copies.
/// @param spread|spread|range 1 1..8 whole: How many branches.
VARIATION(cpow2) {
  Point l = clog(xy(x, y));
  l.y += TAU * (RANDOM_BELOW(trunc(k.spread)) + (l.y < 0));
  l.y -= cos(l.y / k.spread / 2) < 2 * RANDOM - 1 ? TAU * k.spread : 0;
  return spiral_power(walker, l, polar(k.r / k.divisor, k.a * PI / 2), k.divisor);
}

/// A complex power that makes a logarithmic spiral, spread over its branches.
/// @param r 1 -3..3: How many arms.
/// @param d 1 0.1..4 start=2: The scale from one turn to the next.
/// @param divisor 1 1..12 whole: How many copies.
/// @param spread 1 0..4: How far along the spiral points go.
/// @derived lean = atan2(side_of(k.d) * log(fabs(k.d)) * k.r, TAU)
/// @derived re = k.r / k.divisor * sq(cos(k.lean))
/// @derived im = k.r / k.divisor * cos(k.lean) * sin(k.lean)
/// @derived reach = fabs(k.im) < 1e-6f ? 0 : -0.095f * k.spread / k.im
VARIATION(cpow3) {
  Point l = clog(xy(x, y));
  l.y += l.y < 0 ? TAU : 0;
  l.y -= cos(l.y / 2) < 2 * RANDOM - 1 ? TAU : 0;
  l.y += TAU * far_hop(walker, k.reach);
  return spiral_power(walker, l, xy(k.re, k.im), k.divisor);
}

/// A root taken in logarithmic polar coordinates, or a plain one where the parity is odd.
/// @unscaled
/// @param parity 0 0..3 whole: Odd gives the plain root, scaled by this number.
/// @param n 1 -12..12 whole start=2: How many copies.
VARIATION(npolar) {
  const bool plain = is_odd(k.parity);
  const Point from = either(plain, xy(x, y), times(w / PI, swapped(clog(xy(y, x)))));
  const Point root = times(w, any_root(walker, from, k.n == 0 ? 1 : k.n, 1));
  return either(plain, times(k.parity, root), times(w / PI, clog(swapped(root))));
}

/// A root, rippled as waves2 ripples.
/// @param freqx 2 -10..10: The frequency of the ripple in x.
/// @param freqy 2 -10..10: The frequency of the ripple in y.
/// @param scalex 1 -2..2: Its height in x.
/// @param scaley 1 -2..2: Its height in y.
/// @param incx 0 -2..2: How the height in x grows with x.
/// @param incy 0 -2..2: How the height in y grows with y.
/// @param power 1 -12..12 whole: How many copies.
VARIATION(wavesn) {
  const Point p = times(w, any_root(walker, xy(x, y), k.power == 0 ? 2 : k.power, 1));
  return xy(p.x + 0.5f * (k.scalex + fabs(p.x) * k.incx) * sin(k.freqx * p.y),
            p.y + 0.5f * (k.scaley + fabs(p.y) * k.incy) * sin(k.freqy * p.x));
}

// The square root or its inverse in the unit circle, on the left or the right.
INLINE Point glynn_root(Walker* walker, float x, float y, bool right) {
  const Point root = csqrt(xy(x, y));
  const Point p = either(RANDOM < 0.5f, conjugate(root), times(1 / RADIUS, root));
  return xy(right ? p.x : -p.x, p.y);
}

/// Square roots that draw the trees of Glynn's fractal.
VARIATION(glynnia) { return glynn_root(walker, x, y, RADIUS2 > 1); }

/// As glynnia, parted by the x axis instead of the unit circle.
VARIATION(glynnia2) { return glynn_root(walker, x, y, y > 0); }
