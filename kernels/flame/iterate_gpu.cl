// The chaos game on a GPU: one walker a work-item. The host defines GROUP, SHAPES and HOT_BITS.

#include "flame/walk.cl"

#define HOT_CELLS (1 << HOT_BITS)
#define NO_CELL (-1)

// Atomic additions to one address queue up, so a bright spot would hold back the whole device. Each group
// therefore sums some cells on chip. The first cell to ask for a slot keeps it for the launch, and the
// brighter a cell, the sooner it asks.
typedef struct {
  int cell[HOT_CELLS];
  uint sums[4][HOT_CELLS];
} HotCells;

INLINE bool add_if_hot(local HotCells* hot, int cell, uint low, uint high) {
  const uint slot = (uint)cell * 0x9e3779b1u >> (32 - HOT_BITS);
  int owner = ((volatile local int*)hot->cell)[slot];
  if (owner == NO_CELL) owner = atomic_cmpxchg(hot->cell + slot, NO_CELL, cell);
  if (owner != cell && owner != NO_CELL) return false;
  atomic_add(hot->sums[0] + slot, low & 0xffff);
  atomic_add(hot->sums[1] + slot, low >> 16);
  atomic_add(hot->sums[2] + slot, high & 0xffff);
  atomic_add(hot->sums[3] + slot, high >> 16);
  return true;
}

// Matches group_bytes in app/flame/render/plan.hpp.
typedef struct {
  Point at;
  float color, color2;
  uint key;
  int xform;
} Resting;

typedef struct {
  int counts[2][SHAPES];
  Resting walkers[GROUP];
} Sorter;

// Neighbouring work-items run in lockstep and pay for every shape that any of them takes. This deals the
// group's walkers out again in order of shape. A walker takes its key along, so its path stays the same.
INLINE Resting sort_by_shape(local Sorter* sorter, Resting walker, int shape, int turn) {
  const int id = get_local_id(0);
  int place = atomic_inc(sorter->counts[turn] + shape);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int s = 0; s < SHAPES - 1; ++s) place += s < shape ? sorter->counts[turn][s] : 0;
  for (int s = id; s < SHAPES; s += GROUP) sorter->counts[1 - turn][s] = 0;
  sorter->walkers[place] = walker;
  barrier(CLK_LOCAL_MEM_FENCE);
  return sorter->walkers[id];
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void iterate(
    const Walk walk, const Launch launch, global const uint* restrict table,
    global const float* restrict all_numbers, global const ulong* restrict palette, global Resting* resting,
    global ulong* words, global uint* carries, global uint* counters, local float* near_numbers,
    int number_count) {
  local HotCells hot;
  local Sorter sorter;
  local ulong gradient[256];
  local uint totals[2];
  const int id = get_local_id(0);
  for (int i = id; i < HOT_CELLS; i += GROUP) {
    hot.cell[i] = NO_CELL;
    for (int field = 0; field < 4; ++field) hot.sums[field][i] = 0;
  }
  for (int i = id; i < SHAPES; i += GROUP) sorter.counts[0][i] = 0;
  for (int i = id; i < min(walk.palette_width, 256); i += GROUP) gradient[i] = palette[i];
  if (id < 2) totals[id] = 0;
#if NEAR_NUMBERS
  for (int i = id; i < number_count; i += GROUP) near_numbers[i] = all_numbers[i];
  Numbers numbers = near_numbers;
#else
  Numbers numbers = all_numbers;
#endif
  barrier(CLK_LOCAL_MEM_FENCE);

  Resting self = resting[get_global_id(0)];
  if (launch.restart) {
    self.key = walker_key(launch.seed, get_global_id(0));
    const Walker w = new_walker(self.key + step_salt(~launch.clock));
    self = (Resting){w.at, w.color, w.color2, self.key, walk.xforms};
  }

  const uint cells = walk.grid_width * walk.grid_height;
  uint hits = 0, bad_points = 0;
  // An addition's carries are looked at one step later, when its answer has long arrived.
  ulong last_word = 0, last_hit = 0;
  int last_cell = 0;
  for (int step = 0; step < launch.steps; ++step) {
    const uint salt = step_salt(launch.clock + step);
    self.xform = choose_xform(&walk, table, self.xform, hash(self.key + salt));
    if (SHAPES > 1 && launch.sorted)
      self = sort_by_shape(&sorter, self, SHAPE_OF(table[self.xform]), step & 1);

    const uint word = table[self.xform];
    Numbers n = numbers + NUMBERS_OF(word);
    Walker w = {self.at, self.color, self.color2, 0, self.key + salt};
#define MOVE(shape)       \
  case shape:             \
    shape_##shape(&w, n); \
    break;
    switch (SHAPE_OF(word)) { FOR_EACH_MOVE(MOVE) }
    const int bad = reseed_if_bad(&w);
    self = (Resting){w.at, w.color, w.color2, self.key, self.xform};
    if (step < launch.unseen) continue;
    bad_points += bad;
    const float opacity = OPACITY(n);
    if (bad || opacity == 0.0f) continue;

#define FINAL(index, shape) APPLY_FINAL(w, shape, numbers + NUMBERS_OF(table[walk.xforms + index]))
    FOR_EACH_FINAL(FINAL)
    if (walk.has_camera) apply_camera(&walk, &w);
    const int cell = cell_of(&walk, w.at.x, w.at.y);
    if (cell < 0 || w.hidden) continue;

    ++hits;
    const uint bits = random_bits(&w.rng);
    const int across = palette_step(&walk, w.color, walk.palette_width, bits);
    const ulong color =
        walk.palette_height == 1 && walk.palette_width <= 256
            ? gradient[across]
            : palette[palette_step(&walk, w.color2, walk.palette_height, bits) * walk.palette_width + across];
    const ulong hit = opacity == 1.0f ? color : make_hit(color, hit_share(opacity, bits));
    if (add_if_hot(&hot, cell, (uint)hit, (uint)(hit >> 32))) continue;
    const ulong carried = carry_bits(last_word, last_hit);
    if (carried) count_carries(carries, last_cell, carried);
    last_cell = cell;
    last_hit = hit;
    last_word = add_atomically(words + word_of(cell, cells), last_hit);
  }
  count_carries(carries, last_cell, carry_bits(last_word, last_hit));
  resting[get_global_id(0)] = self;

  atomic_add(totals + COUNT_HITS, hits);
  atomic_add(totals + COUNT_BAD, bad_points);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 2) atomic_add(counters + id, totals[id]);
  for (int i = id; i < HOT_CELLS; i += GROUP) {
    const uint sums[4] = {hot.sums[0][i], hot.sums[1][i], hot.sums[2][i], hot.sums[3][i]};
    if (sums[3]) add_sums(words + word_of(hot.cell[i], cells), carries, hot.cell[i], sums);
  }
}
