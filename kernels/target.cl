// Writing a picture, whether it goes to a shared texture, a shared pixel buffer or plain memory.
// A kernel lists TARGET_PARAMS among its parameters and calls write_target(TARGET, pixel, colour).

#define FORMAT_RGBA8 0
#define FORMAT_RGBA_FLOAT 1
#define FORMAT_IMAGE 2

#if IMAGE_TARGETS
#define TARGET_PARAMS write_only image2d_t target_image, global uchar *target_buffer, int4 target_layout
#define TARGET target_image, target_buffer, target_layout
#else
#define TARGET_PARAMS global uchar *target_buffer, int4 target_layout
#define TARGET target_buffer, target_layout
#endif
#define TARGET_SIZE (target_layout.xy)

// The top row is 0. The colour is encoded for display, with alpha not multiplied in; only a float target
// keeps values above 1. A pixel outside the target is ignored.
static void write_target(TARGET_PARAMS, int2 pixel, float4 color) {
  if ((uint)pixel.x >= (uint)target_layout.x || (uint)pixel.y >= (uint)target_layout.y) return;
  const size_t index = (size_t)pixel.y * target_layout.x + pixel.x;
  if (target_layout.z == FORMAT_RGBA_FLOAT) {
    ((global float4*)target_buffer)[index] = color;
    return;
  }
  // Rounded here for images too, so that every path gives the same bytes.
  const int4 bytes = convert_int4(fmin(fmax(color, 0.0f), 1.0f) * 255.0f + 0.5f);
#if IMAGE_TARGETS
  if (target_layout.z == FORMAT_IMAGE) {
    write_imagef(target_image, pixel, convert_float4(bytes) / 255.0f);
    return;
  }
#endif
  ((global uchar4*)target_buffer)[index] = convert_uchar4(bytes);
}
