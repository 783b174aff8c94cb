// Hints to the compiler and the processor.

#define INLINE static inline __attribute__((always_inline))

// For a kernel that uses vectors itself. Intel's CPU driver would else run several work-items as one, and
// gets the ray casters' pictures wrong when it does.
#if DEVICE_CPU
#define HAND_VECTORIZED __attribute__((vec_type_hint(float4)))
#else
#define HAND_VECTORIZED
#endif

// The address, which need not be valid, will soon be used.
#if DEVICE_CPU && defined(__clang__)
#define PREFETCH(address) __builtin_prefetch((const void*)(size_t)(address))
#else
#define PREFETCH(address)
#endif
