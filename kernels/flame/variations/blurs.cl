// Variations that scatter the point, or replace it with a random one.

// Takes its two random numbers in a fixed order, which a call's arguments would not.
INLINE Point scattered(Walker* walker, float radius) { return polar(radius, TAU * RANDOM); }

/// A disc that is brightest in the middle.
/// @flam3 @passes_z @adds
VARIATION(blur) { return scattered(walker, RANDOM); }

/// A soft round spot. As pre_blur, it blurs the point before the other variations.
/// @flam3 @passes_z @adds
/// @alias pre_blur in flam3 apophysis jwildfire fractron
/// @alias gaussian_blur gaussian in flam3 fractron
VARIATION(gaussian_blur) { return scattered(walker, RANDOM_BELL); }

/// Scales each coordinate by a random point of the unit disc.
/// @flam3 @passes_z
VARIATION(noise) {
  const Point d = scattered(walker, RANDOM);
  return xy(x * d.x, y * d.y);
}

/// Blurs along rays from the centre, or around it.
/// @flam3 @passes_z @unscaled
/// @alias radial_gaussian
/// @param angle 0 -1..1: 0 blurs along the rays, and 1 around the centre.
/// @derived spin = w * sin(k.angle * PI / 2)
/// @derived zoom = w * cos(k.angle * PI / 2)
VARIATION(radial_blur) {
  const float amount = RANDOM_BELL;
  return plus(turned(x, y, k.spin * amount), scaled(k.zoom * amount - 1, x, y));
}

INLINE Point in_pie(Walker* walker, float slices, float rotation, float thickness) {
  const float slice = trunc(RANDOM * slices + 0.5f);
  const float angle = rotation + TAU * (slice + RANDOM * thickness) / slices;
  return polar(RANDOM, angle);
}

/// A disc cut into slices.
/// @flam3 @adds
/// @param slices 6 1..16 whole: How many slices.
/// @param rotation 0 -3.14..3.14: Turns them, in radians.
/// @param thickness 0.5 0..1: How much of its sector each fills.
VARIATION(pie) { return in_pie(walker, k.slices, k.rotation, k.thickness); }

/// An even square.
/// @passes_z in fractorium
/// @flam3 @adds
VARIATION(square) {
  const float across = RANDOM - 0.5f;
  return xy(across, RANDOM - 0.5f);
}

/// A curve shaped like an arch.
/// @flam3 @adds
VARIATION(arch) {
  const Point d = polar(1, RANDOM * w * PI);
  return scaled(d.y, 1, d.y / d.x);
}

/// Throws points along rays.
/// @flam3
VARIATION(rays) { return scaled(w * tan(w * PI * RANDOM) / (RADIUS2 + TINY), cos(x), sin(y)); }

/// Smears points along arcs, into the shape of a blade.
/// @flam3
VARIATION(blade) {
  const Point d = polar(x, RANDOM * w * RADIUS);
  return xy(d.x + d.y, d.x - d.y);
}

/// Smears points into two facing triangles.
/// @flam3
/// @alias TwinTrian in fractorium
VARIATION(twintrian) {
  const Point d = polar(1, RANDOM * w * RADIUS);
  const float reach = d.y * d.y > 1e-37f ? log10(d.y * d.y) + d.x : -30;
  return scaled(x, reach, reach - PI * d.y);
}

/// Fills a parabola.
/// @flam3
/// @param height 0 0..2 start=1: Its extent in x.
/// @param width 0 0..2 start=1: Its extent in y.
VARIATION(parabola) {
  const float along = k.height * sq(sin(RADIUS)) * RANDOM;
  return xy(along, k.width * cos(RADIUS) * RANDOM);
}
