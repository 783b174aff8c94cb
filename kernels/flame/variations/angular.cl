// Variations that turn a point about the centre, or trade its angle for its distance.

/// Turns each point by the square of its distance.
/// @flam3 @passes_z
VARIATION(swirl) { return cmul(xy(-y, x), polar(1, -RADIUS2)); }

/// Doubles each point's angle.
/// @flam3 @passes_z
VARIATION(horseshoe) { return scaled(1 / (RADIUS + TINY), (x - y) * (x + y), 2 * x * y); }

/// Lays the angle along x and the distance along y.
/// @flam3 @passes_z
VARIATION(polar) { return xy(BEARING / PI, RADIUS - 1); }

/// Lays the angle along x and the logarithm of the distance along y.
/// @flam3 @passes_z
VARIATION(polar2) { return scaled(1 / PI, BEARING, 0.5f * log(RADIUS2)); }

/// Folds the plane like a cloth lifted at its middle.
/// @flam3
VARIATION(handkerchief) {
  const float a = BEARING, r = RADIUS;
  return scaled(r, sin(a + r), cos(a - r));
}

/// Multiplies the angle by the distance, which draws a heart.
/// @flam3
VARIATION(heart) { return conjugate(swapped(polar(RADIUS, RADIUS * BEARING))); }

/// Trades angle for distance, so that rays become rings of the unit disc.
/// @flam3 @passes_z
VARIATION(disc) { return swapped(polar(BEARING / PI, PI * RADIUS)); }

// Beyond a whole turn, disc2's twist also moves the disc further.
INLINE float overtwist(float twist) { return 1 + twist - clamp(twist, -TAU, TAU); }

/// A disc whose rings wind with x + y.
/// @flam3
/// @param rot 0 -3..3 start=1: How fast the rings wind.
/// @param twist 0 -6.28..6.28 start=0.5: Moves the rings off centre.
/// @derived dx = (cos(k.twist) - 1) * overtwist(k.twist)
/// @derived dy = sin(k.twist) * overtwist(k.twist)
VARIATION(disc2) {
  const Point along = polar(1, PI * k.rot * (x + y));
  return scaled(BEARING / PI, along.y + k.dx, along.x + k.dy);
}

/// Winds the plane into a spiral.
/// @flam3 @passes_z
VARIATION(spiral) {
  const float r = RADIUS + TINY;
  return scaled(1 / r, y / r + sin(r), x / r - cos(r));
}

/// Inverts x in the unit circle and leaves y.
/// @flam3 @passes_z
VARIATION(hyperbolic) { return xy(x / (RADIUS * (RADIUS + TINY)), y); }

/// Folds the plane into a diamond.
/// @passes_z in flam3 apophysis
/// @flam3
VARIATION(diamond) { return scaled(1 / RADIUS, x * cos(RADIUS), y * sin(RADIUS)); }

INLINE Point crossed_lobes(float angle, float r) {
  const float a = cube(sin(angle + r)), b = cube(cos(angle - r));
  return scaled(r, a + b, a - b);
}

/// Folds the plane into an X.
/// @flam3
VARIATION(ex) { return crossed_lobes(BEARING, RADIUS); }

// Trades each blade of a fan with its neighbour.
INLINE float fanned(float angle, float width, float phase) {
  return angle + (fmod(angle + phase, width) > width / 2 ? -width / 2 : width / 2);
}

/// Shuffles sectors, whose width and phase come from the affine's offset.
/// @flam3
/// @derived width = PI * (sq(affine.ox) + TINY)
/// @derived phase = affine.oy
VARIATION(fan) { return polar(RADIUS, fanned(BEARING, k.width, k.phase)); }

/// Shuffles sectors like the blades of a fan.
/// @flam3 @passes_z
/// @param x 0 -1..1 start=0.5: The square root of a blade's width, in half turns.
/// @param y 0 -3.14..3.14: Turns the blades.
/// @derived width = PI * (sq(k.x) + TINY)
VARIATION(fan2) { return swapped(polar(RADIUS, fanned(BEARING, k.width, k.y))); }

