// What `voxflame devices --test` runs.

kernel void add_vectors(global const float* a, global const float* b, global float* sums) {
  const size_t i = get_global_id(0);
  sums[i] = a[i] + b[i];
}

#ifdef __IMAGE_SUPPORT__
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

// Swaps x with y, and red with blue.
kernel void transpose_image(read_only image2d_t from, write_only image2d_t to) {
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(to, p.yx, read_imagef(from, nearest, p).zyxw);
}
#endif
