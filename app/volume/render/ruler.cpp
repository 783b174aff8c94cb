#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "volume/render/annotations.hpp"
#include "volume/render/records.hpp"

namespace vf::raycast {
namespace {

constexpr Color ruler_color(1);

/// With a dark edge, so that it shows on white matter too.
void add_ruler_dot(Sheet& sheet, const Pane& pane, glm::dvec2 pixel, int side) {
  if (!pane.contains(pixel)) return;
  const glm::ivec2 corner = glm::floor(pixel - (side - 1) / 2.0);
  const int edge = sheet.line_width;
  sheet.sprites.push_back(
      solid_sprite(intersect({corner - edge, glm::ivec2(side + 2 * edge)}, pane.rect), Color(0), 0.8F));
  sheet.sprites.push_back(solid_sprite(intersect({corner, glm::ivec2(side)}, pane.rect), ruler_color));
}

bool holds_ruler(const VolumeScene& scene, const Pane& pane) {
  const double reach = scene.layers[0].volume->header().finest_spacing() / 2;
  const auto in_slice = [&](glm::dvec3 end) {
    return std::abs(glm::dot(end - pane.center, pane.axes[2])) <= reach;
  };
  return !pane.slice || (in_slice(scene.ruler.start) && in_slice(scene.crosshair));
}

}  // namespace

void add_ruler(Sheet& sheet, const VolumeScene& scene, const Pane& pane) {
  const auto from = pane.to_pixel(scene.ruler.start);
  const auto to = pane.to_pixel(scene.crosshair);
  if (!from || !to || !holds_ruler(scene, pane)) return;
  const int side = sheet.line_width + 1;
  const double length = glm::distance(*from, *to);
  const glm::dvec2 along = length > 0 ? (*to - *from) / length : glm::dvec2(1, 0);
  // Magnified, most of the line lies outside the pane.
  const double nearest = glm::dot(pane.middle() - *from, along);
  const double radius = glm::length(glm::dvec2(pane.rect.size)) / 2;
  const double first = std::max(nearest - radius, 0.0);
  const double last = std::min(nearest + radius, length);
  const double pitch = 3.0 * side;
  for (int i = 0; i * pitch < last - first; ++i)
    add_ruler_dot(sheet, pane, *from + along * (first + i * pitch), side);
  for (const glm::dvec2 end : {*from, *to}) add_ruler_dot(sheet, pane, end, 2 * side + 1);

  const glm::dvec2 middle = *from + along * (first + last) / 2.0;
  if (scene.ruler.start == scene.crosshair || !pane.contains(middle)) return;
  const glm::dvec2 above = glm::dvec2(along.y, -along.x) * (along.x < 0 ? -1.0 : 1.0);
  const glm::dvec2 anchor = 0.5 - 0.5 * glm::clamp(2.0 * above, -1.0, 1.0);
  sheet.sprites.push_back(sheet.lettering.line(ruler_text(scene), sheet.text_height, ruler_color,
                                               middle + above * pitch, anchor));
}

}  // namespace vf::raycast
