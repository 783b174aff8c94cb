// The synth variation: a waveform of up to five layers, and many ways to bend the plane by it.

typedef struct {
  float height, type, skew, frequency, phase, layer;
} SynthWave;

INLINE float synth_shape(SynthWave wave, float at) {
  float t = fraction((wave.phase + at * wave.frequency) / TAU);
  const float middle = 0.5f + 0.5f * wave.skew;
  if (wave.skew != 0) t = 0.5f + 0.5f * (t - middle) / nonzero(t > middle ? 1 - middle : middle);
  const int type = (int)wave.type;
  // One cosine serves the sine, the cosine and both polygons.
  const float c = cos(type < 2 ? TAU * t - (type == 0 ? PI / 2 : 0) : TAU * (t - 0.5f) / wave.frequency);
  return type < 2    ? c
         : type == 2 ? (t > 0.5f ? 1 : -1)
         : type == 3 ? 1 - 2 * t
         : type == 4 ? (t > 0.5f ? 3 - 4 * t : 2 * t - 1)
         : type == 5 ? 8 * sq(t - 0.5f) - 1
         : type == 6 ? 2 * sqrt(t) - 1
         : type == 7 ? 1 / nonzero(c) - 1
                     : c / nonzero(1 - c);
}

INLINE float synth_layer(float value, float base, SynthWave wave, float at) {
  if (wave.height == 0) return value;
  const float v = wave.height * synth_shape(wave, at);
  return wave.layer == 0   ? value + v
         : wave.layer == 1 ? value * (1 + v)
         : wave.layer == 2 ? fmax(value, base + v)
                           : fmin(value, base + v);
}

