// The chaos game on a CPU: one work-item a core moves a whole group of walkers. Each step sorts them by
// the xform that they chose, so that every xform runs as one vectorised loop, and plots them afterwards,
// so that the cache misses overlap. The host defines GROUP and MAX_XFORMS.

#include "flame/walk.cl"
#include "hints.cl"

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

// What a step has to plot, besides the walkers.
typedef struct {
  float opacity[ROOM];
  uint rng[ROOM];
} Plot;

// A step's hits. A miss is a hit of no weight on cell 0, which saves a branch that cannot be predicted.
#define LOOK_AHEAD 48
typedef struct {
  uint cell[ROOM + LOOK_AHEAD], shade[ROOM], share[ROOM];
} Hits;

#define WALKER_AT(crowd, i, rng) \
  {{(crowd)->x[i], (crowd)->y[i], (crowd)->z[i]}, (crowd)->color[i], (crowd)->color2[i], 0, rng}

INLINE void put_walker(Crowd* crowd, long i, const Walker* w) {
  crowd->x[i] = w->at.x;
  crowd->y[i] = w->at.y;
  crowd->z[i] = w->at.z;
  crowd->color[i] = w->color;
  crowd->color2[i] = w->color2;
}

// With xaos, each walker chooses its next xform. Xform k gets the walkers from[starts[k]] onwards.
INLINE void sort_by_choice(const Walk* walk, global const uint* restrict table, Resting* self, int count,
                           uint salt, uint* from, int* starts) {
  uint place[ROOM];
  FOR_EACH_WALKER(i, count) {
    self->xform[i] = choose_xform(walk, table, self->xform[i], hash(self->key[i] + salt));
  }
  for (int k = 0; k <= walk->xforms; ++k) starts[k] = 0;
  for (long i = 0; i < count; i += 4) {
    const int4 k = vload4(0, self->xform + i) + 1;
    place[i] = starts[k.x]++, place[i + 1] = starts[k.y]++, place[i + 2] = starts[k.z]++,
    place[i + 3] = starts[k.w]++;
  }
  for (int k = 0; k < walk->xforms; ++k) starts[k + 1] += starts[k];
  FOR_EACH_WALKER(i, count) place[i] += starts[self->xform[i]];
  for (long i = 0; i < count; i += 4) {
    const uint4 to = vload4(0, place + i);
    from[to.x] = i, from[to.y] = i + 1, from[to.z] = i + 2, from[to.w] = i + 3;
  }
}

// Without xaos no sort is needed: the walkers are shuffled, and each xform takes its share of them. The
// count is a power of two, so any odd stride visits each walker once.
INLINE void deal_at_random(const Walk* walk, global const uint* restrict table, int count, uint rng,
                           uint* from, int* starts) {
  const uint stride = random_bits(&rng) | 1, first = random_bits(&rng), rounding = random_bits(&rng);
  FOR_EACH_WALKER(i, count) from[i] = ((uint)i * stride + first) & (count - 1);
  for (int k = 0; k < walk->xforms; ++k)
    starts[k] = ((ulong)table[walk->shares + k] * count + rounding) >> 32;
  starts[walk->xforms] = count;
}