/// Cuts wedges out of the plane.
/// @flam3 @passes_z
/// @param angle 0 0..3.14 start=0.5: The width of each gap, in radians.
/// @param hole 0 -1..1: Opens the centre.
/// @param count 1 1..12 whole start=3: How many gaps.
/// @param swirl 0 -2..2: Bends the gaps.
VARIATION(wedge) { return polar(RADIUS + k.hole, wedged(ANGLE + k.swirl * RADIUS, k.count, k.angle)); }

/// As wedge, on the plane turned inside out.
/// @flam3
/// @param angle 0 0..3.14 start=0.5: The width of each gap, in radians.
/// @param hole 0 -1..1: Opens the centre.
/// @param count 1 1..12 whole start=3: How many gaps.
/// @param swirl 0 -2..2: Bends the gaps.
VARIATION(wedge_sph) {
  const float r = 1 / (RADIUS + TINY);
  return polar(r + k.hole, wedged(ANGLE + k.swirl * r, k.count, k.angle));
}

/// Twists ever faster towards a circle as large as the weight.
/// @flam3
/// @param inside 0 -2..2 start=0.2: The twist inside the circle.
/// @param outside 0 -2..2 start=0.2: The twist outside it.
VARIATION(whorl) { return turned(x, y, (RADIUS < w ? k.inside : k.outside) / (w - RADIUS)); }

INLINE Point spun_disc(float x, float y, float size, Point centre, float spin, float twist, float space) {
  const Point d = minus(xy(x, y), centre);
  const float r = norm(d.x, d.y);
  const Point moved = either(r < size, turned(d.x, d.y, spin + twist * (size - r)), times(1 + space / r, d));
  return plus(centre, times(size, moved));
}

/// Turns a disc as large as the weight, and pushes the rest away.
/// @flam3 @passes_z @unscaled
/// @param spin 0 -6.28..6.28 start=1.5: Turns the disc, in radians.
/// @param space 0 -1..1: The gap around the disc.
/// @param twist 0 -4..4: Turns its middle further than its rim.
/// @param x 0 -1..1: The x of its centre.
/// @param y 0 -1..1: The y of its centre, upwards.
VARIATION(lazysusan) {
  const Point p = spun_disc(x, y, w, xy(k.x, -k.y), k.spin, k.twist, k.space);
  // These two programs weight the centre as well.
  return IN_APOPHYSIS || IN_FRACTORIUM ? plus(p, scaled(w - 1, k.x, -k.y)) : p;
}

/// Turns the plane.
/// @param angle 0 -180..180 start=30: How far, in degrees.
VARIATION(rotate) { return turned(x, y, k.angle * PI / 180); }

/// Winds rays into logarithmic spirals.
/// @param shift 0.5 -4..4: How tightly.
VARIATION(swirl3) { return turned(x, y, k.shift * log(RADIUS)); }

/// As swirl3, within a ring.
/// @param shift 0.5 -4..4: How tightly.
/// @param min 0.5 0..4: The inner radius.
/// @param max 1 0..4: The outer radius.
VARIATION(swirl3r) {
  return turned(x, y, k.shift * log(clamp(RADIUS, fmin(k.min, k.max), fmax(k.min, k.max))));
}

/// Rolls a band up around the centre: the inverse of polar2.
VARIATION(unpolar) { return swapped(polar(exp(y) / TAU, x)); }

/// Rolls a band up around the centre: the inverse of polar.
VARIATION(invpolar) { return swapped(polar(1 + y, PI * x)); }

/// A disc whose angle comes from the nearness to the centre.
VARIATION(idisc) { return polar(ANGLE / PI, PI / (RADIUS + 1)); }

/// As idisc, with one half mirrored.
VARIATION(wdisc) { return polar(ANGLE / PI, ANGLE > 0 ? PI - PI / (RADIUS + 1) : PI / (RADIUS + 1)); }

