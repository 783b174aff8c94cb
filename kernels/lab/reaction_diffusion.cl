// Gray-Scott reaction-diffusion: three passes, and state that
// lasts from frame to frame. Draw on the picture with the
// mouse.
#include "random.cl"
#include "voxflame.cl"

// @once
kernel void sow(
    int2 size, uint seed,
    // Food in x, and what eats it in y. @state 384 216
    global float4* cells) {
  const bool sown =
      hash(clamped(pixel() / 6, size) + hash(seed)) % 60 == 0;
  cells[clamped(pixel(), size)] =
      sown ? (float4)(0.5f, 0.5f, 0, 0)
           : (float4)(1, 0, 0, 0);
}

// cells_before is a copy of cells from before each repeat.
// @repeat steps
kernel void react(
    int2 size, int2 picture_size, float4 mouse,
    global float4* cells, global const float4* cells_before,
    // In each frame. @slider 1 100 = 16
    int steps,
    // @slider 0.01 0.08 = 0.037
    float feed,
    // @slider 0.045 0.07 = 0.06
    float kill) {
  const int2 p = pixel();
  const float2 here = cells_before[clamped(p, size)].xy;
  float2 flow = -1.2f * here;
  for (int i = 0; i < 9; ++i) {
    const int2 q = p + (int2)(i % 3 - 1, i / 3 - 1);
    const float weight = i % 2 || i == 4 ? 0.2f : 0.05f;
    flow += weight * cells_before[clamped(q, size)].xy;
  }
  const float eaten = here.x * here.y * here.y;
  float2 next =
      here + (float2)(flow.x - eaten + feed * (1 - here.x),
                      0.5f * flow.y + eaten -
                          (feed + kill) * here.y);
  if (mouse.z > 0 &&
      distance(
          pixel_center(),
          covering(mouse.xy, picture_size, size)) < 6)
    next = (float2)(0.5f, 0.5f);
  cells[clamped(p, size)] = (float4)(next, 0, 0);
}

kernel void show(
    OUTPUT, int2 size, global const float4* cells,
    int2 cells_size, global const float4* palette) {
  const float2 at =
      covering(pixel_center(), size, cells_size);
  const float level = sample_image(cells, cells_size, at).y;
  const float slope =
      sample_image(cells, cells_size, at + 0.7f).y - level;
  put_pixel(
      palette_color(palette, 2.1f * level) * (1 + 4 * slope));
}
