// Variations that work on z, or in all of space.

// What a variation of z alone returns: it adds nothing to a sum, and leaves x and y as a pre or post form.
#define ONLY_Z(value) xyz(IS_SUMMED ? 0 : x, IS_SUMMED ? 0 : y, value)

/// Puts the point back in the plane.
/// @3d @unscaled @last
VARIATION(flatten) {
  sum->z = 0;
  return ONLY_Z(0);
}

/// Scales z.
/// @3d @unscaled
VARIATION(zscale) { return ONLY_Z(w * z); }

/// Scales z, then shifts it.
/// @3d @unscaled
/// @param ztranslate 0 -2..2: The shift.
VARIATION(zscale_wf) { return ONLY_Z(w * z + k.ztranslate); }

/// Shifts z by the weight.
/// @adds
/// @alias ztranslate_wf
VARIATION(ztranslate) { return xyz(0, 0, 1); }

/// Lifts the plane into a cone.
/// @3d @unscaled
VARIATION(zcone) { return ONLY_Z(w * RADIUS); }

/// Blurs z.
/// @adds
VARIATION(zblur) { return xyz(0, 0, RANDOM_BELL); }

/// Draws the plane out into a prism as tall as the weight.
/// @3d @unscaled @last
/// @param root_face 0.5 0..1: The share of points on its end.
VARIATION(extrude) {
  sum->z = 0;
  return ONLY_Z(RANDOM < k.root_face ? fmax(w, 0.0f) : w * RANDOM);
}

/// Turns space about the x axis by the weight, in quarter turns.
/// @unscaled
VARIATION(rotate_x) {
  const Point t = turned(z, y, w * PI / 2);
  sum->x = 0;
  return xyz(x, t.y, t.x);
}

/// Turns space about the y axis by the weight, in quarter turns.
/// @unscaled
VARIATION(rotate_y) {
  const Point t = turned(x, z, w * PI / 2);
  sum->y = 0;
  return xyz(t.x, y, t.y);
}

/// Turns space about the z axis by the weight, in quarter turns.
/// @3d @unscaled
/// @alias spin_z in apophysis jwildfire
VARIATION(rotate_z) {
  sum->z = 0;
  return with_z(turned(x, y, -w * PI / 2), z);
}

/// Lays x and z in the plane.
VARIATION(linearxz) { return xy(x, z); }

/// Lays y and z in the plane.
VARIATION(linearyz) { return xy(y, z); }

/// Projects the plane onto half a sphere.
/// @3d
VARIATION(hemisphere) { return scaled3(rsqrt(RADIUS2 + 1), x, y, 1); }

/// Turns space inside out through the unit sphere.
/// @3d
/// @alias spherical3D in jwildfire
/// @alias spherical3D
VARIATION(Spherical3D) { return scaled3(1 / (RADIUS2 + z * z + TINY), x, y, z); }

/// Turns space inside out, by any power of the distance.
/// @3d
/// @param invert 0 0..1 whole: 1 also mirrors it through the centre.
/// @param exponent 2 0..4: The power.
VARIATION(spherical3D_wf) {
  return scaled3((k.invert == 0 ? 1 : -1) * pow(RADIUS2 + z * z + TINY, -k.exponent / 2), x, y, z);
}

/// Turns space inside out through an ellipsoid.
/// @3d
/// @param x 0.75 0..2: The scale of x and z in the distance.
/// @param y 1 0..2: The scale of y in the distance.
/// @param z 0.5 0..2: Has no effect; files hold it.
VARIATION(sph3D) { return scaled3(1 / (sq(k.x * x) + sq(k.y * y) + sq(k.x * z) + TINY), x, y, z); }

/// Turns space inside out, and stretches it.
/// @param x 1 -2..2: The scale in x.
/// @param y 1 -2..2: The scale in y.
/// @param z 1 -2..2: The scale in z.
/// @3d
VARIATION(ovoid3d) { return scaled3(1 / (RADIUS2 + z * z + TINY), k.x * x, k.y * y, k.z * z); }

/// Turns space inside out, with a power of its own for each axis.
/// @param stretchX 1 0..2: The power for x.
/// @param stretchY 1 0..2: The power for y.
/// @param stretchZ 1 0..2: The power for z.
/// @param zOn 1 0..1 whole: 0 leaves z out.
VARIATION(sphyp3D) {
  const float r2 = RADIUS2 + z * z + TINY;
  return xyz(x * pow(r2, -k.stretchX), y * pow(r2, -k.stretchY), k.zOn == 1 ? z * pow(r2, -k.stretchZ) : 0);
}

/// Opens a spherical hole at the centre.
/// @3d
/// @param radius 0 -1..1 start=0.5: Its radius.
VARIATION(spherivoid) { return scaled3(1 + k.radius / norm3(x, y, z), x, y, z); }