/// As idisc, over a whole turn.
/// @param ashift 1 0..4 extra: Slows the winding near the centre.
/// @param rshift 1 -2..2 extra: Opens the centre.
/// @param xshift 0 -3.14..3.14 extra: The phase of x.
/// @param yshift 0 -3.14..3.14 extra: The phase of y.
/// @param term1 1 -2..2 extra: The weight of the disc.
/// @param term2 0 -2..2 extra: The weight of the disc times the point.
/// @param term3 0 -2..2 extra: The weight of its radius times the point.
/// @param term4 0 -2..2 extra: The weight of the point.
/// @unscaled
VARIATION(fdisc) {
  const float a = TAU / (RADIUS + k.ashift), r = w * (ANGLE / PI + k.rshift) / 2;
  const Point disc = scaled(r, cos(a + k.xshift), sin(a + k.yshift));
  return plus(xy((k.term1 + k.term2 * x) * disc.x, (k.term1 + k.term2 * y) * disc.y),
              scaled(k.term3 * r + k.term4, x, y));
}

/// Lays the nearness to the centre along x, and the angle along y.
/// @unscaled
VARIATION(curvature) { return xy(w / nonzero(RADIUS), ANGLE); }

/// Unrolls a hemisphere into a panorama.
VARIATION(panorama1) { return xy(BEARING / PI, RADIUS * rsqrt(RADIUS2 + 1) - 0.5f); }

/// Unrolls a fisheye view into a panorama.
VARIATION(panorama2) { return xy(BEARING / PI, RADIUS / (RADIUS + 1) - 0.5f); }

// Turns alternate bands of this measure by one angle or the other.
INLINE Point turned_by_band(float x, float y, float measure, float size, float even, float odd) {
  const float along = fmod(measure < 0 ? size / 2 - measure : measure, size);
  return turned(x, y, along < size / 2 ? even : odd);
}

/// Turns alternate rings by two angles. The weight has no effect.
/// @unscaled
/// @param even 0 0..6.28 start=0.5: The turn of even rings.
/// @param odd 0 0..6.28: The turn of odd rings.
/// @param size 1 0.1..4: The logarithm of the ratio from one pair of rings to the next.
VARIATION(target) { return turned_by_band(x, y, log(RADIUS), k.size, k.even, k.odd); }

/// As target, along a spiral.
/// @param even 0 0..6.28 start=0.5: The turn of even bands.
/// @param odd 0 0..6.28: The turn of odd bands.
/// @param size 1 0.1..4: The width of a pair of bands.
/// @param tightness|thightness|tightness 0 -4..4 start=1: How tightly the spiral winds.
VARIATION(target2) {
  return turned_by_band(x, y, k.tightness * log(RADIUS) + ANGLE / PI + 1, k.size, k.even, k.odd);
}

/// Scales, turns and shifts in polar coordinates.
/// @param rotate 0.3 -3.14..3.14: The turn.
/// @param power 2 1..8 whole: Divides the distance, or its logarithm.
/// @param move 0.4 -2..2: Adds to it.
/// @param split 0 -2..2: Adds to it on the right, and takes from it on the left.
/// @param use_log 1 0..1 whole: 1 works on the logarithm.
VARIATION(pTransform) {
  const float reach = (k.use_log != 0 ? log(RADIUS) : RADIUS) / k.power + k.move + side_of(x) * k.split;
  return polar(k.use_log != 0 ? exp(reach) : reach, ANGLE + k.rotate);
}

/// Winds x around the centre by the square of the distance.
/// @param radius 1 0..4: The scale.
VARIATION(layered_spiral) { return polar(k.radius * x, RADIUS2); }

/// Folds the plane into a heart.
/// @param angle 0 -2..2: Tilts its halves.
/// @param ratio 0 -2..2: Lengthens them.
VARIATION(xheart) {
  const Point p = times(1 / (RADIUS2 + 4), turned(4 * x, (6 + 2 * k.ratio) * y, PI / 4 + k.angle * PI / 8));
  return xy(p.x, p.x > 0 ? p.y : -p.y);
}

/// Bends circles into hearts.
/// @param scale_x 1 0..2: The width.
/// @param shift_t 0 -30..30: Moves points along the outline.
/// @param scale_t 1 0..2 extra: Has no effect; files hold it.
/// @param scale_r_left 1 0..2: How far along the left half they reach.
/// @param scale_r_right 1 0..2: How far along the right half.
VARIATION(heart_wf) {
  const float t =
      fmin(fabs(BEARING) * 60 / PI * (x < 0 ? k.scale_r_left : k.scale_r_right) - k.shift_t, 60.0f);
  const Point d = polar(0.001f * RADIUS, t * PI / 180);
  return xy(side_of(x) * k.scale_x * ((40 - t) * t + 1200) * d.y, -((40 - t) * t + 400) * d.x);
}

