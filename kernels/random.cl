// Random numbers from 32 bits of state, with only 32-bit operations so that CPUs can vectorise them.

// Mixes all the bits; no two inputs give one output.
static inline uint hash(uint x) {
  x = (x ^ (x >> 16)) * 0x21f0aaadu;
  x = (x ^ (x >> 15)) * 0x735a2d97u;
  return x ^ (x >> 15);
}

static inline uint random_bits(uint* state) { return hash(*state += 0x9e3779b9u); }

// Uniform in [0, 1).
static inline float random_unit(uint* state) { return (float)(int)(random_bits(state) >> 8) * 0x1p-24f; }
