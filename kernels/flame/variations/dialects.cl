// Formulas that other programs give to names that flam3 or Apophysis had first.

/// Chaotica's sine, whose period is a whole number.
/// @alias sin in fractorium chaotica
VARIATION(sin_chaotica) { return csin(x * PI / 2, y * PI / 2); }

/// Chaotica's cosine, whose period is a whole number.
/// @alias cos in fractorium chaotica
VARIATION(cos_chaotica) { return ccos(x * PI / 2, y * PI / 2); }

/// Chaotica's tangent, whose period is a whole number.
/// @alias tan in fractorium chaotica
VARIATION(tan_chaotica) { return ctan(x * PI / 4, y * PI / 4); }

/// Chaotica's secant, whose period is a whole number.
/// @alias sec in fractorium chaotica
VARIATION(sec_chaotica) { return csec(x * PI, y * PI); }

/// Chaotica's cosecant, whose period is a whole number.
/// @alias csc in fractorium chaotica
VARIATION(csc_chaotica) { return conjugate(ccsc(x * PI / 2, y * PI / 2)); }

/// Chaotica's cotangent, whose period is a whole number.
/// @alias cot in fractorium chaotica
VARIATION(cot_chaotica) { return conjugate(ccot(x * PI / 4, y * PI / 4)); }

/// Chaotica's hyperbolic sine, whose period is a whole number.
/// @alias sinh in fractorium chaotica
VARIATION(sinh_chaotica) { return swapped(csin(y * PI / 4, x * PI / 4)); }

/// Chaotica's hyperbolic cosine, whose period is a whole number.
/// @alias cosh in fractorium chaotica
VARIATION(cosh_chaotica) { return conjugate(ccos(y * PI / 2, x * PI / 2)); }

/// Chaotica's hyperbolic tangent, whose period is a whole number.
/// @alias tanh in fractorium chaotica
VARIATION(tanh_chaotica) { return swapped(ctan(y * PI / 4, x * PI / 4)); }

/// Chaotica's hyperbolic secant, whose period is a whole number.
/// @alias sech in fractorium chaotica
VARIATION(sech_chaotica) { return csec(y * PI / 4, x * PI / 4); }

/// Chaotica's hyperbolic cosecant, whose period is a whole number.
/// @alias csch in fractorium chaotica
VARIATION(csch_chaotica) { return conjugate(times(-1, swapped(ccsc(y * PI / 4, x * PI / 4)))); }

/// Chaotica's hyperbolic cotangent, whose period is a whole number.
/// @alias coth in fractorium chaotica
VARIATION(coth_chaotica) { return from_bipolar(x * PI / 2, y * PI / 2); }

/// Chaotica's cross, which turns two of its quadrants over.
/// @passes_z
/// @alias cross in chaotica
VARIATION(cross_chaotica) { return scaled(1 / nonzero((x - y) * (x + y)), x, y); }

/// Chaotica's edisc, a mirror image of flam3's.
/// @alias edisc in chaotica
VARIATION(edisc_chaotica) { return conjugate(elliptic_disc(x, y)); }

/// Chaotica's escher, which swaps x and y first.
/// @passes_z
/// @alias escher in chaotica
/// @param beta 0 -3.14..3.14 start=0.6: The twist, in radians.
VARIATION(escher_chaotica) { return cexp(cmul(plus(xy(0.5f, 0), polar(0.5f, k.beta)), clog(xy(y, x)))); }

/// Chaotica's fan2, which swaps x and y.
/// @passes_z
/// @alias fan2 in chaotica
/// @param x 0 -1..1 start=0.5: The square root of a blade's width, in half turns.
/// @param y 0 -3.14..3.14: Turns the blades.
VARIATION(fan2_chaotica) { return polar(RADIUS, fanned(BEARING, PI * (sq(k.x) + TINY), k.y)); }

