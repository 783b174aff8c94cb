// Hands the picture that the user's kernel drew to the target.

#include "target.cl"

kernel void present(TARGET_PARAMS, global const uchar* picture, int is_bytes, int row_length, int2 shift,
                    int transparent) {
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  if (p.x >= TARGET_SIZE.x || p.y >= TARGET_SIZE.y) return;
  const size_t index = (size_t)(p.y + shift.y) * row_length + p.x + shift.x;
  float4 color = is_bytes ? convert_float4(((global const uchar4*)picture)[index]) / 255.0f
                          : ((global const float4*)picture)[index];
  if (!transparent) color.w = 1;
  write_target(TARGET, p, color);
}