// The map (p + c |p|^2) / (|c|^2 |p|^2 + 2 c.p + 1).
INLINE Point curled_in_space(float x, float y, float z, Point c) {
  const float r2 = RADIUS2 + z * z;
  const float below = r2 * (norm2(c) + c.z * c.z) + 2 * (c.x * x + c.y * y + c.z * z) + 1;
  return scaled3(1 / below, x + c.x * r2, y + c.y * r2, z + c.z * r2);
}

/// Curls space around a pole.
/// @3d
/// @param cx 0 -2..2 start=0.5: The curl along x.
/// @param cy 0 -2..2: The curl along y.
/// @param cz 0 -2..2: The curl along z.
VARIATION(curl3D) { return curled_in_space(x, y, z, xyz(k.cx, -k.cy, k.cz)); }

/// As curl3D, with the weight as the strength of the curl instead of a scale.
/// @3d @unscaled
/// @alias post_curl3D in apophysis jwildfire
/// @param cx 0 -2..2 start=0.5: The curl along x.
/// @param cy 0 -2..2: The curl along y.
/// @param cz 0 -2..2: The curl along z.
VARIATION(curl3D_by_weight) {
  const Point c = scaled3(w, k.cx, k.cy, k.cz);
  const Point p = curled_in_space(x, y, z, xyz(c.x, -c.y, c.z));
  // Its y is shifted against the pole that its divisor has.
  const float r2 = RADIUS2 + z * z;
  const float below = r2 * (norm2(c) + c.z * c.z) + 2 * (c.x * x - c.y * y + c.z * z) + 1;
  return xyz(p.x, (y + c.y * r2) / below, p.z);
}

/// Wraps space around a sphere, and stretches it.
/// @prefix bubble_
/// @param x 1 -2..2: The scale in x.
/// @param y 1 -2..2: The scale in y.
/// @param z 0 -2..2: The scale in z, and the gap between its halves.
VARIATION(bubble2) {
  const float s = 1 / (0.25f * (RADIUS2 + z * z) + 1);
  return xyz(s * x * k.x, s * y * k.y, z + (side_of(z) + s * z) * k.z);
}

/// As bubble, on both halves of the sphere.
VARIATION(bubble_wf) {
  const float s = 1 / (0.25f * RADIUS2 + 1);
  return xyz(s * x, s * y, RANDOM_SIGN * (2 * s - 1));
}

/// As blob, with petals that also rise and fall.
/// @3d
/// @param low 0 0..2 start=0.3: The scale between petals.
/// @param high 1 0..2: The scale at a petal's tip.
/// @param waves 1 1..16 whole start=5: How many petals.
VARIATION(blob3D) {
  const float wave = sin(k.waves * BEARING);
  return scaled3(blend(k.low, k.high, 0.5f + 0.5f * wave), x, y, wave * RADIUS);
}

/// As blade, in space.
VARIATION(blade3D) {
  const Point d = polar(1, RANDOM * w * RADIUS);
  return xyz(x * (d.x + d.y), x * (d.x - d.y), (IN_JWILDFIRE ? y : z) * (d.y - d.x));
}

/// As butterfly, with raised wings.
/// @3d
VARIATION(butterfly3D) {
  return scaled3(1.30294003f * sqrt(fabs(x * y) / (TINY + x * x + 4 * y * y)), x, 2 * y,
                 fabs(y) * RADIUS / 2);
}

/// As disc, in space.
/// @3d
/// @param pi 3.14159265358979 0.5..8: Stands in for pi.
VARIATION(disc3d) {
  return scaled3(BEARING / nonzero(k.pi), sin(k.pi * RADIUS), cos(k.pi * RADIUS), RADIUS * cos(z));
}

/// As foci, in space.
/// @3d
VARIATION(foci_3D) {
  const float h = z == 0 ? ANGLE : z, along = saturated(x);
  return scaled3(1 / nonzero(cosh(along) - cos(y) * cos(h)), sinh(along), sin(y), sin(h));
}

/// As loonie, in space.
/// @3d
VARIATION(loonie_3D) {
  const float h = z == 0 ? ANGLE : z, r2 = RADIUS2 + h * h;
  return scaled3(r2 < w * w ? sqrt(w * w / r2 - 1) : 1, x, y, h / 2);
}

/// As scry, in space.
/// @3d @unscaled
VARIATION(scry_3D) {
  const float r2 = RADIUS2 + z * z;
  return scaled3(1 / nonzero(sqrt(r2) * (r2 + 1 / w)), x, y, z == 0 ? ANGLE : z);
}

/// As sinusoidal, with a height that depends on the direction.
VARIATION(sinusoidal3D) { return xyz(sin(x), sin(y), atan2(x * x, y * y) * cos(z)); }

/// Ripples all three axes.
/// @param freq 2 -10..10: The frequency.
/// @param scale 1 -2..2: The height.
VARIATION(waves2_3D) {
  return xyz(x + k.scale * sin(y * k.freq), y + k.scale * sin(x * k.freq),
             z + k.scale * sin((x + y) / 2 * k.freq));
}

