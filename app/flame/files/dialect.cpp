#include "flame/files/dialect.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "core/text.hpp"
#include "flame/framing.hpp"

namespace vf {
namespace {

constexpr std::array<std::string_view, 14> jwildfire_kernels{
    "GAUSSIAN", "HERMITE",  "BOX",      "TRIANGLE", "BELL",    "BSPLINE", "LANCZOS3",
    "LANCZOS2", "MITCHELL", "BLACKMAN", "CATROM",   "HAMMING", "HANNING", "QUADRATIC"};
constexpr std::array curve_attributes{"overall_curve", "red_curve", "green_curve", "blue_curve"};

// Our opacity before gamma is flam3's: 268/256 * contrast * brightness * ln(1 + density / contrast), where
// density is the share of all iterations that fall on a unit of area.
constexpr double log10_to_flam3 = 256 / (268 * std::numbers::ln10);
// JWildfire's is 2 * contrast * brightness * log10(1 + density / contrast).
constexpr double jwildfire_brightness = 2 * log10_to_flam3;
// Fractron's is 0.5 * brightness * log10(1 + 64 * density).
constexpr double fractron_contrast = 1.0 / 64;
constexpr double fractron_brightness = 0.5 * log10_to_flam3 / fractron_contrast;
// JWildfire's colours are scaled by this, over its white level.
constexpr double jwildfire_white = 255 * 200 / 256.0;
constexpr double jwildfire_usual_white = 220;

constexpr FieldRule positive_field{.limits = {1e-30, 1e30}};
constexpr FieldRule symmetry_to_speed{.scale = -0.5, .offset = 0.5};

FieldRule only_if(bool written, FieldRule rule = {}) {
  if (!written) rule.written = Written::never;
  return rule;
}

void affine_field(Fields& fields, std::string_view name, Affine& map, const FieldRule& rule) {
  fields(name, std::array{&map.x.x, &map.x.y, &map.y.x, &map.y.y, &map.origin.x, &map.origin.y}, rule);
}

/// Points of `stride` numbers each, in order and with one at each x. A straight line comes out empty.
ToneCurve tidy_curve(std::span<const double> numbers, size_t stride) {
  ToneCurve curve;
  for (size_t i = 0; i + stride <= numbers.size(); i += stride) {
    curve.push_back(glm::clamp(glm::dvec2(numbers[i], numbers[i + 1]), 0.0, 1.0));
  }
  std::ranges::sort(curve, {}, [](glm::dvec2 p) { return std::pair(p.x, p.y); });
  curve.erase(std::ranges::unique(curve, {}, &glm::dvec2::x).begin(), curve.end());
  if (curve.size() < 2 || std::ranges::all_of(curve, [](glm::dvec2 p) { return p.x == p.y; })) curve.clear();
  return curve;
}

/// Apophysis has a rational Bézier curve: x, y and weight for each of four points.
std::vector<double> along_bezier(std::span<const double> numbers) {
  std::vector<double> points;
  for (int step = 0; step <= 8; ++step) {
    const double t = step / 8.0;
    const std::array shares{std::pow(1 - t, 3), 3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t), t * t * t};
    glm::dvec3 sum(0);
    for (size_t i = 0; i < 4; ++i)
      sum += glm::dvec3(numbers[3 * i], numbers[3 * i + 1], 1) * shares[i] * numbers[3 * i + 2];
    if (sum.z > 0) points.insert(points.end(), {sum.x / sum.z, sum.y / sum.z});
  }
  return points;
}

void curve_fields(Fields& fields, Flame& flame) {
  for (size_t i = 0; i < curve_attributes.size(); ++i) {
    ToneCurve& curve = flame.tone.curves[i];
    std::vector<double> numbers;
    for (const glm::dvec2 point : curve) numbers.insert(numbers.end(), {point.x, point.y});
    fields(curve_attributes[i], numbers, if_changed);
    curve = tidy_curve(numbers, 2);
  }
}

void shared_fields(Fields& fields, Flame& flame) {
  fields("name", flame.name, if_changed);
  glm::dvec2 size(flame.size);
  fields("size", size, {.limits = {1, max_flame_side}});
  flame.size = size;
  fields("scale", flame.camera.scale, positive_field);
  fields("gamma", flame.tone.gamma, positive_field);
  fields("vibrancy", flame.tone.vibrancy);
}

void sampling_fields(Fields& fields, Flame& flame) {
  Sampling& sampling = flame.sampling;
  const bool says_oversample = flame.dialect == Dialect::apophysis || flame.dialect == Dialect::jwildfire;
  fields("quality", sampling.quality, {.limits = {0, 1e9}});
  if (sampling.quality == 0) sampling.quality = Sampling().quality;
  fields("oversample", sampling.supersample, only_if(says_oversample, {.limits = {0, max_supersample}}));
  fields("supersample", sampling.supersample, only_if(!says_oversample, {.limits = {0, max_supersample}}));
  sampling.supersample = std::max(sampling.supersample, 1);
  fields("filter", sampling.filter_radius, {.limits = {0, max_filter_radius}});
  const Written estimator = flame.dialect == Dialect::jwildfire ? Written::if_changed : Written::always;
  fields("estimator_radius", sampling.estimator_radius,
         {.written = estimator, .limits = {0, max_estimator_radius}});
  fields("estimator_minimum", sampling.estimator_minimum,
         {.written = estimator, .limits = {0, max_estimator_radius}});
  fields("estimator_curve", sampling.estimator_curve, {estimator});
}

void depth_fields(Fields& fields, FlameCamera& camera, Dialect dialect) {
  const bool long_name = dialect == Dialect::apophysis;
  fields("cam_yaw", camera.yaw, if_changed);
  fields("cam_pitch", camera.pitch, if_changed);
  fields("cam_perspective", camera.perspective, only_if(long_name, if_changed));
  fields("cam_persp", camera.perspective, only_if(!long_name, if_changed));
}

/// flam3, and Apophysis, Fractorium and Chaotica, which add to it.
void flam3_fields(Fields& fields, Flame& flame) {
  const bool apophysis = flame.dialect == Dialect::apophysis;
  FlameCamera& camera = flame.camera;
  fields("center", camera.center);
  fields("zoom", camera.zoom, {.written = Written::if_changed, .limits = {-30, 30}});
  fields("angle", camera.rotate, only_if(apophysis, {.scale = -180 / std::numbers::pi}));
  fields("rotate", camera.rotate);
  depth_fields(fields, camera, flame.dialect);
  fields("cam_zpos", camera.z_position, if_changed);
  fields("cam_dof", camera.depth_blur, if_changed);
  fields("blur_curve", camera.blur_curve, if_changed);
  fields("new_linear", flame.preserve_z, flame.dialect == Dialect::fractorium ? FieldRule{} : if_changed);
  fields("background", flame.tone.background);
  fields("brightness", flame.tone.brightness);
  fields("contrast", flame.tone.contrast, {.written = Written::if_changed, .limits = positive_field.limits});
  fields("gamma_threshold", flame.tone.gamma_threshold);
  fields("highlight_power", flame.tone.highlight_power);
  curve_fields(fields, flame);
  sampling_fields(fields, flame);
  bool estimates = flame.sampling.estimator_radius > 0 || fields.reading();
  fields("enable_de", estimates, only_if(apophysis));
  if (!estimates) flame.sampling.estimator_radius = 0;
  fields.choice("filter_shape", flame.sampling.filter_shape, filter_shape_names, if_changed);
  fields.choice("palette_mode", flame.palette.mode, palette_mode_names);
}

void fractron_fields(Fields& fields, Flame& flame) {
  fields("center", flame.camera.center);
  fields("zoom", flame.camera.zoom, {.limits = {-30, 30}});
  fields("rotate", flame.camera.rotate, {.scale = -1});
  fields("background", flame.tone.background);
  fields("brightness", flame.tone.brightness, {.scale = fractron_brightness});
}

void jwildfire_camera_fields(Fields& fields, FlameCamera& camera, std::string_view version) {
  const bool radians = version.starts_with("0.1");  // its first releases
  fields("rotate", camera.rotate, {.scale = radians ? -180 / std::numbers::pi : 1});
  double zoom = 1;
  fields("cam_zoom", zoom, positive_field);
  camera.scale *= zoom;
  depth_fields(fields, camera, Dialect::jwildfire);
  fields("cam_roll", camera.bank, if_changed);
  // A tilted camera turns about the origin, and only then moves to its centre.
  const bool tilted = camera.yaw != 0 || camera.pitch != 0 || camera.bank != 0 || camera.perspective != 0;
  const Affine turn = rotation(tilted ? glm::radians(camera.rotate) : 0);
  glm::dvec2 center = turn(camera.center);
  fields("center", center);
  camera.center = inverse(turn)(center);
}

void jwildfire_fields(Fields& fields, Flame& flame, std::string_view version) {
  jwildfire_camera_fields(fields, flame.camera, version);
  fields("new_linear", flame.preserve_z, only_read);
  fields("preserve_z", flame.preserve_z, if_changed);
  sampling_fields(fields, flame);
  fields.choice("filter_kernel", flame.sampling.filter_shape, jwildfire_kernels, if_changed);
  bool smooth = flame.palette.mode == PaletteMode::linear;
  fields("smooth_gradient", smooth);
  flame.palette.mode = smooth ? PaletteMode::linear : PaletteMode::step;

  Tone& tone = flame.tone;
  fields("background", tone.background, if_changed);
  fields("brightness", tone.brightness, {.scale = jwildfire_brightness});
  fields("gamma_threshold", tone.gamma_threshold);
  // Oversampling thins its density and adds the cells up again, as a higher contrast would.
  if (fields.reading()) tone.contrast = flame.sampling.supersample;
  fields("contrast", tone.contrast,
         {.scale = static_cast<double>(flame.sampling.supersample), .limits = positive_field.limits});
  fields("white_level", tone.white_level, {.scale = 1 / jwildfire_white, .limits = positive_field.limits});
  fields("balancing_red", tone.balance.x);
  fields("balancing_green", tone.balance.y);
  fields("balancing_blue", tone.balance.z);
  fields("fg_opacity", tone.see_through);
  fields("low_density_brightness", tone.low_density_brightness);
}

bool is_inverse(const Affine& post, const Affine& affine) {
  const Affine both = post * affine;
  const glm::dvec2 error =
      glm::abs(both.x - Affine().x) + glm::abs(both.y - Affine().y) + glm::abs(both.origin);
  return error.x + error.y < 1e-3 && post != Affine();
}

/// Every program gets a localized xform as a post affine, so that all draw it alike.
void affine_fields(Fields& fields, Xform& xform, Dialect dialect) {
  affine_field(fields, "coefs", xform.affine, {});
  Affine post = xform.localized ? inverse(xform.affine) : xform.post;
  affine_field(fields, "post", post, if_changed);
  xform.localized =
      xform.localized || (fields.reading() && dialect == Dialect::fractron && is_inverse(post, xform.affine));
  fields("f9k_localized", xform.localized, if_changed);
  xform.post = xform.localized ? Affine() : post;
  affine_field(fields, "yzCoefs", xform.depth.yz, if_changed);
  affine_field(fields, "zxCoefs", xform.depth.zx, if_changed);
  affine_field(fields, "yzPost", xform.post_depth.yz, if_changed);
  affine_field(fields, "zxPost", xform.post_depth.zx, if_changed);
}

void color_speed_fields(Fields& fields, Xform& xform, Dialect dialect, bool final) {
  if (dialect == Dialect::fractron) {
    fields("f9k_colorweight", xform.color_speed, if_changed);
    return;
  }
  const bool only_symmetry = dialect == Dialect::apophysis || dialect == Dialect::jwildfire;
  fields("symmetry", xform.color_speed, only_if(dialect != Dialect::flam3, symmetry_to_speed));
  if (fields.reading())
    xform.animate = xform.color_speed >= 0.5 && !(final && dialect == Dialect::fractorium);
  fields("color_speed", xform.color_speed, only_if(!only_symmetry));
  fields("animate", xform.animate, only_if(!only_symmetry));
}

}  // namespace

