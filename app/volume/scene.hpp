#pragma once

#include <array>

#include "volume/layer.hpp"

namespace vf {

enum class RenderMode { shaded, maximum, minimum, mean, isosurface, glass, cinematic };
enum class VoxelFilter { nearest, linear, cubic };
enum class Layout { volume, axial, coronal, sagittal, grid, row, mosaic };
enum class Convention { neurological, radiological };
enum class SliceAxis { sagittal, coronal, axial };  ///< In the order of the world's x, y and z.

inline bool is_projection(RenderMode mode) {
  return mode == RenderMode::maximum || mode == RenderMode::minimum || mode == RenderMode::mean;
}

/// The octant that is cut away, with its corner at the crosshair. The letters name its sides.
enum class Cutout { none, facing, lpi, rpi, lai, rai, lps, rps, las, ras };

/// It orbits the middle of the first layer and frames that, so one camera suits every subject.
struct OrbitCamera {
  double azimuth = -55;   ///< Degrees: 0 is in front of the face, 90 at the subject's right.
  double elevation = 18;  ///< Degrees: 90 is above the head.
  double zoom = 1;
  glm::dvec3 pan{0};          ///< Millimetres from the first layer's middle to the point looked at.
  double field_of_view = 28;  ///< Degrees, across the pane's shorter side.
  bool orthographic = false;
  bool operator==(const OrbitCamera&) const = default;
};

struct Rendering {
  RenderMode mode = RenderMode::shaded;
  VoxelFilter sampling = VoxelFilter::linear;
  double density = 1;
  double brightness = 1;
  double transfer_offset = 0;  ///< The underlay's position in its window becomes (p - offset) * scale.
  double transfer_scale = 1;
  double iso_level = 0.35;    ///< A position in the underlay's window.
  double show_through = 0.7;  ///< How strongly buried overlays show through the underlay.
  double step = 0.5;          ///< Voxels.
  bool adaptive = true;
  bool skip_empty = true;
  int samples = 8;
  Color background{0};
  bool operator==(const Rendering&) const = default;
};

/// The key light moves with the camera. The cinematic mode takes its direction and colour from here.
struct Lighting {
  double azimuth = -35;
  double elevation = 35;
  Color color{1, 0.95F, 0.88F};
  double ambient = 0.4;
  double diffuse = 1.05;
  double specular = 0.2;
  double shininess = 40;
  double occlusion = 0.8;
  double smoothing = 1.2;  ///< Voxels. At 0, normals are plain central differences.
  bool operator==(const Lighting&) const = default;
};

struct Cinematic {
  int samples = 256;
  double exposure = 0;  ///< Stops.
  bool filmic = true;
  double key = 5;
  double key_size = 12;  ///< The light's angular radius, in degrees.
  double environment = 0.9;
  Color sky{0.85F, 0.92F, 1};
  Color ground{0.45F, 0.4F, 0.38F};
  double albedo = 0.92;
  double surface = 1;
  double gloss = 0.5;
  bool operator==(const Cinematic&) const = default;
};

/// Cuts away the side that a camera at these angles would see.
struct ClipPlane {
  double depth = 0;  ///< The fraction of the first layer that is cut away; 0 turns the plane off.
  double azimuth = 0;
  double elevation = 0;
  bool operator==(const ClipPlane&) const = default;
};

struct Clipping {
  std::array<ClipPlane, 3> planes{};
  Cutout cutout = Cutout::none;
  bool overlays = true;  ///< Whether overlays are cut too.
  bool operator==(const Clipping&) const = default;
};

struct Slicing {
  double zoom = 1;
  glm::dvec3 pan{0};     ///< Millimetres.
  bool oblique = false;  ///< Along the first layer's voxel axes, in place of the world's.
  bool operator==(const Slicing&) const = default;
};

struct Mosaic {
  SliceAxis axis = SliceAxis::axial;
  int count = 12;
  int columns = 0;            ///< 0 chooses the number that makes the slices largest.
  glm::dvec2 span{0.2, 0.8};  ///< The first and last slice, as fractions of the first layer.
  std::string positions;      ///< Millimetres between commas. If given, they replace count and span.
  bool operator==(const Mosaic&) const = default;
};

/// What the picture is divided into, and what is written on it.
struct Presentation {
  Layout layout = Layout::volume;
  Convention convention = Convention::neurological;
  bool crosshair = true;
  bool letters = true;
  bool coordinates = true;
  bool names = false;
  double text_size = 1;
  bool operator==(const Presentation&) const = default;
};

/// Measures from its start to the crosshair.
struct Ruler {
  bool shown = false;
  glm::dvec3 start{0};  ///< RAS+ millimetres.
  bool operator==(const Ruler&) const = default;
};

/// Several volumes in one world, and how they are seen.
struct VolumeScene {
  std::vector<Layer> layers;  ///< The first is the underlay.
  OrbitCamera camera;
  Rendering render;
  Lighting light;
  Cinematic cinematic;
  Clipping clip;
  Presentation view;
  Slicing slices;
  Mosaic mosaic;
  Ruler ruler;
  glm::dvec3 crosshair{0};  ///< RAS+ millimetres. The slices pass through it.
  bool operator==(const VolumeScene&) const = default;
};

/// The centre of the voxel in the middle of the first layer.
glm::dvec3 default_crosshair(const VolumeScene& scene);

/// The ruler's length, such as "42.5 mm".
std::string ruler_text(const VolumeScene& scene);

/// With a camera that frames the first layer, and the crosshair in its middle.
VolumeScene make_volume_scene(std::vector<Layer> layers);

/// Named camera.*, render.*, light.*, cinematic.*, clip.*, view.*, slices.*, mosaic.*, ruler.*, crosshair
/// and layerN.*.
ParamList parameters(VolumeScene& scene);

}  // namespace vf
