#include "volume/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "volume/first_view.hpp"
#include "volume/panes.hpp"

namespace vf {
namespace {

constexpr Range turn_degrees{-180, 180};
constexpr Range tilt_degrees{-90, 90};
constexpr Range any_degrees{-1e6, 1e6};
constexpr Range any_millimetres{-1e9, 1e9};
constexpr Range zoom_limits{min_zoom, max_zoom};

/// Opacities are for a millimetre of something as large as a head. A small specimen would be all but
/// invisible.
double default_density(const VolumeScene& scene) {
  const double ratio = 300 / glm::length(scene_bounds(scene).size());
  return scene.layers.empty() || ratio < 2 ? 1 : std::min(std::round(ratio), 1e6);
}

// clang-format off
void add_camera(const Binder<OrbitCamera>& add) {
  add(&OrbitCamera::azimuth, {"azimuth", "Where the camera stands: 0 in front, 90 at the subject's right.",
                              "°", turn_degrees, any_degrees});
  add(&OrbitCamera::elevation, {"elevation", "The camera's height: 90 looks down from above.",
                                "°", tilt_degrees});
  add(&OrbitCamera::zoom, {"zoom", "Magnification; 1 frames the first layer.",
                           "", {0.25, 16}, zoom_limits, true});
  add(&OrbitCamera::pan, {"pan", "The point looked at, from the middle of the first layer.",
                          "mm", {-150, 150}, any_millimetres});
  add(&OrbitCamera::field_of_view, {"field_of_view", "The angle across the picture's shorter side.",
                                    "°", {5, 100}, Range{1, 150}});
  add(&OrbitCamera::orthographic, {"orthographic", "Parallel rays, so that size does not depend on depth."});
}

void add_rendering(const Binder<Rendering>& add) {
  add(&Rendering::mode, {.name = "mode", .help = "How the 3D view is drawn.",
      .choices = {"shaded", "maximum", "minimum", "mean", "isosurface", "glass", "cinematic"}});
  add(&Rendering::sampling, {.name = "sampling", .help = "How values between voxels are found.",
      .choices = {"nearest", "linear", "cubic"}});
  add(&Rendering::density, {"density", "Multiplies how much light each millimetre stops.",
                            "", {0.01, 100}, Range{0, 1e6}, true});
  add(&Rendering::brightness, {"brightness", "Multiplies the colours of the 3D view.",
                               "", {0, 4}, Range{0, 100}});
  add(&Rendering::transfer_offset, {"transfer_offset", "Slides the underlay's colours up its window.",
                                    "", {-1, 1}, Range{-100, 100}});
  add(&Rendering::transfer_scale, {"transfer_scale", "Squeezes the underlay's colours into fewer values.",
                                   "", {0.1, 10}, Range{0.001, 1000}, true});
  add(&Rendering::iso_level, {"iso_level",
      "Where in the underlay's window the isosurface and the glass lie, from 0 to 1."});
  add(&Rendering::show_through, {"show_through", "How strongly buried overlays show through the underlay."});
  add(&Rendering::step, {"step", "The distance between samples along a ray.",
                         "voxels", {0.1, 2}, Range{0.05, 8}, true});
  add(&Rendering::adaptive, {"adaptive", "Takes longer steps and shades less often where little is seen."});
  add(&Rendering::skip_empty, {"skip_empty", "Jumps over empty space. The picture stays the same."});
  add(&Rendering::samples, {"samples", "Rays a pixel, which smooth edges and shadows.",
                            "", {1, 64}, Range{1, 65536}, true});
  add(&Rendering::background, {"background", "The colour behind the volumes."});
}

void add_lighting(const Binder<Lighting>& add) {
  add(&Lighting::azimuth, {"azimuth", "The key light's angle to the right of the camera.",
                           "°", turn_degrees, any_degrees});
  add(&Lighting::elevation, {"elevation", "The key light's angle above the camera.", "°", tilt_degrees});
  add(&Lighting::color, {"color", "The colour of the key light."});
  add(&Lighting::ambient, {"ambient", "Light that comes from all sides.", "", {0, 2}});
  add(&Lighting::diffuse, {"diffuse", "Matt light from the key light.", "", {0, 2}});
  add(&Lighting::specular, {"specular", "The strength of highlights.", "", {0, 2}});
  add(&Lighting::shininess, {"shininess", "Higher values make highlights smaller.", "", {2, 500}, {}, true});
  add(&Lighting::occlusion, {"occlusion", "Darkens folds and hollows, which little light reaches."});
  add(&Lighting::smoothing, {"smoothing", "Evens out the voxels' steps in the shading; shapes do not change.",
                             "voxels", {0, 3}});
}

void add_cinematic(const Binder<Cinematic>& add) {
  add(&Cinematic::samples, {"samples", "Paths a pixel at which the picture is finished.",
                            "", {1, 4096}, Range{1, 1e6}, true});
  add(&Cinematic::exposure, {"exposure", "Each stop doubles the light.", "stops", {-4, 4}, Range{-20, 20}});
  add(&Cinematic::filmic, {"filmic", "Rolls highlights off softly in place of clipping them."});
  add(&Cinematic::key, {"key", "The strength of the key light.", "", {0, 12}, Range{0, 1000}});
  add(&Cinematic::key_size, {"key_size", "The key light's radius; a larger light casts softer shadows.",
                             "°", {0, 60}, Range{0, 90}});
  add(&Cinematic::environment, {"environment", "The strength of the light from all around.",
                                "", {0, 4}, Range{0, 1000}});
  add(&Cinematic::sky, {"sky", "The environment's colour above the camera."});
  add(&Cinematic::ground, {"ground", "The environment's colour below the camera."});
  add(&Cinematic::albedo, {"albedo", "The share of light that white tissue scatters rather than absorbs."});
  add(&Cinematic::surface, {"surface", "At 1, boundaries reflect like surfaces; at 0, all is like smoke."});
  add(&Cinematic::gloss, {"gloss", "How wet surfaces look."});
}

void add_clipping(ParamList& list, Clipping& clip) {
  for (size_t i = 0; i < clip.planes.size(); ++i) {
    const Binder add(list, fmt::format("clip.plane{}.", i), clip.planes[i]);
    add(&ClipPlane::depth, {"depth", "How much of the first layer the plane cuts away; 0 turns it off."});
    add(&ClipPlane::azimuth, {"azimuth", "The side that is cut: 0 is the front, 90 the subject's right.",
                              "°", turn_degrees, any_degrees});
    add(&ClipPlane::elevation, {"elevation", "The side that is cut: 90 is the top.", "°", tilt_degrees});
  }
  const Binder add(list, "clip.", clip);
  add(&Clipping::cutout, {.name = "cutout",
      .help = "Cuts a corner away as far as the crosshair: the one facing the camera, or the one named.",
      .choices = {"none", "facing", "LPI", "RPI", "LAI", "RAI", "LPS", "RPS", "LAS", "RAS"}});
  add(&Clipping::overlays, {"overlays", "Cuts the overlays as well as the underlay."});
}

void add_presentation(const Binder<Presentation>& add) {
  add(&Presentation::layout, {.name = "layout",
      .help = "The 3D view, one slice, three slices with the 3D view in a grid or a row, or a mosaic.",
      .choices = {"3d", "axial", "coronal", "sagittal", "grid", "row", "mosaic"}});
  add(&Presentation::convention, {.name = "convention",
      .help = "Slices show the subject's left on the left (neurological) or on the right (radiological).",
      .choices = {"neurological", "radiological"}});
  add(&Presentation::crosshair, {"crosshair", "Draws the crosshair where slices are shown."});
  add(&Presentation::letters, {"letters", "Marks the subject's sides, if the file gives its orientation."});
  add(&Presentation::coordinates, {"coordinates", "Writes each slice's position on it."});
  add(&Presentation::names, {"names", "Writes the names of an atlas's regions on them."});
  add(&Presentation::text_size, {"text_size", "Scales letters, numbers and colour bars.", "", {0.5, 3}});
}

void add_slicing(const Binder<Slicing>& add) {
  add(&Slicing::zoom, {"zoom", "Magnification of the slices.", "", {0.5, 16}, zoom_limits, true});
  add(&Slicing::pan, {"pan", "The middle of the slices, from that of the first layer.",
                      "mm", {-150, 150}, any_millimetres});
  add(&Slicing::oblique, {"oblique", "Cuts along the first layer's voxel axes in place of the world's."});
}

void add_mosaic(const Binder<Mosaic>& add) {
  add(&Mosaic::axis, {.name = "axis", .help = "Which slices the mosaic shows.",
      .choices = {"sagittal", "coronal", "axial"}});
  add(&Mosaic::count, {"count", "The number of slices.", "", {1, 64}, Range{1, max_mosaic_slices}});
  add(&Mosaic::columns, {"columns", "Slices in a row; 0 fills the picture best.",
                         "", {0, 16}, Range{0, max_mosaic_slices}});
  add(&Mosaic::span, {"span", "The first and last slice, as fractions of the first layer."});
  add(&Mosaic::positions, {"positions", "Slice positions between commas, in place of count and span.", "mm"});
}

void add_ruler(const Binder<Ruler>& add) {
  add(&Ruler::shown, {"shown", "Draws a line from the ruler's start to the crosshair, with its length."});
  add(&Ruler::start, {"start", "The point that is measured from.", "mm", {-150, 150}, any_millimetres});
}
// clang-format on

}  // namespace

glm::dvec3 default_crosshair(const VolumeScene& scene) {
  if (scene.layers.empty()) return glm::dvec3(0);
  const VolumeHeader& header = scene.layers[0].volume->header();
  // An even size has two middles. A nudge in the world picks the same one however the file is ordered.
  const glm::dvec3 nudge = glm::inverse(glm::dmat3(header.voxel_to_world)) * glm::dvec3(1);
  const glm::dvec3 voxel = glm::round(glm::dvec3(header.size - 1) / 2.0 + 0.1 * glm::sign(nudge));
  return header.voxel_to_world * glm::dvec4(voxel, 1);
}

std::string ruler_text(const VolumeScene& scene) {
  const double length = glm::distance(scene.ruler.start, scene.crosshair);
  return length < 10 ? fmt::format("{:.3g} mm", length) : fmt::format("{:.1f} mm", length);
}

VolumeScene make_volume_scene(std::vector<Layer> layers) {
  VolumeScene scene{.layers = std::move(layers)};
  if (scene.layers.empty()) return scene;
  scene.crosshair = default_crosshair(scene);
  scene.render.density = default_density(scene);
  choose_first_view(scene);
  return scene;
}

ParamList parameters(VolumeScene& scene) {
  ParamList list;
  add_presentation({list, "view.", scene.view});
  add_rendering({list, "render.", scene.render});
  std::ranges::find(list, "render.density", [](const Param& p) -> auto& { return p.info.name; })->fallback =
      default_density(scene);
  add_camera({list, "camera.", scene.camera});
  add_lighting({list, "light.", scene.light});
  add_cinematic({list, "cinematic.", scene.cinematic});
  add_clipping(list, scene.clip);
  add_slicing({list, "slices.", scene.slices});
  add_mosaic({list, "mosaic.", scene.mosaic});
  list.back().set = [&scene](const Value& value) {
    mosaic_positions(std::get<std::string>(value));  // Refuses what is not a list of numbers.
    scene.mosaic.positions = std::get<std::string>(value);
  };
  add_ruler({list, "ruler.", scene.ruler});
  Binder(list, "", scene)(
      &VolumeScene::crosshair,
      {"crosshair", "The point that the slices pass through.", "mm", {-150, 150}, any_millimetres});
  list.back().fallback = default_crosshair(scene);
  for (size_t i = 0; i < scene.layers.size(); ++i) {
    add_layer_parameters(list, fmt::format("layer{}.", i), scene.layers[i]);
  }
  return list;
}

}  // namespace vf
