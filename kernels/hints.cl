// Hints to the compiler and the processor.

#define INLINE static inline __attribute__((always_inline))

// The address, which need not be valid, will soon be used.
#if DEVICE_CPU && defined(__clang__)
#define PREFETCH(address) __builtin_prefetch((const void*)(size_t)(address))
#else
#define PREFETCH(address)
#endif
