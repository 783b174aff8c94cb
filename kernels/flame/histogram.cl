// The histogram: exact integer sums of red, green, blue and weight for each cell.
//
// A hit adds up to 255 to each sum. The low 16 bits of the four sums share one 64-bit word, so a hit costs
// one addition. Whoever's addition carries out of a field counts that in a second, rarely touched buffer.
// Nothing is lost and the order does not matter, so a picture does not depend on timing.

#if LONG_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

// A GPU's atomic additions to one cache line queue up, so there neighbouring cells lie far apart. A CPU wants
// them together. The number of cells is a multiple of 16.
static inline uint word_of(uint cell, uint cells) {
  return DEVICE_CPU ? cell : cell % 16 * (cells / 16) + cell / 16;
}

// Returns what the word held before.
static inline ulong add_atomically(global ulong* word, ulong hit) {
#if LONG_ATOMICS
  return atom_add(word, hit);
#else
  global uint* halves = (global uint*)word;
  const uint low = atomic_add(halves, (uint)hit);
  return upsample(atomic_add(halves + 1, (uint)((hit + low) >> 32)), low);
#endif
}

// The top bit of each field that carries when the hit is added to the word.
static inline ulong carry_bits(ulong word, ulong hit) {
  return ((word & hit) | ((word | hit) & ~(word + hit))) & 0x8000800080008000ul;
}

static inline void count_carries(global uint* carries, int cell, ulong bits) {
  for (int field = 0; field < 4; ++field) {
    if (bits >> (16 * field + 15) & 1) atomic_inc(carries + 4 * (size_t)cell + field);
  }
}

// Adds sums of any size.
static inline void add_sums(global ulong* word, global uint* carries, int cell, const uint* sums) {
  ulong hit = 0;
  uint carry = 0;
  for (int field = 0; field < 4; ++field) {
    const uint sum = sums[field] + carry;
    hit |= (ulong)(sum & 0xffff) << (16 * field);
    carry = sum >> 16;
    if (carry) atomic_add(carries + 4 * (size_t)cell + field, carry);
  }
  count_carries(carries, cell, carry_bits(add_atomically(word, hit), hit));
}

// A CPU has a plane of words for each core. A carry out of one field went into the next, and is taken back.
static inline float4 read_sums(global const ulong* words, global const uint4* carries, size_t cell,
                               int planes, size_t cells) {
  int4 low = 0;
  for (int plane = 0; plane < planes; ++plane)
    low += convert_int4(as_ushort4(words[plane * cells + word_of(cell, cells)]));
  const float4 high = convert_float4(carries[cell]);
  return (convert_float4(low) - (float4)(0.0f, high.xyz)) + high * 65536.0f;
}
