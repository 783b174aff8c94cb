#include "volume/panes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

/// Columns that point to the subject's right, front and top, as nearly as the slices' axes allow.
glm::dmat3 slicing_axes(const VolumeScene& scene) {
  if (!scene.slices.oblique || scene.layers.empty()) return glm::identity<glm::dmat3>();
  const VolumeHeader& header = scene.layers[0].volume->header();
  const glm::dmat3 grid(header.voxel_to_world);
  // Of a sheared grid, the planes across the shortest side are kept.
  const int thin = 2 - largest_axis(1.0 / glm::dvec3(header.size.z, header.size.y, header.size.x));
  const glm::dvec3 first = glm::normalize(grid[(thin + 1) % 3]);
  const glm::dvec3 normal = glm::normalize(glm::cross(first, grid[(thin + 2) % 3]));
  glm::dmat3 axes(1);
  glm::dvec3 vacant(1);
  for (const glm::dvec3& direction : {normal, first, glm::cross(normal, first)}) {
    const int axis = largest_axis((glm::abs(direction) + 1.0) * vacant);
    axes[axis] = direction[axis] < 0 ? -direction : direction;
    vacant[axis] = 0;
  }
  return axes;
}

/// The first layer as the slices see it.
class Slicer {
 public:
  explicit Slicer(const VolumeScene& scene)
      : scene_(scene),
        axes_(slicing_axes(scene)),
        bounds_(scene_bounds(scene, glm::dmat4(glm::transpose(axes_)))) {}

  /// The width and height of a slice, in millimetres.
  glm::dvec2 extent(SliceAxis axis) const { return {bounds_.size()[across(axis)], bounds_.size()[up(axis)]}; }

  /// The pixel size at which a slice fits, with a margin for the letters.
  double fit(SliceAxis axis, glm::ivec2 size, double margin = 1.1) const {
    const glm::dvec2 sizes = margin * extent(axis) / glm::dvec2(glm::max(size, 1));
    return std::max(sizes.x, sizes.y);
  }

  double crosshair(SliceAxis axis) const { return glm::dot(scene_.crosshair, axes_[static_cast<int>(axis)]); }

  /// The position at a fraction of the volume: a whole millimetre where that is fine enough.
  double position(SliceAxis axis, double fraction, int count) const {
    const int normal = static_cast<int>(axis);
    const double size = bounds_.size()[normal];
    const double exact = bounds_.low[normal] + std::clamp(fraction, 1e-4, 1 - 1e-4) * size;
    const double whole = std::round(exact);
    const bool inside = whole > bounds_.low[normal] && whole < bounds_.high[normal];
    return inside && size > 4 * count ? whole : exact;
  }

  Pane pane(Rect rect, SliceAxis axis, double position, double pixel_size) const {
    glm::dvec3 center = bounds_.center() + scene_.slices.pan * axes_;
    center[static_cast<int>(axis)] = position;
    const bool mirrored = scene_.view.convention == Convention::radiological && axis != SliceAxis::sagittal;
    const glm::dvec3 right = axes_[across(axis)] * (mirrored ? -1.0 : 1.0);
    return {.rect = rect,
            .slice = axis,
            .center = axes_ * center,
            .axes = {right, axes_[up(axis)], glm::cross(right, axes_[up(axis)])},
            .pixel_size = pixel_size / scene_.slices.zoom,
            .position = position};
  }

 private:
  static int across(SliceAxis axis) { return axis == SliceAxis::sagittal ? 1 : 0; }
  static int up(SliceAxis axis) { return axis == SliceAxis::axial ? 1 : 2; }

  const VolumeScene& scene_;
  glm::dmat3 axes_;
  Bounds bounds_;
};

Pane volume_pane(const VolumeScene& scene, Rect rect) {
  const OrbitCamera& camera = scene.camera;
  const Bounds bounds = scene_bounds(scene);
  // The ball of this radius holds a head; it leaves out the corners of the box, which are mostly air.
  const double radius =
      std::max(0.54 * bounds.size()[largest_axis(bounds.size())], 0.39 * glm::length(bounds.size()));
  const double half_span = radius / camera.zoom;
  return {
      .rect = rect,
      .center = bounds.center() + camera.pan,
      .axes = orbit_axes(camera.azimuth, camera.elevation),
      .pixel_size = 2 * half_span / std::max(1, std::min(rect.size.x, rect.size.y)),
      .eye_distance = camera.orthographic ? 0 : half_span / std::tan(glm::radians(camera.field_of_view) / 2)};
}

