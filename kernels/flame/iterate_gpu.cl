// The chaos game on a GPU: one walker a work-item. The host defines GROUP, SHAPES and HOT_BITS.

#include "flame/plot_gpu.cl"
#include "flame/walk.cl"

// Matches group_bytes in app/flame/render/plan.hpp.
typedef struct {
  Point at;
  float color, color2;
  uint key;
  int xform;  // The one that it has chosen for its next step.
} Resting;

// Neighbouring work-items run in lockstep and pay for every shape that any of them takes. There are three
// ways to live with that. A walker's path is the same in all, so the host times them and takes the fastest.
enum {
  AS_THEY_COME,  // Best for a few cheap shapes.
  SORTED,        // The group deals its walkers out again in order of shape. Best for many shapes.
  PATIENT        // Walkers that chose a rare shape wait for a turn that they share. Best if it is dear.
};

typedef struct {
  int counts[2][SHAPES];
  Resting walkers[GROUP];
} Sorter;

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

// The most that any work-item of the group has.
INLINE int most_in_group(local int* shared, int value) {
  if (get_local_id(0) == 0) *shared = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (value > 0) atomic_max(shared, value);
  barrier(CLK_LOCAL_MEM_FENCE);
  const int most = *shared;
  barrier(CLK_LOCAL_MEM_FENCE);
  return most;
}

INLINE Walker move_walker(const Resting* self, uint salt, uint word, Numbers n) {
  Walker w = {self->at, self->color, self->color2, 0, variation_rng(self->key, salt)};
#define MOVE(shape)       \
  case shape:             \
    shape_##shape(&w, n); \
    break;
  enter_xform(&w, n);
  switch (SHAPE_OF(word)) { FOR_EACH_MOVE(MOVE) }
  leave_xform(&w, n);
  return w;
}

// Takes a walker through the final xforms and the camera to its cell, or -1.
INLINE int show_walker(const Walk* walk, global const uint* restrict table, Numbers numbers, Walker* w) {
#define FINAL(index, shape) APPLY_FINAL(*w, shape, numbers + NUMBERS_OF(table[walk->xforms + index]))
  FOR_EACH_FINAL(FINAL)
  if (walk->has_camera) apply_camera(walk, w);
  return w->hidden ? -1 : cell_of(walk, w->at.x, w->at.y);
}

INLINE ulong shade_walker(const Walk* walk, local const ulong* gradient, global const ulong* restrict palette,
                          Walker* w, float opacity) {
  const uint bits = dither_bits(w->rng);
  const int across = palette_step(walk, w->color, walk->palette_last[0], bits);
  const ulong color = walk->palette_height == 1 && walk->palette_width <= 256
                          ? gradient[across]
                          : palette[palette_row(walk, w->color2, bits) + across];
  return opacity == 1.0f ? color : make_hit(color, hit_share(opacity, bits));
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
  local int steps_left;
  const int id = get_local_id(0);
  clear_hot_cells(&hot);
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
  uint salt = step_salt(launch.clock);
  if (launch.restart) {
    const uint key = walker_key(launch.seed, get_global_id(0));
    const Walker w = new_walker(key + step_salt(~launch.clock));
    self = (Resting){w.at, w.color, w.color2, key, choose_xform(&walk, table, walk.xforms, hash(key + salt))};
  }

  Plotter plotter = {words, carries, walk.grid_width * walk.grid_height};
  uint hits = 0, bad_points = 0;
  int step = 0;
  for (int turn = 0, end = launch.steps; turn < end; end += most_in_group(&steps_left, launch.steps - step)) {
    for (; turn < end; ++turn) {
      if (SHAPES > 1 && launch.order == SORTED)
        self = sort_by_shape(&sorter, self, SHAPE_OF(table[self.xform]), turn & 1);
      const bool waits = SHAPES > 1 && launch.order == PATIENT &&
                         ((turn & table[walk.waits + self.xform]) || step == launch.steps);
      if (!waits) {
        const uint word = table[self.xform];
        Numbers n = numbers + NUMBERS_OF(word);
        Walker w = move_walker(&self, salt, word, n);
        const int bad = reseed_if_bad(&w);
        salt = step_salt(launch.clock + ++step);
        self = (Resting){w.at, w.color, w.color2, self.key,
                         choose_xform(&walk, table, self.xform, hash(self.key + salt))};
        const bool seen = step > launch.unseen;
        bad_points += seen & bad;
        const int cell = seen && !bad && OPACITY(n) > 0.0f ? show_walker(&walk, table, numbers, &w) : -1;
        if (cell >= 0) {
          ++hits;
          plot(&plotter, &hot, cell, shade_walker(&walk, gradient, palette, &w, OPACITY(n)));
        }
      }
    }
  }
  resting[get_global_id(0)] = self;

  atomic_add(totals + COUNT_HITS, hits);
  atomic_add(totals + COUNT_BAD, bad_points);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 2) atomic_add(counters + id, totals[id]);
  finish_plotting(&plotter, &hot);
}
