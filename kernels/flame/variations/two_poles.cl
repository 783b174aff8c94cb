// Variations in bipolar and elliptic coordinates, whose poles are (-1, 0) and (1, 0).

// How much nearer one pole than the other, and the angle that the two subtend, from 0 to a whole turn.
INLINE Point to_bipolar(float x, float y) {
  return xy(0.5f * log((sq(x + 1) + y * y) / (sq(x - 1) + y * y)), PI - atan2(y, x + 1) - atan2(y, 1 - x));
}

INLINE Point from_bipolar(float tau, float sigma) { return swapped(conjugate(ccot(sigma / 2, tau / 2))); }

/// Gathers the plane around two points, like the field of two charges.
/// @flam3 @passes_z
VARIATION(foci) { return from_bipolar(x, y); }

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

INLINE Point elliptic_band(float x, float y, float side) {
  const Point e = confocal(x, y);
  return scaled(2 / PI, atan2(x, e.y), side * log(1 + e.x + sqrt(e.x)));
}

INLINE Point elliptic_disc(float x, float y) {
  const Point e = confocal(x, y);
  const float along = log(1 + e.x + sqrt(e.x));
  return times(1 / 11.57034632f, ccos(y > 0 ? -along : along, atan2(e.y, x)));
}

/// Elliptic coordinates: ellipses and hyperbolas become the lines of a band.
/// @passes_z in flam3 apophysis
/// @flam3
VARIATION(elliptic) { return elliptic_band(x, y, y > 0 ? 1 : -1); }

/// Elliptic coordinates rolled into a disc.
/// @flam3
VARIATION(edisc) { return elliptic_disc(x, y); }

/// The lines of force between two poles that stand a weight from the centre.
/// @passes_z in fractorium
/// @flam3
/// @param spread 0 -2..2: Enlarges the field.
VARIATION(flux) {
  const float ratio = (sq(x + w) + y * y) / (sq(x - w) + y * y);
  return polar((2 + k.spread) * sqrt(sqrt(ratio)), 0.5f * (atan2(y, x - w) - atan2(y, x + w)));
}

/// As flux, with its poles a unit from the centre.
/// @alias deltaA
VARIATION(deltaa) {
  return polar(norm(x + 1, y) / norm(x - 1, y), 0.5f * (atan2(y, x - 1) - atan2(y, x + 1)));
}

/// As foci, with poles of unequal strength.
/// @param c1 0.5 0..2: The strength of one pole.
/// @param c2 0.5 0..2: The strength of the other.
VARIATION(foci_p) {
  const float grow = k.c1 * exp(saturated(x)), fade = k.c2 * exp(-saturated(x));
  return scaled(1 / (grow + fade - cos(y)), grow - fade, sin(y));
}

/// Takes a root, turns and shifts in bipolar coordinates.
/// @param rotate 0 -3.14..3.14: Moves points around the poles.
/// @param power 1 1..12 whole start=2: How many copies.
/// @param move 0 -2..2: Moves points from one pole to the other.
/// @param split 0 -2..2: Pulls the two halves apart.
VARIATION(bTransform) {
  const Point b = to_bipolar(x, y);
  return from_bipolar(b.x / k.power + k.move + side_of(x) * k.split,
                      (b.y + k.rotate + TAU * RANDOM_BELOW(k.power)) / k.power);
}

/// Swirls around both poles.
/// @param in 0 -2..2 start=0.2: The swirl midway between the poles.
/// @param out 0 -2..2 start=0.5: The swirl near the poles.
VARIATION(bSwirl) {
  const Point b = to_bipolar(x, y);
  return from_bipolar(b.x, b.y + b.x * k.out + k.in / nonzero(b.x));
}

/// Rolls the band between two circles around the poles.
/// @param radius 1 0..3: How wide the band is.
/// @param distance 0 0..2 start=0.5: How far it is rolled.
VARIATION(bMod) {
  const Point b = to_bipolar(x, y);
  const float rolled = fmod(b.x + k.radius * (1 + k.distance), 2 * k.radius) - k.radius;
  return from_bipolar(fabs(b.x) < k.radius ? rolled : b.x, b.y);
}

// Rolls neighbouring sectors of a half turn in opposite directions, each within itself.
INLINE float collided(float angle, float sectors, float shift) {
  const float along = angle * sectors / PI;
  return (trunc(along) + past_whole(along + (is_odd(along) ? -shift : shift))) * PI / sectors;
}

/// Rolls the sectors between the poles against each other.
/// @param num 1 1..12 whole: Sectors in a half turn.
/// @param a 0 0..1 start=0.3: How far each is rolled.
VARIATION(bCollide) {
  const Point b = to_bipolar(x, y);
  return from_bipolar(b.x, collided(b.y, k.num, k.a));
}

// The ellipse that a point lies on, and its angle along that ellipse.
INLINE Point to_elliptic(float x, float y) {
  const Point e = confocal(x, y);
  return xy(log(1 + e.x + sqrt(e.x * (e.x + 2))), side_of(y) * atan2(e.y, x));
}

INLINE Point from_elliptic(float mu, float nu) { return conjugate(ccos(nu, mu)); }

/// Takes a root in elliptic coordinates.
/// @param power 2 -12..12 whole: How many copies.
VARIATION(eJulia) {
  const float inversion = k.power < 0 ? 1 / RADIUS2 : 1;
  const Point e = to_elliptic(x * inversion, y * inversion);
  return from_elliptic(e.x / k.power, (e.y + TAU * RANDOM_BELOW(k.power)) / k.power);
}

