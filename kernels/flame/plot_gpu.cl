// Adding hits to the histogram on a GPU. The host defines GROUP and HOT_BITS.

#include "flame/histogram.cl"

#define HOT_CELLS (1 << HOT_BITS)
#define NO_CELL (-1)

// Atomic additions to one address queue up, so a bright spot would hold back the whole device. Each group
// therefore sums some cells on chip. The first cell to ask for a slot keeps it for the launch, and the
// brighter a cell, the sooner it asks.
typedef struct {
  int cell[HOT_CELLS];
  uint sums[4][HOT_CELLS];
} HotCells;

// One work-item's. An addition's carries are looked at one hit later, when its answer has long arrived.
typedef struct {
  global ulong* words;
  global uint* carries;
  uint cells;
  int last_cell;
  ulong last_word, last_hit;
} Plotter;

INLINE void clear_hot_cells(local HotCells* hot) {
  for (int i = get_local_id(0); i < HOT_CELLS; i += GROUP) {
    hot->cell[i] = NO_CELL;
    for (int field = 0; field < 4; ++field) hot->sums[field][i] = 0;
  }
}

INLINE void settle_carries(const Plotter* plotter) {
  const ulong carried = carry_bits(plotter->last_word, plotter->last_hit);
  if (carried) count_carries(plotter->carries, plotter->last_cell, carried);
}

INLINE void plot(Plotter* plotter, local HotCells* hot, int cell, ulong hit) {
  const uint slot = (uint)cell * 0x9e3779b1u >> (32 - HOT_BITS);
  // OpenCL 1.2 has no atomic load, but NVIDIA's memory model makes a volatile one so.
  int owner = NVIDIA_CAPABILITY ? ((volatile local int*)hot->cell)[slot] : NO_CELL;
  if (owner == NO_CELL) owner = atomic_cmpxchg(hot->cell + slot, NO_CELL, cell);
  if (owner == cell || owner == NO_CELL) {
    for (int field = 0; field < 4; ++field)
      atomic_add(hot->sums[field] + slot, (uint)(hit >> 16 * field) & 0xffff);
    return;
  }
  settle_carries(plotter);
  plotter->last_cell = cell;
  plotter->last_hit = hit;
  plotter->last_word = add_atomically(plotter->words + word_of(cell, plotter->cells), hit);
}

// Call it after a barrier.
INLINE void finish_plotting(const Plotter* plotter, local const HotCells* hot) {
  settle_carries(plotter);
  for (int i = get_local_id(0); i < HOT_CELLS; i += GROUP) {
    const uint sums[4] = {hot->sums[0][i], hot->sums[1][i], hot->sums[2][i], hot->sums[3][i]};
    if (sums[3])
      add_sums(plotter->words + word_of(hot->cell[i], plotter->cells), plotter->carries, hot->cell[i], sums);
  }
}