/// Chaotica's curve, whose widths are not squared.
/// @alias curve in chaotica
/// @param xamp 0 -2..2 start=0.5: The height of the bump in x.
/// @param yamp 0 -2..2 start=0.5: The height of the bump in y.
/// @param xlength 1 0..3: The square of its width in x.
/// @param ylength 1 0..3: The square of its width in y.
VARIATION(curve_chaotica) {
  return xy(x + k.xamp * exp(-y * y / nonzero(k.xlength)), y + k.yamp * exp(-x * x / nonzero(k.ylength)));
}

/// Chaotica's juliascope, which mirrors the other copies where the power is odd and negative.
/// @passes_z
/// @alias juliascope in chaotica
/// @param power 1 -12..12 whole start=4: How many copies.
/// @param dist 1 -4..4: How strongly the distance from the centre is stretched.
VARIATION(juliascope_chaotica) {
  const float branch = floor(k.power * RANDOM);
  return polar(pow(RADIUS2, k.dist / k.power / 2),
               (TAU * branch + (is_odd(branch) ? -1 : 1) * ANGLE) / k.power);
}

/// Chaotica's SphericalN, which swaps x and y.
/// @alias SphericalN in chaotica
/// @param Power 1 1..12 whole start=3: How many copies.
/// @param Dist 1 -4..4: How fast the distance falls.
VARIATION(SphericalN_chaotica) { return swapped(inverted_copy(walker, x, y, k.Power, k.Dist)); }

/// Chaotica's cropn, whose zero means the opposite.
/// @alias cropn in chaotica
/// @param power 5 -12..12 whole: How many sides; a negative number keeps the outside.
/// @param radius 1 0..4: The distance of a side from the centre.
/// @param scatterdist 0 -1..1: Spreads the cropped points from the edge.
/// @param zero 0 0..1 whole start=1: 0 sends them to the origin instead.
VARIATION(cropn_chaotica) {
  return in_polygon_crop(x, y, k.power, k.radius, RANDOM * k.scatterdist, k.zero == 0);
}

/// JWildfire's elliptic, which can mirror its band at random.
/// @alias elliptic in jwildfire
/// @param mode 1 0..2 whole: 0 is flam3's, and so is 2; 1 mirrors half the points.
VARIATION(elliptic_jwildfire) { return elliptic_band(x, y, k.mode == 1 ? RANDOM_SIGN : y > 0 ? 1 : -1); }

/// JWildfire's cylinder, which stays in the plane.
/// @alias cylinder in jwildfire
VARIATION(cylinder_jwildfire) { return xy(sin(x), y); }

/// Fractron 9000's hyperbolic.
/// @alias hyperbolic in fractron
VARIATION(hyperbolic_fractron) { return xy(y / (RADIUS2 + TINY), x); }

/// Fractron 9000's diamond.
/// @alias diamond in fractron
VARIATION(diamond_fractron) { return scaled(1 / RADIUS, y * cos(RADIUS), x * sin(RADIUS)); }

/// Fractron 9000's ex.
/// @alias ex in fractron
VARIATION(ex_fractron) {
  const float a = BEARING, r = RADIUS;
  return scaled(r, cube(cos(a - r)), cube(sin(a + r)));
}

/// Fractron 9000's exponential.
/// @alias exponential in fractron
VARIATION(exponential_fractron) { return swapped(polar(exp(x - 1), PI * y)); }

/// Fractron 9000's power.
/// @alias power in fractron
VARIATION(power_fractron) { return scaled(pow(RADIUS, y / RADIUS) / RADIUS, x, y); }

/// Fractron 9000's cosine.
/// @alias cosine in fractron
VARIATION(cosine_fractron) { return xy(cos(PI * x) * sinh(y), -sin(PI * x) * cosh(y)); }

/// Fractron 9000's orb: folds the plane into the unit disc.
VARIATION(f9k_orb) { return scaled(2 / (RADIUS2 + 1), x, y); }

/// Fractron 9000's ripple: scales by a sine of the distance.
VARIATION(f9k_ripple) { return scaled(sin(RADIUS * PI / 2), x, y); }

/// Fractron 9000's bulge: opens a hole as large as the unit disc.
VARIATION(f9k_bulge) { return scaled(1 + 1 / (RADIUS + TINY), x, y); }
