// Functions of the quaternion x + yi + zj. Each is a complex function in the plane of 1 and yi + zj.

INLINE float off_axis(float y, float z) { return fmax(norm(y, z), 1e-15f); }

// Turns a complex result back into the plane that the point lies in.
INLINE Point in_space(Point p, float y, float z) {
  return xyz(p.x, p.y * y / off_axis(y, z), p.y * z / off_axis(y, z));
}

INLINE Point qsin(float x, float y, float z) { return csin(x, off_axis(y, z)); }
INLINE Point qcos(float x, float y, float z) { return ccos(x, off_axis(y, z)); }
INLINE Point qsinh(float x, float y, float z) { return swapped(csin(off_axis(y, z), x)); }
INLINE Point qcosh(float x, float y, float z) { return conjugate(ccos(off_axis(y, z), x)); }

// The reciprocals divide by the square of the point's own length, not of the divisor's.
INLINE Point over_length2(Point p, float x, float y, float z) {
  return in_space(times(1 / (RADIUS2 + z * z + TINY), p), y, z);
}

/// The quaternion sine.
/// @3d
VARIATION(sinq) { return in_space(qsin(x, y, z), y, z); }

/// The quaternion cosine.
/// @3d
VARIATION(cosq) { return in_space(qcos(x, y, z), y, z); }

/// The quaternion hyperbolic sine.
/// @3d
VARIATION(sinhq) { return in_space(qsinh(x, y, z), y, z); }

/// The quaternion hyperbolic cosine.
/// @3d
VARIATION(coshq) { return in_space(qcosh(x, y, z), y, z); }

/// The quaternion secant.
/// @3d
VARIATION(secq) { return over_length2(conjugate(qcos(x, y, z)), x, y, z); }

/// The quaternion cosecant.
/// @3d
VARIATION(cscq) { return over_length2(conjugate(qsin(x, y, z)), x, y, z); }

/// The quaternion hyperbolic secant.
/// @3d
VARIATION(sechq) { return over_length2(conjugate(qcosh(x, y, z)), x, y, z); }

/// The quaternion hyperbolic cosecant.
/// @3d
VARIATION(cschq) { return over_length2(conjugate(qsinh(x, y, z)), x, y, z); }

/// The quaternion tangent.
/// @3d
VARIATION(tanq) { return over_length2(cmul(qsin(x, y, z), conjugate(qcos(x, y, z))), x, y, z); }

/// The quaternion cotangent.
/// @3d
VARIATION(cotq) { return over_length2(cmul(qcos(x, y, z), conjugate(qsin(x, y, z))), x, y, z); }

/// The quaternion hyperbolic tangent.
/// @3d
VARIATION(tanhq) { return over_length2(cmul(qsinh(x, y, z), conjugate(qcosh(x, y, z))), x, y, z); }

/// The quaternion exponential.
/// @3d
VARIATION(estiq) { return in_space(cexp(xy(x, off_axis(y, z))), y, z); }

/// The quaternion logarithm.
/// @3d @unscaled
/// @param base 2.718281828459045 1.1..10: The base for x.
VARIATION(loq) {
  const Point l = clog(xy(x, off_axis(y, z)));
  return in_space(xy(l.x / log(k.base), w * l.y), y, z);
}

// A quaternion as two complex numbers, a + bj.
typedef struct {
  Point a, b;
} Quaternion;

INLINE Quaternion quaternion(float t, float i, float j, float k) { return (Quaternion){xy(t, i), xy(j, k)}; }

INLINE Quaternion times_plus(Quaternion p, Quaternion q, Quaternion added) {
  return (Quaternion){plus(added.a, minus(cmul(p.a, q.a), cmul(p.b, conjugate(q.b)))),
                      plus(added.b, plus(cmul(p.a, q.b), cmul(p.b, conjugate(q.a))))};
}

/// The Moebius map (aq + b) / (cq + d) of a quaternion.
/// @3d
/// @param at 1 -2..2: The real part of a.
/// @param ax 0 -2..2: The i part of a.
/// @param ay 0 -2..2: The j part of a.
/// @param az 0 -2..2: The k part of a.
/// @param bt 0 -2..2: The real part of b.
/// @param bx 0 -2..2: The i part of b.
/// @param by 0 -2..2: The j part of b.
/// @param bz 0 -2..2: The k part of b.
/// @param ct 0 -2..2: The real part of c.
/// @param cx 0 -2..2: The i part of c.
/// @param cy 0 -2..2 start=0.5: The j part of c.
/// @param cz 0 -2..2: The k part of c.
/// @param dt 1 -2..2: The real part of d.
/// @param dx 0 -2..2: The i part of d.
/// @param dy 0 -2..2: The j part of d.
/// @param dz 0 -2..2: The k part of d.
VARIATION(mobiq) {
  const Quaternion q = quaternion(x, y, z, 0);
  const Quaternion top =
      times_plus(quaternion(k.at, k.ax, k.ay, k.az), q, quaternion(k.bt, k.bx, k.by, k.bz));
  const Quaternion below =
      times_plus(quaternion(k.ct, k.cx, k.cy, k.cz), q, quaternion(k.dt, k.dx, k.dy, k.dz));
  const Quaternion mirrored = {conjugate(below.a), times(-1, below.b)};
  const Quaternion m = times_plus(top, mirrored, quaternion(0, 0, 0, 0));
  return scaled3(1 / (norm2(below.a) + norm2(below.b)), m.a.x, m.a.y, m.b.x);
}

/// As tanhq, but for Fractorium's dividing by the square of the length once more.
/// @3d
VARIATION(cothq) {
  const Point p = cmul(qsinh(x, y, z), conjugate(qcosh(x, y, z)));
  return over_length2(times(IN_FRACTORIUM ? 1 / (RADIUS2 + z * z + TINY) : 1, p), x, y, z);
}
