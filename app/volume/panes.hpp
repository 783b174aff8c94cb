#pragma once

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <optional>

#include "compute/renderer.hpp"
#include "volume/scene.hpp"

namespace vf {

inline constexpr double min_zoom = 0.01;
inline constexpr double max_zoom = 1000;
inline constexpr int max_mosaic_slices = 400;

struct Bounds {
  glm::dvec3 low{0};
  glm::dvec3 high{0};

  glm::dvec3 center() const { return (low + high) / 2.0; }
  glm::dvec3 size() const { return high - low; }
};

/// Around the outer faces of a volume's voxels, in the space that the matrix maps the world to.
Bounds volume_bounds(const VolumeHeader& header, const glm::dmat4& from_world = glm::dmat4(1));

/// Of the first layer.
Bounds scene_bounds(const VolumeScene& scene, const glm::dmat4& from_world = glm::dmat4(1));

/// The index of the component with the largest magnitude.
int largest_axis(glm::dvec3 vector);

/// Its columns point right, up and back, for someone who looks at the origin from these angles.
glm::dmat3 orbit_axes(double azimuth, double elevation);

struct Ray {
  glm::dvec3 origin{0};
  glm::dvec3 direction{0};  ///< Of length 1.
};

/// One part of the picture: a slice or the 3D view. Pixels are those of the whole picture, from its top
/// left corner, so the first pixel's centre is (0.5, 0.5). Points are in RAS+ millimetres.
struct Pane {
  Rect rect;
  std::optional<SliceAxis> slice;  ///< Empty for the 3D view.
  glm::dvec3 center{0};            ///< The point in the middle of the pane.
  glm::dmat3 axes{1};              ///< Right, up and towards the viewer.
  double pixel_size = 1;           ///< Millimetres, at the centre's depth.
  double eye_distance = 0;         ///< From the centre; 0 where rays are parallel.
  double position = 0;             ///< Of a slice, in millimetres along its axis.

  glm::dvec2 middle() const { return glm::dvec2(rect.origin) + glm::dvec2(rect.size) / 2.0; }
  bool contains(glm::dvec2 pixel) const;
  /// On the slice, or at the centre's depth.
  glm::dvec3 to_world(glm::dvec2 pixel) const;
  /// Empty for a point behind the eye.
  std::optional<glm::dvec2> to_pixel(glm::dvec3 point) const;
  /// A parallel ray starts at the centre's depth and extends both ways.
  Ray ray(glm::dvec2 pixel) const;
  bool operator==(const Pane&) const = default;
};

/// The height of letters and numbers, in pixels.
int text_height(const VolumeScene& scene, glm::ivec2 size);

/// Of the crosshair, outlines and ticks, in pixels.
inline int line_width(const VolumeScene& scene, glm::ivec2 size) {
  return std::max(1, text_height(scene, size) / 14);
}

/// The strip along the bottom that holds the colour bars. It is empty if there are none.
Rect legend_area(const VolumeScene& scene, glm::ivec2 size);

/// The panes of the scene's layout in a picture of this size. They do not overlap.
std::vector<Pane> layout_panes(const VolumeScene& scene, glm::ivec2 size);

std::optional<Pane> pane_at(const VolumeScene& scene, glm::ivec2 size, glm::dvec2 pixel);

/// Reads Mosaic::positions, or throws an Error.
std::vector<double> mosaic_positions(std::string_view text);

}  // namespace vf
