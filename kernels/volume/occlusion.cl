// Ambient occlusion for the ray casters.

#include "volume/shading.cl"

// Dims a composite by what lies around the place where it became half opaque. The last argument is an
// expression for how far the matter at `point` blocks light.
#define OCCLUDE(sum, setup, ray, pass, blocking_of_point)                                        \
  if ((setup).occlusion > 0.0f && (sum).half_depth < FAR) {                                      \
    float blocked = 0.0f;                                                                        \
    _Pragma("unroll 1") for (int tap = 0; tap < OCCLUSION_TAPS; ++tap) {                         \
      const float3 point =                                                                       \
          point_at(ray, (sum).half_depth) + occlusion_offset(&(setup), pass, tap, (sum).normal); \
      blocked += (blocking_of_point);                                                            \
    }                                                                                            \
    (sum).color *= unoccluded(&(setup), blocked, 1.0f - (sum).clear);                            \
  }