#define SYNTH_LAYER(value, n, at) \
  synth_layer(value, k.a, (SynthWave){k.n, k.n##_type, k.n##_skew, k.n##_frq, k.n##_phs, k.n##_layer}, at)

#define SYNTH_AT(at)                                                                                        \
  blend(1,                                                                                                  \
        SYNTH_LAYER(SYNTH_LAYER(SYNTH_LAYER(SYNTH_LAYER(SYNTH_LAYER(k.a, b, at), c, at), d, at), e, at), f, \
                    at),                                                                                    \
        k.mix)

// Scales v by m near 1, and less and less towards 0 and far away, along two quadratic Bezier curves.
INLINE float scaled_smoothly(float v, float m) {
  const float size = fabs(v), by = fabs(m), inverse = 1 / fmax(by, 1e-10f);
  const float end = fmax(2 * by, inverse), lean = fmin(by, inverse);
  const float rising = size / (lean + sqrt(fmax(lean * lean + (1 - 2 * lean) * size, TINY)));
  const float falling = by < 1 ? sqrt((size - 1) / (end - 1)) : 1 - by + sqrt(sq(by - 1) + size - 1);
  const float bump = size > end || by == 1 ? 0 : size <= 1 ? sq(rising) : sq(1 - falling);
  return side_of(v) * side_of(m) * (size + (by - 1) * bump);
}

// Fractorium numbers the modes from 12 on in another order.
INLINE int synth_mode_from_fractorium(int mode) {
  if (mode >= 12 && mode <= 18) return mode + 989;
  return mode == 21 ? 16 : mode == 22 || mode == 23 ? mode - 8 : mode >= 19 ? mode - 7 : mode;
}

/// Bends the plane by a waveform that is built from up to five waves.
/// @param a 1 -2..2: The waveform's base level.
/// @param mode 3 0..19 whole: What it bends: 0 to 5 circles, 6 to 11 the axes; 1001 to 1007 imitate others.
/// @param power -2 -4..4: The power of the distance, or the width of a blur.
/// @param mix 1 0..1: How much of the waveform is used.
/// @param smooth 0 0..1 whole: 1 fades its effect near the centre and far away.
/// @param b 0 -2..2 start=0.3: The height of wave b.
/// @param b_type 0 0..8 whole: Sine, cosine, square, saw, triangle, concave, convex, polygon or its inverse.
/// @param b_skew 0 -1..1: Leans it.
/// @param b_frq 1 0..12 start=5: Its frequency.
/// @param b_phs 0 -3.14..3.14: Its phase.
/// @param b_layer 0 0..3 whole: It is added, multiplied, or taken as a floor or a ceiling.
/// @param c 0 -2..2: The height of wave c.
/// @param c_type 0 0..8 whole: Sine, cosine, square, saw, triangle, concave, convex, polygon or its inverse.
/// @param c_skew 0 -1..1: Leans it.
/// @param c_frq 1 0..12: Its frequency.
/// @param c_phs 0 -3.14..3.14: Its phase.
/// @param c_layer 0 0..3 whole: It is added, multiplied, or taken as a floor or a ceiling.
/// @param d 0 -2..2: The height of wave d.
/// @param d_type 0 0..8 whole: Sine, cosine, square, saw, triangle, concave, convex, polygon or its inverse.
/// @param d_skew 0 -1..1: Leans it.
/// @param d_frq 1 0..12: Its frequency.
/// @param d_phs 0 -3.14..3.14: Its phase.
/// @param d_layer 0 0..3 whole: It is added, multiplied, or taken as a floor or a ceiling.
/// @param e 0 -2..2: The height of wave e.
/// @param e_type 0 0..8 whole: Sine, cosine, square, saw, triangle, concave, convex, polygon or its inverse.
/// @param e_skew 0 -1..1: Leans it.
/// @param e_frq 1 0..12: Its frequency.
/// @param e_phs 0 -3.14..3.14: Its phase.
/// @param e_layer 0 0..3 whole: It is added, multiplied, or taken as a floor or a ceiling.
/// @param f 0 -2..2: The height of wave f.
/// @param f_type 0 0..8 whole: Sine, cosine, square, saw, triangle, concave, convex, polygon or its inverse.
/// @param f_skew 0 -1..1: Leans it.
/// @param f_frq 1 0..12: Its frequency.
/// @param f_phs 0 -3.14..3.14: Its phase.
/// @param f_layer 0 0..3 whole: It is added, multiplied, or taken as a floor or a ceiling.
VARIATION(synth) {
  const int mode = IN_FRACTORIUM ? synth_mode_from_fractorium((int)k.mode) : (int)k.mode;
  const float u = RANDOM, v = RANDOM, spread = RANDOM;
  const bool blurs = mode == 2 || mode == 3 || mode == 12 || mode == 13;
  const float bearing = blurs ? TAU * spread - PI : BEARING;
  const float size = mode == 2 || mode == 3 ? sq((u + v) / 2) : mode == 13 ? u * u : RADIUS2;
  const float power = mode == 0 ? k.power + 1 : mode == 3 ? -k.power : mode == 1004 ? k.power / 2 : k.power;
  const float raised = pow(size + 1e-20f, power / 2);
  const float ring = 1 + 0.1f * (u + v - 1) * k.power, width = sq(k.power) + TINY;

  // Where the waveform is read, and where else for the modes that read it twice.
  float at = bearing;
  if (mode == 4) at = 2 * asin(2 * spread - 1);
  if ((mode >= 6 && mode <= 11) || mode == 17 || mode == 18 || mode == 1001 || mode == 1007) at = x;
  if ((mode >= 14 && mode <= 16) || mode == 1002) at = raised;
  if (mode == 1004) at = bearing / 2 + (u < 0.5f ? PI : 0);
  if (mode == 1005) at = PI * raised;
  if (mode == 1006) at = RADIUS * (2 - width) - 2 * width * floor((RADIUS + width) / (2 * width));
  const float other = mode > 1001 ? at + PI / 2 : y;
  const Point wave = xy(SYNTH_AT(at), SYNTH_AT(other));

  if (mode > 1000) {
    const Point plain = xy(sin(at), sin(other));
    const Point s = either(k.smooth == 0 && mode != 1001, xy(plain.x * wave.x, plain.y * wave.y),
                           plus(times(1 - k.mix, plain), minus(wave, xy(1, 1))));
    if (mode == 1002) return cmul(xy(x, y), s);
    if (mode == 1003) return xy(s.x / raised, s.y * raised);
    if (mode == 1004) return times(raised, swapped(s));
    if (mode == 1007) return scaled(raised, s.x, y);
    return times(mode == 1005 ? bearing / PI : mode == 1006 ? bearing : 1, s);
  }
  const float radius = mode == 1                 ? RADIUS / (RADIUS2 / 4 + 1)
                       : mode == 4 || mode == 12 ? ring
                       : mode == 5 || mode == 19 ? RADIUS
                       : mode == 7 || mode == 8  ? y
                                                 : raised;
  const float bent = k.smooth == 0 ? radius * wave.x : scaled_smoothly(radius, wave.x);
  if (mode >= 6 && mode <= 8)
    return xy(mode == 7 ? x : k.smooth == 0 ? x * wave.y : scaled_smoothly(x, wave.y), mode == 6 ? y : bent);
  if (mode >= 9 && mode <= 11) return xy(mode == 10 ? x : x + wave.y - 1, mode == 9 ? y : y + wave.x - 1);
  if (mode == 17 || mode == 18) return xy(mode == 17 ? x : 2 * (wave.y - 1) - x, 2 * (wave.x - 1) - y);
  if (mode == 4) return xy(at / PI, bent - 1);
  if (mode == 15) return plus(xy(x, y), scaled((wave.x - 1) / RADIUS, y, -x));
  const bool twists = mode == 14 || mode == 16;
  const float reach = twists       ? raised
                      : mode == 2  ? bent * (u + v) / 2
                      : mode == 13 ? wave.x + 0.1f * raised
                      : mode == 19 ? pow(bent, k.power)
                                   : bent;
  return swapped(polar(reach, twists ? bearing + wave.x - 1 : bearing));
}