Dialect dialect_of(pugi::xml_node element) {
  const auto stated = std::ranges::find(dialect_names, element.attribute("voxflame_dialect").value());
  if (stated != dialect_names.end()) return static_cast<Dialect>(stated - dialect_names.begin());
  const std::string version = lowercase(trim(element.attribute("version").value()));
  // FLAM3H has Fractorium's formulas, and flam3's unless it is told otherwise.
  if (version.starts_with("flam3h"))
    return element.attribute("flam3h_f3c").as_bool(true) ? Dialect::flam3 : Dialect::fractorium;
  if (version.starts_with("flam3")) return Dialect::flam3;
  if (version.starts_with("ember") || version.starts_with("fractorium")) return Dialect::fractorium;
  if (version.starts_with("apo")) return Dialect::apophysis;
  if (version.starts_with("fractron")) return Dialect::fractron;
  if (version.starts_with("chaotica")) return Dialect::chaotica;
  if (version.starts_with("jwildfire") || element.attribute("cam_zoom") ||
      element.name() == std::string_view("jwf-flame")) {
    return Dialect::jwildfire;
  }
  return Dialect::flam3;
}

std::array<ToneCurve, 4> packed_curves(std::string_view attribute, Dialect dialect) {
  const std::vector<double> all = parse_number_list(attribute).value_or(std::vector<double>());
  std::array<ToneCurve, 4> curves;
  if (all.size() < 12 * curves.size()) return curves;
  for (size_t i = 0; i < curves.size(); ++i) {
    const auto four = std::span(all).subspan(12 * i, 12);
    curves[i] = dialect == Dialect::apophysis ? tidy_curve(along_bezier(four), 2) : tidy_curve(four, 3);
  }
  return curves;
}

