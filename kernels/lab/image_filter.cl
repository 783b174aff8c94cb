// A 3x3 filter on the channels that are ticked. Drop a
// picture on the window to filter it. The filter applies to
// the right of the mouse.
#include "voxflame.cl"

constant float weights[4][9] = {
    {-1, -1, -1, -1, 8, -1, -1, -1, -1},
    {-2, -1, 0, -1, 1, 1, 0, 1, 2},
    {0, -1, 0, -1, 5, -1, 0, -1, 0},
    {0.0625f, 0.125f, 0.0625f, 0.125f, 0.25f, 0.125f, 0.0625f,
     0.125f, 0.0625f}};

kernel void convolve(
    OUTPUT, int2 size, float4 mouse, int2 photo_size,
    // @image = lab/pictures/before.png
    global const float4* photo,
    // @choice edges emboss sharpen blur = emboss
    int filter,
    // In the photo's pixels. @slider 0.5 8 = 1.5
    float radius,
    int red,    // @checkbox = on
    int green,  // @checkbox = on
    int blue)   // @checkbox = on
{
  const float2 at =
      covering(pixel_center(), size, photo_size);
  float4 sum = (float4)(0.0f);
  for (int i = 0; i < 9; ++i) {
    sum += weights[filter][i] *
           sample_image(
               photo, photo_size,
               at + radius * (float2)(i % 3 - 1, i / 3 - 1));
  }
  const float4 mask = pixel().x >= mouse.x
                          ? (float4)(red, green, blue, 0)
                          : (float4)(0.0f);
  put_pixel_alpha(mix(
      sample_image(photo, photo_size, at), fabs(sum), mask));
}
