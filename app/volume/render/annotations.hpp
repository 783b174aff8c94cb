#pragma once

#include "volume/panes.hpp"
#include "volume/render/lettering.hpp"

namespace vf::raycast {

/// What annotations are written with, and onto.
struct Sheet {
  const Lettering& lettering;
  int text_height = 0;
  int line_width = 0;
  Color ink{1};
  std::vector<Sprite> sprites;

  void write(std::string_view text, int height, glm::ivec2 position, glm::vec2 anchor) {
    sprites.push_back(lettering.line(text, height, ink, position, anchor));
  }
};

/// The side of the subject that a direction points to, such as "L", or "LA" between two.
std::string side_letters(glm::dvec3 direction);

/// The crosshair, ruler, orientation letters, slice positions, region names and colour bars of the whole
/// picture.
std::vector<Sprite> annotate(const VolumeScene& scene, const View& view, const Lettering& lettering);

/// Colour bars, and keys to labels, side by side in the area.
void add_legends(Sheet& sheet, const VolumeScene& scene, Rect area);

/// A dotted line with its length. A slice shows it only if both ends lie in it, so never foreshortened.
void add_ruler(Sheet& sheet, const VolumeScene& scene, const Pane& pane);

/// Names the largest regions that the pane shows, as far as the names do not collide.
void add_region_names(Sheet& sheet, const VolumeScene& scene, const Pane& pane);

}  // namespace vf::raycast
