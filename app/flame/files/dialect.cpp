#include "flame/files/dialect.hpp"

#include "core/text.hpp"

namespace vf {
namespace {

constexpr FieldRule if_changed{Written::if_changed};
constexpr FieldRule alias{Written::never};

void affine_field(Fields& fields, std::string_view name, Affine& map, const FieldRule& rule) {
  fields(name, std::array{&map.x.x, &map.x.y, &map.y.x, &map.y.y, &map.origin.x, &map.origin.y}, rule);
}

}  // namespace

Dialect dialect_of(pugi::xml_node element) {
  const std::string version = lowercase(element.attribute("version").value());
  if (version.starts_with("ember") || version.starts_with("flam3h")) return Dialect::fractorium;
  if (version.starts_with("apo")) return Dialect::apophysis;
  if (version.starts_with("fractron")) return Dialect::fractron;
  if (version.starts_with("chaotica")) return Dialect::chaotica;
  if (version.starts_with("jwildfire") || element.attribute("cam_zoom")) return Dialect::jwildfire;
  return Dialect::flam3;
}

Flame usual_flame(Dialect dialect) {
  Flame flame{.dialect = dialect, .size = {100, 100}};
  flame.camera.scale = 50;
  flame.sampling.quality = 1;
  return flame;
}

Xform usual_xform(Dialect /*dialect*/, size_t index, bool final) {
  return {.weight = final ? 1.0 : 0.0, .color = static_cast<double>(index % 2)};
}

void flame_fields(Fields& fields, Flame& flame) {
  fields("name", flame.name, if_changed);
  glm::dvec2 size(flame.size);
  fields("size", size, {.limits = {1, 1e6}});
  flame.size = size;
  fields("center", flame.camera.center);
  fields("scale", flame.camera.scale);
  fields("zoom", flame.camera.zoom, if_changed);
  fields("rotate", flame.camera.rotate);
  fields("cam_yaw", flame.camera.yaw, if_changed);
  fields("cam_pitch", flame.camera.pitch, if_changed);
  fields("cam_perspective", flame.camera.perspective, alias);
  fields("cam_persp", flame.camera.perspective, if_changed);
  fields("cam_zpos", flame.camera.z_position, if_changed);
  fields("cam_dof", flame.camera.depth_blur, if_changed);
  fields("background", flame.tone.background);
  fields("brightness", flame.tone.brightness);
  fields("contrast", flame.tone.contrast, if_changed);
  fields("gamma", flame.tone.gamma);
  fields("gamma_threshold", flame.tone.gamma_threshold);
  fields("vibrancy", flame.tone.vibrancy);
  fields("highlight_power", flame.tone.highlight_power, if_changed);
  fields("quality", flame.sampling.quality);
  fields("oversample", flame.sampling.supersample, alias);
  fields("supersample", flame.sampling.supersample);
  fields("filter", flame.sampling.filter_radius);
  fields.choice("filter_shape", flame.sampling.filter_shape, filter_shape_names, if_changed);
  fields("estimator_radius", flame.sampling.estimator_radius);
  fields("estimator_minimum", flame.sampling.estimator_minimum);
  fields("estimator_curve", flame.sampling.estimator_curve);
  fields.choice("palette_mode", flame.palette.mode, palette_mode_names, if_changed);
}

void xform_fields(Fields& fields, Xform& xform, Dialect /*dialect*/, bool final) {
  fields("name", xform.name, if_changed);
  fields("weight", xform.weight, final ? if_changed : FieldRule{});
  fields("color", xform.color);
  fields("f9k_color2", xform.color2, if_changed);
  fields("symmetry", xform.color_speed, {Written::never, -0.5, 0.5});
  fields("color_speed", xform.color_speed);
  fields("var_color", xform.direct_color, if_changed);
  fields("animate", xform.animate, if_changed);
  fields("opacity", xform.opacity);
  affine_field(fields, "coefs", xform.affine, {});
  affine_field(fields, "post", xform.post, if_changed);
  fields("chaos", xform.xaos, if_changed);
}

}  // namespace vf
