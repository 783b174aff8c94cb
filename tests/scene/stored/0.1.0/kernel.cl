#include "voxflame.cl"

kernel void paint(OUTPUT, float time, float4 mouse, global const float4* palette,
                  float gain,                  // @slider 0 2 = 1
                  int steps,                   // @slider 1 9 = 2
                  float2 shift,                // @slider -1 1
                  float3 tint,                 // @color = #ffffff
                  int invert,                  // @checkbox
                  int mode,                    // @choice Soft Hard
                  global const float4* photo)  // @image
{
  put_pixel(gain * tint + photo->xyz);
}
