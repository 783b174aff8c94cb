// What the host tells the volume kernels. The C++ code includes this file too, so every record starts with
// its vectors and is a multiple of 16 bytes long. "Scene" positions are millimetres from the middle of the
// first layer.

// These four follow the C++ enums of the same meaning.
enum { KIND_SCALAR, KIND_STATISTIC, KIND_LABELS, KIND_RGB };
enum { MODE_SHADED, MODE_MAXIMUM, MODE_MINIMUM, MODE_MEAN, MODE_ISOSURFACE, MODE_GLASS, MODE_CINEMATIC };
enum { SAMPLING_NEAREST, SAMPLING_LINEAR, SAMPLING_CUBIC };
enum {
  TYPE_UINT8,
  TYPE_INT8,
  TYPE_UINT16,
  TYPE_INT16,
  TYPE_UINT32,
  TYPE_INT32,
  TYPE_UINT64,
  TYPE_INT64,
  TYPE_FLOAT32,
  TYPE_FLOAT64,
  TYPE_COMPLEX64,
  TYPE_COMPLEX128,
  TYPE_RGB8,
  TYPE_RGBA8
};

// How a layer's voxels are read. The last four lie in one buffer and need no mask.
enum { ROUTE_GENERAL, ROUTE_IMAGE, ROUTE_UINT8, ROUTE_UINT16, ROUTE_INT16, ROUTE_FLOAT32 };

enum {
  MAX_BUFFERS = 16,   // For the voxels and cluster masks of all layers together.
  TABLE_SIZE = 1024,  // Colours across a window. An empty entry for missing values follows them.
  TABLE_LEVELS = 11,  // Level k of a layer's peaks holds the largest extinction of 2^k entries.
  MAX_DISTANCE = 32,  // Cells that one jump can cross.
  STRIP_ROWS = 8,
  BIN_PIXELS = 32
};

typedef struct {
  float4 x, y, z;  // Rows.
} Affine;

typedef struct {
  Affine to_voxel;
  int4 size;
  float4 tails;  // Threshold and 1 / (maximum - threshold), for the positive tail and then the negative.
  int kind;
  int type;
  int route;
  int first_buffer;  // Each buffer holds 2^slab_shift slices.
  int first_mask;    // Negative without a cluster mask.
  int slab_shift;
  int first_color;
  int first_key;  // A label layer's values, in rising order. Its colour 0 stands for no label.
  int key_count;
  int wide_keys;  // A float cannot hold its values, so a voxel reads as the number of its colour.
  int outline;
  float image_scale;  // From what the image returns to the stored value.
  float scale;        // From the stored value to a position in the window, or to a statistic or label.
  float offset;
  float blank;     // The stored value that counts as missing, besides NaN.
  float low;       // The stored value that stands in for missing ones in gradients.
  float contrast;  // From stored values per millimetre to windows per voxel.
  float opacity;
  float gradient_opacity;
  float unused;
} DeviceLayer;

// Coarse cells over all layers, along the axes of the first.
typedef struct {
  Affine to_cell;
  int4 cells;     // The fourth is their number.
  float4 corner;  // In the first layer's voxels, like the next.
  float4 side;
  float4 per_voxel;
} CellGrid;

// What cast_single's loop needs of its layer. As a kernel's argument, it takes no loads and no registers.
typedef struct {
  Affine to_slope;  // From differences across two voxels.
  float scale;      // From what is read to a position in the window.
  float offset;
  float clear_below;  // No position below this has any extinction.
  float unused;
} SingleLayer;

// All that decides one pane's pixels, besides the layers.
typedef struct {
  CellGrid grid;
  SingleLayer single;
  float4 center;  // The point in the middle of the pane.
  float4 right;   // One pixel.
  float4 down;
  float4 forward;  // The fourth is 1 / the eye's distance, or 0 for parallel rays.
  float4 middle;   // The pixel in the middle of the pane.
  float4 planes[3];
  float4 cutout_corner;
  float4 cutout_sides;  // 1 or -1 for each axis; all 0 without a cut-out.
  float4 light;         // Towards the key light. The fourth is the cosine of its radius.
  float4 up;
  float4 phong;  // Ambient, diffuse, specular, shininess.
  float4 key;    // Linear light for the path tracer; else a colour as displayed.
  float4 sky;
  float4 ground;
  int plane_count;
  int layer_count;
  int visible;  // One bit a layer.
  int clipped;
  int mode;
  int sampling;
  int skip_empty;
  int clear_low;  // A slice is see-through at and below its window.
  int seed;
  float step;       // Millimetres.
  float voxel;      // Millimetres.
  float extent;     // The first layer's longest side.
  float shade_gap;  // How much of a pixel one shading may stand for.
  float iso_level;
  float show_through;
  float occlusion;
  float albedo;
  float surface;
  float gloss;
  float smoothing;  // Voxels.
} PaneSetup;

// One launch: some strips of STRIP_ROWS rows, for one pass over a pane.
typedef struct {
  int4 area;    // The first pixel, and the one past the last, in the whole picture.
  int4 region;  // The origin and size of the part of the picture that the sums hold.
  int first_strip;
  int strip_stride;  // Launches take strips from all over the pane, so that each costs about the same.
  int strip_count;
  int pass;
  int block;  // A preview draws one ray for each square of this side.
  float jitter_x;
  float jitter_y;
  float unused;
} Launch;

// A patch of pixels, stretched over an area of the picture.
typedef struct {
  int4 area;
  int first_pixel;
  int width;
  int height;
  int unused;
} DeviceSprite;

typedef struct {
  int4 region;
  int4 lit_area;  // The 3D pane.
  float4 background;
  float gain;
  int linear;  // The 3D pane holds linear light.
  int filmic;
  int unused;
} Finish;