/// Rolls the sectors of each ellipse against each other.
/// @param num 1 1..12 whole: Sectors in a half turn.
/// @param a 0 0..1 start=0.3: How far each is rolled.
VARIATION(eCollide) {
  const Point e = to_elliptic(x, y);
  return from_elliptic(e.x, side_of(y) * collided(fabs(e.y), k.num, k.a));
}

/// Rolls the inside of an ellipse across itself.
/// @param radius 1 0..3: The size of the ellipse.
/// @param distance 0 0..2 start=0.5: How far it is rolled.
VARIATION(eMod) {
  const Point e = to_elliptic(x, y);
  const float reach = (e.y > 0 ? 1 : -1) * k.radius;
  const float rolled = fmod(e.x + reach * (1 + k.distance), 2 * k.radius) - reach;
  return from_elliptic(e.x < k.radius ? rolled : e.x, e.y);
}

/// Moves points through the line between the poles.
/// @param move 0 -2..2 start=0.3: How far they move.
/// @param rotate 0 -3.14..3.14: Turns them along their ellipses.
VARIATION(eMotion) {
  const Point e = to_elliptic(x, y);
  const float mu = e.x - side_of(e.y) * k.move;
  return from_elliptic(fabs(mu), side_of(mu) * e.y + k.rotate);
}

/// Pushes points to larger ellipses.
/// @param push 0 -2..2 start=0.3: How far.
/// @param dist 1 0..3: Scales the distance from the poles.
/// @param rotate 0 -3.14..3.14: Turns them along their ellipses.
VARIATION(ePush) {
  const Point e = to_elliptic(x, y);
  return from_elliptic(e.x * k.dist + k.push, e.y + k.rotate);
}

/// Turns points along their ellipses.
/// @param rotate 0 -3.14..3.14 start=0.5: How far, in radians.
VARIATION(eRotate) {
  const Point e = to_elliptic(x, y);
  return from_elliptic(e.x, e.y + k.rotate);
}

/// Shrinks the plane in elliptic coordinates.
/// @param scale 1 0.1..1 start=0.6: The scale.
/// @param angle 0 0..6.28: Where the gap lies.
VARIATION(eScale) {
  const Point e = to_elliptic(x, y);
  return from_elliptic(e.x * k.scale, k.scale * (fmod(e.y + PI + k.angle, TAU) - PI) - k.angle);
}

/// Swirls points along their ellipses.
/// @param in 0 -2..2 start=0.2: The swirl near the poles.
/// @param out 0 -2..2 start=0.5: The swirl far from them.
VARIATION(eSwirl) {
  const Point e = to_elliptic(x, y);
  return from_elliptic(e.x, e.y + e.x * k.out + k.in / nonzero(e.x));
}

INLINE Point confocal_angles(float x, float y) {
  return scaled(2 / PI, atan2(x, confocal(x, y).y), atan2(y, confocal(y, x).y));
}

/// Squeezes the plane into a square with elliptic coordinates on both axes.
VARIATION(block) { return confocal_angles(x, y); }

/// As block, with ripples.
/// @param x 1 -2..2: The scale in x.
/// @param y 1 -2..2: The scale in y.
/// @param mp 4 2.1..10: Flattens the ripples.
VARIATION(blocky) {
  const Point a = confocal_angles(x, y);
  return scaled(w / ((cos(x) + cos(y)) / k.mp + 1), k.x * a.x, k.y * a.y);
}

// Shakes a coordinate ever faster towards 1 and -1. The phase is added under the sine of the last mode.
INLINE float frayed(float v, float mode, float radius, float pace, float phase) {
  const float wave = cos(pace / nonzero(log(fabs(nonzero(v))))), step = side_of(wave) * radius;
  const float smooth = mode < 2 ? v + wave : v * (mode < 3 ? sin(wave) : exp(sin(wave)));
  return mode < 1 ? v : mode < 4 ? smooth : v + (mode < 5 ? step : exp(mode < 6 ? step : sin(step + phase)));
}

INLINE float fray_share(float mode, float position, float scale) {
  const float at = PI * position;
  const float curve = mode < 3 ? cos(at) : mode < 4 ? tan(at) : mode < 5 ? sinh(at) : asinh(at);
  return mode < 1 ? 1 : mode < 2 ? position : scale * (1 - curve);
}

/// As foci_p, frayed.
/// @unscaled
/// @param c1 0.5 0..2: The strength of one pole.
/// @param c2 0.25 0..2: The strength of the other, times the first's.
/// @param fuzzyMode 0 0..6 whole start=3: How it frays: 0 not at all, 1 to 3 in waves, 4 to 6 in steps.
/// @param fuzzyRadius 1 0..2: The size of a step.
/// @param fuzzyInterpolationMode 0 0..5 whole: Frays it in full, by the position, or by four curves of that.
/// @param fuzzyInterpolationPosition 1 0..1: That position.
/// @param logScalarFuzzy 6.283185307 0..20: The frequency of the waves.
/// @param adjustedFuzzyScalar 0.5 0..2: Scales those curves.
/// @derived share = fray_share(k.fuzzyInterpolationMode, k.fuzzyInterpolationPosition, k.adjustedFuzzyScalar)
VARIATION(dragonfire) {
  const float grow = k.c1 * exp(saturated(x)), fade = k.c2 / nonzero(grow);
  const Point p = scaled(w / nonzero(grow + fade - cos(y)), grow - fade, sin(y));
  return xy(blend(p.x, frayed(p.x, k.fuzzyMode, k.fuzzyRadius, k.logScalarFuzzy, 0), k.share),
            blend(p.y, frayed(p.y, k.fuzzyMode, k.fuzzyRadius, k.logScalarFuzzy, PI / 2), k.share));
}