Dialect naming_dialect(const Flame& flame) {
  const Dialect dialect = flame.dialect;
  const std::string_view version = flame.foreign.attribute("version");
  if (dialect != Dialect::fractorium || !lowercase(version).starts_with("ember")) return dialect;
  std::vector<double> release;
  for (const std::string_view part : split(version, "-.")) {
    if (const auto number = parse_number(part)) release.push_back(*number);
  }
  if (release >= std::vector<double>{23, 23, 8, 102}) return Dialect::chaotica;
  return release.empty() || release >= std::vector<double>{1, 0, 0, 17} ? dialect : Dialect::flam3;
}

Flame usual_flame(Dialect dialect) {
  Flame flame{.dialect = dialect, .size = {100, 100}};
  flame.camera.scale = 50;
  flame.sampling.quality = 1;
  if (dialect == Dialect::fractorium) {
    flame.preserve_z = true;
    flame.tone.highlight_power = 1;
    flame.palette.mode = PaletteMode::linear;
  } else if (dialect == Dialect::jwildfire) {
    flame.size = {800, 600};
    flame.tone.brightness = 4 * jwildfire_brightness;
    flame.tone.white_level = jwildfire_usual_white * (1 / jwildfire_white);
    flame.tone.low_density_brightness = 0.24;
    flame.sampling = {.filter_radius = 0.75, .filter_shape = FilterShape::mitchell, .estimator_radius = 0};
  } else if (dialect == Dialect::fractron) {
    flame.size = {800, 600};
    flame.camera = {.scale = 100, .zoom = 1, .y_up = true};
    flame.tone = {
        .brightness = fractron_brightness, .contrast = fractron_contrast, .gamma = 2, .gamma_threshold = 0};
    flame.tone.fades_twice = true;
    flame.sampling = {.quality = 256,
                      .supersample = 2,
                      .filter_radius = 1,
                      .filter_shape = FilterShape::box,
                      .estimator_radius = 0};
    flame.palette.mode = PaletteMode::linear;
  }
  return flame;
}