/// Pulls the eight octants apart.
/// @prefix splits_
/// @param x 0 -2..2 start=0.5: Half the gap in x.
/// @param y 0 -2..2: Half the gap in y.
/// @param z 0 -2..2: Half the gap in z.
VARIATION(splits3D) { return xyz(x + side_of(x) * k.x, y + side_of(y) * k.y, z + side_of(z) * k.z); }

/// Raises each of the three coordinates to a power.
/// @param powX 1 0..4 start=1.5: The power of x.
/// @param powY 1 0..4: The power of y.
/// @param powZ 1 0..4: The power of z.
VARIATION(linearT3D) {
  return xyz(signed_power(x, k.powX), signed_power(y, k.powY), signed_power(z, k.powZ));
}

/// Scales, shears, turns and shifts space.
/// @param translateX 0 -2..2: The shift in x.
/// @param translateY 0 -2..2: The shift in y.
/// @param translateZ 0 -2..2: The shift in z.
/// @param scaleX 1 -2..2: The scale in x.
/// @param scaleY 1 -2..2: The scale in y.
/// @param scaleZ 1 -2..2: The scale in z.
/// @param rotateX 0 -180..180: Degrees about x.
/// @param rotateY 0 -180..180: Degrees about y.
/// @param rotateZ 0 -180..180: Degrees about z.
/// @param shearXY 0 -2..2: The share of y in x.
/// @param shearXZ 0 -2..2: The share of z in x.
/// @param shearYX 0 -2..2: The share of x in y.
/// @param shearYZ 0 -2..2: The share of z in y.
/// @param shearZX 0 -2..2: The share of x in z.
/// @param shearZY 0 -2..2: The share of y in z.
VARIATION(affine3D) {
  const Point s = xyz(k.scaleX * x, k.scaleY * y, k.scaleZ * z);
  const Point yz = turned(s.y + k.shearYX * s.x + k.shearYZ * s.z, s.z + k.shearZX * s.x + k.shearZY * s.y,
                          k.rotateX * PI / 180);
  const Point zx = turned(yz.y, s.x + k.shearXY * s.y + k.shearXZ * s.z, k.rotateY * PI / 180);
  const Point plane = turned(zx.y, yz.x, k.rotateZ * PI / 180);
  return xyz(plane.x + k.translateX, plane.y + k.translateY, zx.x + k.translateZ);
}

/// Wraps the plane around a wavy torus.
/// @unscaled @3d
/// @param r 3 0..6: The radius of the ring.
/// @param n 5 0..12: Waves around it.
/// @param inv 1.5 -2..2: 1 makes the ring round.
/// @param sor 1 -2..2: 1 closes the tube, and 0 opens it.
VARIATION(taurus) {
  const float ring = k.r * blend(cos(k.n * x), 1, k.inv);
  return with_z(polar(w * (ring + sin(y)), x), w * k.sor * cos(y) + (1 - k.sor) * y);
}

/// Wraps the plane around a sphere with lobes.
/// @3d
/// @param n 2 0..12: How many lobes.
VARIATION(svf) { return spherical_point(cos(k.n * y), x, y); }

/// Twists space about the z axis.
/// @3d
/// @param frequency 1 -4..4: Turns for each unit of z.
VARIATION(helicoid) { return with_z(turned(x, y, TAU * k.frequency * z), z); }

/// Winds space along a helix.
/// @3d
/// @param frequency 1 -4..4: Turns for each unit of z.
/// @param width 0.5 0..2: The radius of the helix.
VARIATION(helix) { return with_z(plus(xy(x, y), polar(k.width, TAU * k.frequency * z)), z); }

/// Enlarges points with their distance from the plane.
/// @3d
/// @param power 1 0..4: The power of that distance.
VARIATION(depth) { return scaled3(1 + (z == 0 ? 0 : pow(fabs(z), k.power)), x, y, z); }

/// Ripples space outwards from a centre.
/// @unscaled
/// @param axis 2 0..3 whole: The plane that ripples: xy, yz or zx; 3 ripples along rays.
/// @param wavelen 0.5 0.1..4: The length of a wave.
/// @param phase 0 -3.14..3.14: Moves the waves along.
/// @param damping 0.01 0..1: How fast they die away.
/// @param centre_x 0 -2..2: The x of the centre.
/// @param centre_y 0 -2..2: The y of the centre.
/// @param centre_z 0 -2..2: The z of the centre.
VARIATION(wave3D_wf) {
  const Point d = xyz(k.axis == 1 ? 0 : x - k.centre_x, k.axis == 2 ? 0 : y - k.centre_y,
                      k.axis == 0 ? 0 : z - k.centre_z);
  const float r = norm3(d.x, d.y, d.z);
  const float height = w * exp(-r / k.wavelen * k.damping) * sin(TAU * r / k.wavelen + k.phase);
  const float along = k.axis == 3 ? height / nonzero(r) : 0;
  return xyz(x + (k.axis == 1 ? height : along * d.x), y + (k.axis == 2 ? height : along * d.y),
             z + (k.axis == 0 ? height : along * d.z));
}
