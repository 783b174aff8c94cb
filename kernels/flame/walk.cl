// The parts of the chaos game that CPUs and GPUs share. Before this file the host writes shape_N and
// prepare_N for each distinct structure of xform, FOR_EACH_SHAPE(X) and FOR_EACH_FINAL(X).

#include "flame/histogram.cl"

// Matches struct Walk in app/flame/render/walk_tables.hpp.
typedef struct {
  float to_cells[6];  // An affine from the plane to the whole picture's cells.
  float turn[9];      // The 3D camera's rotation, by rows.
  float shift[3];     // Added after the rotation.
  float perspective, depth_blur;
  float blur_growth[3];  // The blur is scaled by their dot product with (1, x * x, y * y).
  int hides_behind;      // Whether points behind the eye are dropped, where most programs mirror them.
  int has_camera;
  int uses_z;
  int xforms;
  int column_mask;  // One less than the length of a row of the choice table.
  int row_stride;   // 0 without xaos, when every xform has the same row.
  int rows;         // Where the choice table starts.
  int shares;       // Where a row starts that has the chance of all the xforms before each, out of 2^32.
  int waits;        // Where a row starts that has a mask of the turns that each xform sits out.
  int palette_width, palette_height;
  float palette_last[2];  // The last column and row.
  float palette_blend;    // 1/4096 to blend neighbouring colours, else 0.
  float low[2], high[2];  // The grid's corners, which are positive so that truncation rounds down.
  uint grid_width, grid_height, first_cell;
} Walk;

// Matches struct Launch in app/flame/render/accumulator.cpp.
typedef struct {
  uint seed;
  uint clock;  // Counts steps since the picture began.
  int steps;
  int unseen;   // How many of the steps are not plotted, while new walkers settle.
  int restart;  // Whether to begin with new walkers.
  int walkers;  // In each group.
  int groups;
  int planes;
  int order;  // How a GPU deals with xforms of different shapes.
} Launch;

enum { COUNT_HITS, COUNT_BAD, COUNT_JOBS };

// The table starts with one word for each xform, finals last: its shape, and where its numbers are.
#define SHAPE_OF(word) ((word) >> 20)
#define NUMBERS_OF(word) ((word) & 0xfffff)
#define OPACITY(n) ((n)[-1])

// A walker's random numbers start afresh at each step from its key and the clock. With one long stream
// each, 32 bits would soon have walkers retrace each other's paths.
INLINE uint walker_key(uint seed, uint index) { return hash(hash(index) ^ seed); }
INLINE uint step_salt(uint clock) { return hash(clock * 0x2c1b3c6du + 1); }

// Apart from the number that chose the xform, or a rare xform would only ever see a few streams.
INLINE uint variation_rng(uint key, uint salt) { return key * 0x2c1b3c6du + salt; }

INLINE Point random_point(uint* rng) {
  const uint bits = random_bits(rng);
  const Point p = {(int)(bits & 0xffff) * 0x1p-15f - 0.99998f, (int)(bits >> 16) * 0x1p-15f - 0.99998f, 0.0f};
  return p;
}

INLINE Walker new_walker(uint rng) {
  Walker w;
  w.at = random_point(&rng);
  w.color = random_unit(&rng);
  w.color2 = random_unit(&rng);
  return w;
}

// Walker's alias method: a column holds its own xform up to a threshold, and another above it.
INLINE int choose_xform(const Walk* walk, global const uint* restrict table, int last, uint bits) {
  const int column = bits & walk->column_mask;
  const uint entry = table[walk->rows + last * walk->row_stride + column];
  return (int)(bits >> 12) < (int)(entry >> 12) ? column : (int)(entry & 0xfff);
}

// Moves a point that has left the numbers behind to a random place, and returns whether it had.
INLINE int reseed_if_bad(Walker* w) {
  const int bad = !((fabs(w->at.x) <= 1e10f) & (fabs(w->at.y) <= 1e10f));
  if (bad) w->at = random_point(&w->rng);
  if (!(fabs(w->at.z) <= 1e10f)) w->at.z = 0.0f;
  if (!(fabs(w->color) <= 1e10f)) w->color = 0.0f;
  return bad;
}

