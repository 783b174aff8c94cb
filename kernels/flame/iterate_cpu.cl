// The chaos game on a CPU: one work-item a core moves a whole group of walkers. Each step sorts them by
// the xform that they chose, so that every xform runs as one vectorised loop, and plots them afterwards,
// so that the cache misses overlap. The host defines GROUP and MAX_XFORMS.

#include "flame/walk.cl"

#define LANES 8
#define ROOM (GROUP + LANES)

// Rounds the count up to whole vectors. What runs over is overwritten by the next xform, or unused.
#define FOR_EACH_WALKER(i, count)                                                                           \
  _Pragma("clang loop vectorize(assume_safety) vectorize_width(8) interleave_count(1)") for (long i = 0;    \
                                                                                             i <            \
                                                                                             (((count) +    \
                                                                                               LANES - 1) & \
                                                                                              -LANES);      \
                                                                                             ++i)

typedef struct {
  float x[ROOM], y[ROOM], z[ROOM], color[ROOM], color2[ROOM];
} Crowd;

// Matches group_bytes in app/flame/render/plan.hpp.
typedef struct {
  Crowd crowd;
  int xform[ROOM];
  uint key[ROOM];
} Resting;

// What a step has to plot.
typedef struct {
  float opacity[ROOM];
  uint rng[ROOM];
  int cell[ROOM];
  uint low[ROOM], high[ROOM];
} Plot;

#define WALKER_AT(crowd, i, rng) \
  {{(crowd)->x[i], (crowd)->y[i], (crowd)->z[i]}, (crowd)->color[i], (crowd)->color2[i], 0, rng}

INLINE void put_walker(Crowd* crowd, long i, const Walker* w) {
  crowd->x[i] = w->at.x;
  crowd->y[i] = w->at.y;
  crowd->z[i] = w->at.z;
  crowd->color[i] = w->color;
  crowd->color2[i] = w->color2;
}

// Has each walker choose its next xform, and copies them in that order. Xform k gets starts[k] onwards.
INLINE void sort_by_xform(const Walk* walk, global const uint* restrict table, Resting* self, int count,
                          uint salt, Crowd* sorted, int* starts) {
  int place[ROOM];
  FOR_EACH_WALKER(i, count)
  self->xform[i] = choose_xform(walk, table, self->xform[i], hash(self->key[i] + salt));
  for (int k = 0; k <= walk->xforms; ++k) starts[k] = 0;
#pragma unroll 4
  for (int i = 0; i < count; ++i) place[i] = starts[self->xform[i] + 1]++;
  for (int k = 0; k < walk->xforms; ++k) starts[k + 1] += starts[k];
#pragma unroll 4
  for (int i = 0; i < count; ++i) {
    const int to = place[i] += starts[self->xform[i]];
    sorted->x[to] = self->crowd.x[i];
    sorted->y[to] = self->crowd.y[i];
    sorted->color[to] = self->crowd.color[i];
  }
  if (walk->uses_z) {
    for (int i = 0; i < count; ++i) sorted->z[place[i]] = self->crowd.z[i];
  }
  if (walk->palette_height > 1) {
    for (int i = 0; i < count; ++i) sorted->color2[place[i]] = self->crowd.color2[i];
  }
}