INLINE void gather_walkers(const Walk* walk, const Crowd* crowd, const uint* from, int count, Crowd* sorted) {
  for (long i = 0; i < count; i += 4) {
    const uint a = from[i], b = from[i + 1], c = from[i + 2], d = from[i + 3];
#define GATHER(field) \
  vstore4((float4)(crowd->field[a], crowd->field[b], crowd->field[c], crowd->field[d]), 0, sorted->field + i)
    GATHER(x), GATHER(y), GATHER(color);
    if (walk->uses_z) GATHER(z);
    if (walk->palette_height > 1) GATHER(color2);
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
#define MOVE(shape)                                                       \
  case shape: {                                                           \
    COPY_NUMBERS(shape, table[k])                                         \
    FOR_EACH_WALKER(lane, count) {                                        \
      const long i = first + lane;                                        \
      Walker w = WALKER_AT(sorted, i, variation_rng(self->key[i], salt)); \
      APPLY_XFORM(w, shape, n);                                           \
      put_walker(&self->crowd, i, &w);                                    \
      self->xform[i] = k;                                                 \
      plot->opacity[i] = w.hidden ? 0.0f : OPACITY(n);                    \
      plot->rng[i] = w.rng;                                               \
    }                                                                     \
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
INLINE int aim_hits(const Walk* walk, const Crowd* crowd, Plot* plot, int count, Hits* hits) {
  int landed = 0;
  FOR_EACH_WALKER(i, count) {
    const uint bits = dither_bits(plot->rng[i]);
    const int cell = cell_of(walk, crowd->x[i], crowd->y[i]);
    const float opacity = cell < 0 ? 0.0f : plot->opacity[i];
    landed += opacity > 0.0f;
    hits->cell[i] = opacity > 0.0f ? cell : 0;
    hits->share[i] = hit_share(opacity, bits);
    hits->shade[i] = palette_step(walk, crowd->color[i], walk->palette_last[0], bits);
  }
  if (walk->palette_height > 1) {
    FOR_EACH_WALKER(i, count) {
      hits->shade[i] += palette_row(walk, crowd->color2[i], dither_bits(plot->rng[i]));
    }
  }
  return landed;
}

INLINE void add_hits(const Hits* hits, int count, global const ulong* restrict palette, global ulong* words,
                     global uint* carries, bool shared_plane) {
  enum { RUN = 8 };
  for (long first = 0; first < count; first += RUN) {
    // All the loads come first: some processors hold a load back until earlier stores have their address.
    uint cells[RUN];
    ulong values[RUN];
#pragma unroll
    for (int i = 0; i < RUN; ++i) {
      PREFETCH(words + hits->cell[first + i + LOOK_AHEAD]);
      cells[i] = hits->cell[first + i];
      values[i] = make_hit(palette[hits->shade[first + i]], hits->share[first + i]);
    }
#pragma unroll
    for (int i = 0; i < RUN; ++i) {
      ulong word = 0;
      if (!shared_plane) {
        word = words[cells[i]];
        words[cells[i]] = word + values[i];
      } else if (values[i]) {
        word = add_atomically(words + cells[i], values[i]);
      }
      const ulong carried = carry_bits(word, values[i]);
      if (carried) count_carries(carries, cells[i], carried);
    }
  }
}

kernel void iterate(const Walk walk_argument, const Launch launch, global const uint* restrict table,
                    global const float* restrict numbers, global const ulong* restrict palette,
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
    Hits hits = {{0}};
    int starts[MAX_XFORMS + 1];
    uint from[ROOM];
    global ulong* plane = words + (size_t)(group % launch.planes) * walk.grid_width * walk.grid_height;
    uint landed = 0, bad_points = 0;
    for (int step = 0; step < launch.steps; ++step) {
      const uint salt = step_salt(launch.clock + step);
      if (walk.row_stride) {
        sort_by_choice(&walk, table, &self, count, salt, from, starts);
      } else {
        deal_at_random(&walk, table, count, hash(self.key[0] + salt), from, starts);
      }
      gather_walkers(&walk, &self.crowd, from, count, &spare);
      move_walkers(&walk, table, numbers, &spare, starts, salt, &self, &plot);
      const int bad = reseed_walkers(&self.crowd, &plot, count);
      if (step < launch.unseen) continue;
      bad_points += bad;
      const Crowd* shown = show_walkers(&walk, table, numbers, &self.crowd, &spare, &plot, count);
      landed += aim_hits(&walk, shown, &plot, count, &hits);
      if (launch.planes < launch.groups) {
        add_hits(&hits, count, palette, plane, carries, true);
      } else {
        add_hits(&hits, count, palette, plane, carries, false);
      }
    }
    resting[group] = self;
    atomic_add(counters + COUNT_HITS, landed);
    atomic_add(counters + COUNT_BAD, bad_points);
  }
}