Xform usual_xform(Dialect dialect, size_t index, bool final) {
  if (dialect == Dialect::fractron) return {.color = 0.5};
  return {.weight = final ? 1.0 : 0.0, .color = final ? 0 : static_cast<double>(index % 2)};
}

void flame_fields(Fields& fields, Flame& flame, std::string_view version) {
  shared_fields(fields, flame);
  if (flame.dialect == Dialect::fractron) {
    fractron_fields(fields, flame);
  } else if (flame.dialect == Dialect::jwildfire) {
    jwildfire_fields(fields, flame, version);
  } else {
    flam3_fields(fields, flame);
  }
}

void xform_fields(Fields& fields, Xform& xform, Dialect dialect, bool final) {
  fields("name", xform.name, if_changed);
  fields("weight", xform.weight, only_if(!final, {.limits = not_negative}));
  std::vector<double> colors{xform.color};
  fields("color", colors);
  if (!colors.empty()) xform.color = colors[0];
  if (colors.size() > 1 && dialect == Dialect::fractron) xform.color2 = colors[1];
  fields("f9k_color2", xform.color2, if_changed);
  color_speed_fields(fields, xform, dialect, final);
  fields("var_color", xform.direct_color, if_changed);
  fields("opacity", xform.opacity, if_changed);
  affine_fields(fields, xform, dialect);
  fields("chaos", xform.xaos, {.written = Written::if_changed, .limits = not_negative});
}