// A private copy of an xform's numbers can stay in registers, even where a branch guards their use.
#define COPY_NUMBERS(shape, word)                                                             \
  float own[NUMBER_COUNT_##shape + 1];                                                        \
  for (int j = 0; j <= NUMBER_COUNT_##shape; ++j) own[j] = numbers[NUMBERS_OF(word) + j - 1]; \
  Numbers n = own + 1;

INLINE void move_walkers(const Walk* walk, global const uint* restrict table, global const float* numbers,
                         const Crowd* sorted, const int* starts, uint salt, Resting* self, Plot* plot) {
  for (int k = 0; k < walk->xforms; ++k) {
    const long first = starts[k];
    const int count = starts[k + 1] - first;
    if (count == 0) continue;
#define MOVE(shape)                                         \
  case shape: {                                             \
    COPY_NUMBERS(shape, table[k])                           \
    FOR_EACH_WALKER(lane, count) {                          \
      const long i = first + lane;                          \
      Walker w = WALKER_AT(sorted, i, self->key[i] + salt); \
      shape_##shape(&w, n);                                 \
      put_walker(&self->crowd, i, &w);                      \
      self->xform[i] = k;                                   \
      plot->opacity[i] = w.hidden ? 0.0f : OPACITY(n);      \
      plot->rng[i] = w.rng;                                 \
    }                                                       \
  } break;
    switch (SHAPE_OF(table[k])) { FOR_EACH_MOVE(MOVE) }
  }
}

// Returns how many were bad.
INLINE int reseed_walkers(Crowd* crowd, Plot* plot, int count) {
  int suspect = 0;
  FOR_EACH_WALKER(i, count) {
    suspect |= !(fabs(crowd->x[i]) + fabs(crowd->y[i]) + fabs(crowd->z[i]) + fabs(crowd->color[i]) <= 1e10f);
  }
  if (!suspect) return 0;
  int bad_points = 0;
  FOR_EACH_WALKER(i, count) {
    Walker w = WALKER_AT(crowd, i, plot->rng[i]);
    const int bad = reseed_if_bad(&w);
    put_walker(crowd, i, &w);
    plot->opacity[i] = bad ? 0.0f : plot->opacity[i];
    bad_points += bad;
  }
  return bad_points;
}

// Takes the walkers through the final xforms and the camera, using `spare` for the results if need be.
INLINE const Crowd* show_walkers(const Walk* walk, global const uint* restrict table,
                                 global const float* numbers, const Crowd* crowd, Crowd* spare, Plot* plot,
                                 int count) {
#define SHOW_EACH(change)                                  \
  FOR_EACH_WALKER(i, count) {                              \
    Walker w = WALKER_AT(crowd, i, plot->rng[i]);          \
    change;                                                \
    put_walker(spare, i, &w);                              \
    plot->opacity[i] = w.hidden ? 0.0f : plot->opacity[i]; \
    plot->rng[i] = w.rng;                                  \
  }                                                        \
  crowd = spare;
#define FINAL(index, shape) \
  {COPY_NUMBERS(shape, table[walk->xforms + index]) SHOW_EACH(APPLY_FINAL(w, shape, n))}
  FOR_EACH_FINAL(FINAL)
  if (walk->has_camera) {
    SHOW_EACH(apply_camera(walk, &w))
  }
  return crowd;
}

// Returns how many landed.
INLINE int plot_walkers(const Walk* walk, const Crowd* crowd, Plot* plot, int count,
                        global const uint* restrict palette, global ulong* words, global uint* carries,
                        bool shared_plane) {
  int shades[ROOM];
  FOR_EACH_WALKER(i, count) {
    const uint bits = random_bits(plot->rng + i);
    const int cell = cell_of(walk, crowd->x[i], crowd->y[i]);
    plot->cell[i] = plot->opacity[i] > 0.0f ? cell : -1;
    plot->rng[i] = bits;
    shades[i] = palette_step(walk, crowd->color2[i], walk->palette_height, bits) * walk->palette_width +
                palette_step(walk, crowd->color[i], walk->palette_width, bits);
  }
  int landed[ROOM];
  int hits = 0;
#pragma unroll 4
  for (int i = 0; i < count; ++i) {
    shades[i] = palette[shades[i]];
    landed[hits] = i;
    hits += plot->cell[i] >= 0;
  }
  FOR_EACH_WALKER(i, count) {
    plot->low[i] = hit_half(shades[i], plot->opacity[i], plot->rng[i]);
    plot->high[i] = hit_half((uint)shades[i] >> 16, plot->opacity[i], plot->rng[i]);
  }
  enum { AHEAD = 24 };
  for (int h = 0; h < hits; ++h) {
    __builtin_prefetch((const void*)(size_t)(words + plot->cell[landed[min(h + AHEAD, hits - 1)]]), 1);
    const int i = landed[h], cell = plot->cell[i];
    const ulong hit = (ulong)plot->high[i] << 32 | plot->low[i];
    ulong word;
    if (shared_plane) {
      word = add_atomically(words + cell, hit);
    } else {
      word = words[cell];
      words[cell] = word + hit;
    }
    const ulong carried = carry_bits(word, hit);
    if (__builtin_expect(carried != 0, 0)) count_carries(carries, cell, carried);
  }
  return hits;
}

kernel void iterate(const Walk walk_argument, const Launch launch, global const uint* restrict table,
                    global const float* restrict numbers, global const uint* restrict palette,
                    global Resting* resting, global ulong* words, global uint* carries,
                    global uint* counters) {
  const Walk walk = walk_argument;
  const int count = launch.walkers;
  // A driver may give one thread several work-items while another has none, so there are many more than
  // groups, and each takes the next group that is left.
  for (int group; (group = atomic_inc(counters + COUNT_JOBS)) < launch.groups;) {
    Resting self = resting[group];
    if (launch.restart) {
      for (int i = 0; i < ROOM; ++i) {
        self.key[i] = walker_key(launch.seed, group * ROOM + i);
        const Walker w = new_walker(self.key[i] + step_salt(~launch.clock));
        put_walker(&self.crowd, i, &w);
        self.xform[i] = walk.xforms;
      }
    }
    Crowd spare = self.crowd;
    Plot plot;
    int starts[MAX_XFORMS + 1];
    global ulong* plane = words + (size_t)(group % launch.planes) * walk.grid_width * walk.grid_height;
    uint hits = 0, bad_points = 0;
    for (int step = 0; step < launch.steps; ++step) {
      const uint salt = step_salt(launch.clock + step);
      sort_by_xform(&walk, table, &self, count, salt, &spare, starts);
      move_walkers(&walk, table, numbers, &spare, starts, salt, &self, &plot);
      const int bad = reseed_walkers(&self.crowd, &plot, count);
      if (step < launch.unseen) continue;
      bad_points += bad;
      const Crowd* shown = show_walkers(&walk, table, numbers, &self.crowd, &spare, &plot, count);
      hits +=
          plot_walkers(&walk, shown, &plot, count, palette, plane, carries, launch.planes < launch.groups);
    }
    resting[group] = self;
    atomic_add(counters + COUNT_HITS, hits);
    atomic_add(counters + COUNT_BAD, bad_points);
  }
}