/// A different variation in each quadrant: spherical, loonie, lazysusan and linear.
/// @unscaled
/// @param spin 3.14159265358979 -6.28..6.28: The turn of the lazysusan.
/// @param space 0 -1..1: The gap around it.
/// @param twist 0 -4..4: Its twist.
/// @param x 0 -1..1: The x of its centre.
/// @param y 0 -1..1: The y of its centre, upwards.
VARIATION(fourth) {
  if (x < 0 && y > 0) return spun_disc(x, y, w, xy(k.x, -k.y), k.spin, k.twist, k.space);
  const float right = y > 0 ? 1 / RADIUS2 : RADIUS2 < w * w ? sqrt(w * w / RADIUS2 - 1) : 1;
  return scaled(x > 0 ? w * right : w, x, y);
}

/// As target, scaled by the weight.
/// @param even 0 0..6.28 start=0.5: The turn of even rings.
/// @param odd 0 0..6.28: The turn of odd rings.
/// @param size 0 0..4 start=1: The logarithm of the ratio from one pair of rings to the next.
VARIATION(target0) {
  return turned_by_band(x, y, log(RADIUS), nonzero(k.size), k.size == 0 ? k.odd : k.even, k.odd);
}

/// As horseshoe, with a choice of how the distance scales it.
/// @unscaled
/// @param lengthscalar 1 -4..4: Scales the distance.
/// @param radiusFunc 0 0..4 whole start=1: Takes the scale, or its cosine, exponential, log or reciprocal.
/// @param eps 0.1 0..1: Distances under this are lengthened by it.
VARIATION(excinis) {
  const float r = k.lengthscalar * RADIUS, pad = fabs(r) > k.eps ? 0 : side_of(r) * k.eps,
              s = w / nonzero(r + pad);
  const float gentle = k.radiusFunc < 1 ? s : k.radiusFunc < 2 ? cos(s) : exp(s);
  const float steep = k.radiusFunc < 4 ? log(fabs(s) + fabs(pad)) : 1 / nonzero(s + pad);
  return scaled(k.radiusFunc < 3 ? gentle : steep, x * x - y * y, 2 * x * y);
}

// What the sine of unicorngaloshen is taken of, for one coordinate.
INLINE float galosh_measure(float v, float other, float mode, float log_scale) {
  const float early = mode <= 0 ? v : mode <= 1 ? exp(-v) : 1 / nonzero(v);
  return mode <= 2 ? early : mode <= 3 ? log_scale * log(fabs(nonzero(v))) : atan2(v, other);
}

/// As horseshoe, stretched and rippled.
/// @param mult_x 1 0..4: The weight of x in the distance.
/// @param mult_y 1 0..4: The weight of y.
/// @param sine 0 0..1 whole start=1: 1 ripples it, and 0 makes the heights plain scales.
/// @param sin_x_amplitude 1 -2..2: The height of the ripples in x.
/// @param sin_x_freq 0.1 0..4: Their frequency.
/// @param sin_y_amplitude 2 -2..2: The height of the ripples in y.
/// @param sin_y_freq 0.2 0..4: Their frequency.
/// @param mode 0 0..4 whole: They follow the coordinate, its exponential, reciprocal or log, or the angle.
VARIATION(unicorngaloshen) {
  const Point ripple =
      xy(1 + k.sin_x_amplitude * sin(PI * k.sin_x_freq * galosh_measure(x, y, k.mode, 1)),
         2 + k.sin_y_amplitude * sin(PI * k.sin_y_freq * galosh_measure(y, x, k.mode, k.sin_y_amplitude)));
  const Point scale = either(k.sine > 0, ripple, xy(k.sin_x_amplitude, k.sin_y_amplitude));
  return scaled(1 / nonzero(sqrt(k.mult_x * x * x + k.mult_y * y * y)),
                scale.x * (x - y) * (x + k.mult_y * y), scale.y * x * y);
}