#define APPLY_XFORM(w, shape, n) (enter_xform(&(w), n), shape_##shape(&(w), n), leave_xform(&(w), n))

// A final xform's opacity is the chance that it applies.
#define APPLY_FINAL(w, shape, n) \
  if (OPACITY(n) >= 1.0f || random_unit(&(w).rng) < OPACITY(n)) APPLY_XFORM(w, shape, n);

INLINE void apply_camera(const Walk* walk, Walker* w) {
  const Point p = w->at;
  const float* m = walk->turn;
  const float x = m[0] * p.x + m[1] * p.y + m[2] * p.z + walk->shift[0];
  const float y = m[3] * p.x + m[4] * p.y + m[5] * p.z + walk->shift[1];
  const float z = m[6] * p.x + m[7] * p.y + m[8] * p.z + walk->shift[2];
  const float angle = random_unit(&w->rng) * (2.0f * M_PI_F);
  const float growth = walk->blur_growth[0] + walk->blur_growth[1] * x * x + walk->blur_growth[2] * y * y;
  const float blur = random_unit(&w->rng) * walk->depth_blur * growth * z;
  const float distance = 1.0f - walk->perspective * z;
  const float scale = (walk->hides_behind & (distance <= 0.0f)) ? 1e20f : 1.0f / distance;
  w->at.x = (x + blur * cos(angle)) * scale;
  w->at.y = (y + blur * sin(angle)) * scale;
}

// The cell that a point falls in, or -1. Every tile of a picture rounds alike, so they join exactly.
INLINE int cell_of(const Walk* walk, float x, float y) {
  const float* m = walk->to_cells;
  const float column = m[0] * x + (m[2] * y + m[4]), row = m[1] * x + (m[3] * y + m[5]);
  const bool inside =
      (column >= walk->low[0]) & (column < walk->high[0]) & (row >= walk->low[1]) & (row < walk->high[1]);
  return inside ? (uint)(int)row * walk->grid_width + (int)column - walk->first_cell : -1;
}

// Good enough for rounding, and half the work of a random number.
INLINE uint dither_bits(uint rng) {
  const uint mixed = (rng ^ (rng >> 15)) * 0x735a2d97u;
  return mixed ^ (mixed >> 16);
}

// Blending picks one of two neighbours at random, which sums to the blend and takes one look-up.
INLINE int palette_step(const Walk* walk, float position, float last, uint bits) {
  const float at = position * last + position + (int)(bits >> 20) * walk->palette_blend;
  const float capped = at < last ? at : last;
  return (int)(capped > 0.0f ? capped : 0.0f);
}

INLINE int palette_row(const Walk* walk, float color2, uint bits) {
  return palette_step(walk, color2, walk->palette_last[1], bits << 12) * walk->palette_width;
}

// An opacity in 256ths, in the high bits, and a random byte for make_hit in the low ones.
INLINE uint hit_share(float opacity, uint bits) {
  return ((uint)(int)(opacity * 0x1p20f) + (bits & 0xfff)) >> 12 << 8 | (bits >> 12 & 255);
}

// Scales all four fields of a palette entry at once. Both roundings are at random, so the mean is exact.
INLINE ulong make_hit(ulong entry, uint share) {
  return (entry * (share >> 8) + (share & 255) * 0x0001000100010001ul) >> 8 & 0x00ff00ff00ff00fful;
}

// Works out what the variations derive from their parameters.
kernel void prepare(global const uint* table, global float* numbers, int count) {
  if (get_global_id(0) >= count) return;
  const uint word = table[get_global_id(0)];
#define PREPARE(shape) \
  if (SHAPE_OF(word) == shape) prepare_##shape(numbers + NUMBERS_OF(word));
  FOR_EACH_SHAPE(PREPARE)
}