void own_flame_fields(Fields& fields, Flame& flame) {
  const auto own = [&](std::string_view name, auto& field, Range limits = FieldRule().limits) {
    fields("voxflame_" + std::string(name), field, {.written = Written::if_changed, .limits = limits});
  };
  FlameCamera& camera = flame.camera;
  fields.choice("voxflame_dialect", flame.dialect, dialect_names, if_changed);
  own("preserve_z", flame.preserve_z);
  own("center", camera.center);
  own("zoom", camera.zoom, {-30, 30});
  own("rotate", camera.rotate);
  own("y_up", camera.y_up);
  own("yaw", camera.yaw);
  own("pitch", camera.pitch);
  own("bank", camera.bank);
  own("perspective", camera.perspective);
  own("z_position", camera.z_position);
  own("depth_blur", camera.depth_blur);
  own("blur_curve", camera.blur_curve);
  Tone& tone = flame.tone;
  own("background", tone.background);
  own("brightness", tone.brightness);
  own("contrast", tone.contrast, positive_field.limits);
  own("gamma_threshold", tone.gamma_threshold);
  own("highlight_power", tone.highlight_power);
  own("white_level", tone.white_level, positive_field.limits);
  own("balance", tone.balance);
  own("see_through", tone.see_through);
  own("low_density_brightness", tone.low_density_brightness);
  own("fades_twice", tone.fades_twice);
  if (flame.dialect == Dialect::fractron || flame.dialect == Dialect::jwildfire) curve_fields(fields, flame);
  Sampling& sampling = flame.sampling;
  own("quality", sampling.quality, {1e-9, 1e9});
  own("supersample", sampling.supersample, {1, max_supersample});
  own("filter", sampling.filter_radius, {0, max_filter_radius});
  fields.choice("voxflame_filter_shape", sampling.filter_shape, filter_shape_names, if_changed);
  own("estimator_radius", sampling.estimator_radius, {0, max_estimator_radius});
  own("estimator_minimum", sampling.estimator_minimum, {0, max_estimator_radius});
  own("estimator_curve", sampling.estimator_curve);
  fields.choice("voxflame_palette_mode", flame.palette.mode, palette_mode_names, if_changed);
}

void own_xform_fields(Fields& fields, Xform& xform) {
  fields("voxflame_color_speed", xform.color_speed, if_changed);
  fields("voxflame_opacity", xform.opacity, if_changed);
  fields("voxflame_animate", xform.animate, if_changed);
  fields("voxflame_localized", xform.localized, if_changed);
  affine_field(fields, "voxflame_post", xform.post, if_changed);
}

}  // namespace vf