Rect grid_cell(Rect area, glm::ivec2 cells, int index) {
  const glm::ivec2 cell(index % cells.x, index / cells.x);
  const glm::ivec2 first = area.size * cell / cells;
  const glm::ivec2 size = area.size * (cell + 1) / cells - first;
  const int gutter = std::min(size.x, size.y) / 150;  // Magnified slices would run into each other.
  return {area.origin + first + gutter, size - 2 * gutter};
}

/// Three slices at one scale, then the 3D view.
std::vector<Pane> four_panes(const VolumeScene& scene, Rect area, glm::ivec2 cells) {
  constexpr std::array order{SliceAxis::coronal, SliceAxis::sagittal, SliceAxis::axial};
  const Slicer slicer(scene);
  double pixel_size = 0;
  for (const SliceAxis axis : order) pixel_size = std::max(pixel_size, slicer.fit(axis, area.size / cells));
  std::vector<Pane> panes;
  panes.reserve(4);
  for (int i = 0; i < 3; ++i) {
    panes.push_back(slicer.pane(grid_cell(area, cells, i), order[i], slicer.crosshair(order[i]), pixel_size));
  }
  panes.push_back(volume_pane(scene, grid_cell(area, cells, 3)));
  return panes;
}

std::vector<Pane> mosaic_panes(const VolumeScene& scene, Rect area) {
  const Mosaic& mosaic = scene.mosaic;
  const Slicer slicer(scene);
  std::vector<double> positions = mosaic_positions(mosaic.positions);
  const int count = positions.empty() ? mosaic.count : static_cast<int>(positions.size());
  for (int i = static_cast<int>(positions.size()); i < count; ++i) {
    const double along = count == 1 ? 0.5 : i / (count - 1.0);
    positions.push_back(slicer.position(mosaic.axis, glm::mix(mosaic.span.x, mosaic.span.y, along), count));
  }
  const auto cells_for = [&](int columns) { return glm::ivec2(columns, (count + columns - 1) / columns); };
  const auto fit = [&](int columns) { return slicer.fit(mosaic.axis, area.size / cells_for(columns), 1.04); };
  int columns = std::clamp(mosaic.columns, 1, count);
  for (int more = 2; mosaic.columns == 0 && more <= count; ++more) {
    if (fit(more) < fit(columns)) columns = more;
  }
  std::vector<Pane> panes;
  panes.reserve(count);
  for (int i = 0; i < count; ++i) {
    panes.push_back(
        slicer.pane(grid_cell(area, cells_for(columns), i), mosaic.axis, positions[i], fit(columns)));
  }
  return panes;
}

Pane single_slice(const VolumeScene& scene, Rect area, SliceAxis axis) {
  const Slicer slicer(scene);
  return slicer.pane(area, axis, slicer.crosshair(axis), slicer.fit(axis, area.size));
}

}  // namespace

Bounds volume_bounds(const VolumeHeader& header, const glm::dmat4& from_world) {
  const glm::dmat4 matrix = from_world * header.voxel_to_world;
  const glm::dvec3 center = matrix * glm::dvec4(glm::dvec3(header.size - 1) / 2.0, 1);
  glm::dvec3 half(0);
  for (int axis = 0; axis < 3; ++axis) half += glm::abs(glm::dvec3(matrix[axis])) * (header.size[axis] / 2.0);
  return {center - half, center + half};
}

Bounds scene_bounds(const VolumeScene& scene, const glm::dmat4& from_world) {
  return volume_bounds(scene.layers.empty() ? VolumeHeader{} : scene.layers[0].volume->header(), from_world);
}

