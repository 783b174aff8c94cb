#pragma once

#include "flame/scene.hpp"

namespace vf {

/// Which of a flame's xforms is meant.
struct XformPlace {
  int index = 0;
  bool final = false;
  bool operator==(const XformPlace&) const = default;
};

/// The xforms, then the final ones.
std::vector<XformPlace> xform_places(const Flame& flame);

/// Null if the flame has none there.
Xform* find_xform(Flame& flame, XformPlace place);

/// These return where the new or moved xform is, and keep every xaos entry with its pair of xforms.
XformPlace add_xform(Flame& flame, bool final);
XformPlace duplicate_xform(Flame& flame, XformPlace place);
/// Adds an xform of any flame, less its xaos.
XformPlace paste_xform(Flame& flame, Xform xform, bool final);
XformPlace move_xform(Flame& flame, XformPlace place, int to);
/// Adds an xform that always follows this one, and is drawn in its stead.
XformPlace add_linked_xform(Flame& flame, int index);
void remove_xform(Flame& flame, XformPlace place);

/// Hides the points of every other xform.
void solo_xform(Flame& flame, int index);

/// What scales the chance that this xform is followed by the one at the index.
double xaos_to(const Xform& xform, size_t index);
void set_xaos_to(Xform& xform, size_t index, double value);

/// With the parameters that show it best.
Variation new_variation(const VariationType& type, Stage stage = Stage::normal);

/// Does nothing if the xform has it. It replaces a lone `linear`, which every new xform starts with.
void add_variation(Xform& xform, Variation variation);

/// Replaces the colours, and forgets their hue and rotation.
void set_palette(FlamePalette& palette, Gradient gradient);
/// Xforms that have no place down a palette yet are given one.
void set_image_palette(Flame& flame, std::shared_ptr<const Image> image, const std::string& name);

void reverse_palette(FlamePalette& palette);

/// These keep the points in order and apart. The first returns the new point's index.
int add_curve_point(ToneCurve& curve, glm::dvec2 point);
void move_curve_point(ToneCurve& curve, size_t index, glm::dvec2 point);

/// Gives the xforms evenly spaced colours.
void spread_colors(Flame& flame);

/// Camera moves, in the pixels of a picture of this size.
void pan_camera(Flame& flame, glm::ivec2 picture, glm::dvec2 motion);
void zoom_camera(Flame& flame, glm::ivec2 picture, glm::dvec2 fixed, double factor);
/// Turns the picture about its middle, so that what lay towards `from` lies towards `to`.
void turn_camera(Flame& flame, glm::ivec2 picture, glm::dvec2 from, glm::dvec2 to);

/// Puts the flames after the one on show, and shows the first.
void insert_flames(FlameScene& scene, const std::vector<std::shared_ptr<const Flame>>& flames);
void insert_flame(FlameScene& scene, Flame flame);
/// Trades places with the flame this far along the library, if there is one.
void move_flame(FlameScene& scene, int step);
/// Removes the one on show, unless it is the only one.
void remove_flame(FlameScene& scene);

}  // namespace vf