int largest_axis(glm::dvec3 vector) {
  const glm::dvec3 size = glm::abs(vector);
  if (size.x >= size.y && size.x >= size.z) return 0;
  return size.y >= size.z ? 1 : 2;
}

glm::dmat3 orbit_axes(double azimuth, double elevation) {
  const double turn = glm::radians(azimuth);
  const double tilt = glm::radians(elevation);
  const glm::dvec3 back(std::sin(turn) * std::cos(tilt), std::cos(turn) * std::cos(tilt), std::sin(tilt));
  const glm::dvec3 right(-std::cos(turn), std::sin(turn), 0);
  return {right, glm::cross(back, right), back};
}

bool Pane::contains(glm::dvec2 pixel) const {
  const glm::dvec2 inside = pixel - glm::dvec2(rect.origin);
  return inside.x >= 0 && inside.y >= 0 && inside.x < rect.size.x && inside.y < rect.size.y;
}

glm::dvec3 Pane::to_world(glm::dvec2 pixel) const {
  const glm::dvec2 offset = (pixel - middle()) * pixel_size;
  return center + axes[0] * offset.x - axes[1] * offset.y;
}

std::optional<glm::dvec2> Pane::to_pixel(glm::dvec3 point) const {
  const glm::dvec3 local = (point - center) * axes;
  const double depth = eye_distance > 0 ? 1 - local.z / eye_distance : 1;
  if (depth <= 0) return std::nullopt;
  return middle() + glm::dvec2(local.x, -local.y) / (pixel_size * depth);
}

Ray Pane::ray(glm::dvec2 pixel) const {
  if (eye_distance == 0) return {to_world(pixel), -axes[2]};
  const glm::dvec3 eye = center + axes[2] * eye_distance;
  return {eye, glm::normalize(to_world(pixel) - eye)};
}

int text_height(const VolumeScene& scene, glm::ivec2 size) {
  return static_cast<int>(scene.view.text_size * std::max(11.0, std::sqrt(1.0 * size.x * size.y) / 48));
}

Rect legend_area(const VolumeScene& scene, glm::ivec2 size) {
  const bool any = std::ranges::any_of(scene.layers, [](const Layer& layer) {
    return layer.visible && layer.color_bar && !layer.has_own_colors();
  });
  const int height = any ? std::min(size.y / 3, text_height(scene, size) * 7 / 2) : 0;
  return {{0, size.y - height}, {size.x, height}};
}

std::vector<Pane> layout_panes(const VolumeScene& scene, glm::ivec2 size) {
  const Rect area{{0, 0}, {size.x, legend_area(scene, size).origin.y}};
  switch (scene.view.layout) {
    case Layout::axial:
      return {single_slice(scene, area, SliceAxis::axial)};
    case Layout::coronal:
      return {single_slice(scene, area, SliceAxis::coronal)};
    case Layout::sagittal:
      return {single_slice(scene, area, SliceAxis::sagittal)};
    case Layout::grid:
      return four_panes(scene, area, {2, 2});
    case Layout::row:
      return four_panes(scene, area, size.x >= size.y ? glm::ivec2(4, 1) : glm::ivec2(1, 4));
    case Layout::mosaic:
      return mosaic_panes(scene, area);
    case Layout::volume:
      break;
  }
  return {volume_pane(scene, area)};
}

std::optional<Pane> pane_at(const VolumeScene& scene, glm::ivec2 size, glm::dvec2 pixel) {
  for (const Pane& pane : layout_panes(scene, size)) {
    if (pane.contains(pixel)) return pane;
  }
  return std::nullopt;
}

std::vector<double> mosaic_positions(std::string_view text) {
  std::vector<double> positions;
  if (text.ends_with('-')) text.remove_suffix(1);  // The window passes the text on as it is typed.
  for (const std::string_view piece : split(text, ",; \t")) {
    const std::optional<double> number = parse_number(piece);
    if (!number) throw Error("mosaic.positions takes millimetres between commas, not \"{}\".", piece);
    positions.push_back(*number);
  }
  if (positions.size() > max_mosaic_slices) {
    throw Error("mosaic.positions takes at most {} slices.", max_mosaic_slices);
  }
  return positions;
}

}  // namespace vf
