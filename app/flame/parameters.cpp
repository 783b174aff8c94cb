#include "flame/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <iterator>

#include "core/text.hpp"
#include "flame/editing.hpp"

namespace vf {
namespace {

constexpr size_t max_xforms_with_xaos_parameters = 32;  // their number grows as its square
constexpr Range above_zero{1e-9, 1e30};

template <size_t count>
std::vector<std::string> choices_of(const std::array<std::string_view, count>& names) {
  return {names.begin(), names.end()};
}

void append_params(ParamList& list, ParamList more) { std::ranges::move(more, std::back_inserter(list)); }

/// Files hold these in radians.
Param camera_tilt(double& radians, const std::string& name, std::string help) {
  return {{"camera." + name, std::move(help), "°", {-180, 180}, any_number},
          0.0,
          [&radians] { return Value(glm::degrees(radians)); },
          [&radians](const Value& value) {
            if (std::get<double>(value) != glm::degrees(radians))
              radians = glm::radians(std::get<double>(value));
          }};
}

void bind_camera(ParamList& list, Flame& flame) {
  list.push_back({{.name = "camera.frame",
                   .help = "The flame's own width and height, which set its shape.",
                   .unit = "px",
                   .range = {16, 4096},
                   .limits = Range{1, max_flame_side}},
                  glm::dvec2(Flame().size),
                  [&flame] { return Value(glm::dvec2(flame.size)); },
                  [&flame](const Value& value) { flame.size = std::get<glm::dvec2>(value) + 0.5; }});
  const Binder bind(list, "camera.", flame.camera);
  using C = FlameCamera;
  bind(&C::center,
       {"center", "The point of the plane in the middle of the picture.", "", {-4, 4}, any_number});
  bind(&C::scale, {"scale", "Pixels a unit, at the flame's own size.", "px", {5, 20000}, above_zero, true});
  bind(&C::zoom, {"zoom",
                  "Doubles the scale this many times, and takes more samples to keep the quality.",
                  "",
                  {-3, 3},
                  Range{-30, 30}});
  bind(&C::rotate, {"rotate", "Turns the picture about its middle.", "°", {-180, 180}, any_number});
  bind(&C::y_up, {"y_up", "Whether y grows up the picture."});
  list.push_back(camera_tilt(flame.camera.pitch, "pitch", "Tilts the plane away from the eye."));
  list.push_back(camera_tilt(flame.camera.yaw, "yaw", "Turns the plane about z before it is tilted."));
  list.push_back(camera_tilt(flame.camera.bank, "bank", "Tilts the plane to one side."));
  bind(&C::perspective, {"perspective", "How much nearer points are enlarged.", "", {-1, 1}, any_number});
  bind(&C::z_position, {"z_position", "The height that the camera looks at.", "", {-2, 2}, any_number});
  bind(&C::depth_blur, {"depth_blur", "Blurs what is out of the plane of focus.", "", {0, 1}, any_number});
  bind(&C::blur_curve, {"blur_curve",
                        "Unless 0, keeps the middle of the picture sharp; higher values blur less.",
                        "",
                        {0, 100},
                        not_negative});
}

void bind_tone(ParamList& list, Tone& tone) {
  const Binder bind(list, "tone.", tone);
  bind(&Tone::brightness,
       {"brightness", "Scales the logarithm of the density.", "", {0.1, 200}, not_negative, true});
  bind(&Tone::gamma, {"gamma", "Higher values bring out the faint parts.", "", {1, 8}, above_zero});
  bind(&Tone::gamma_threshold, {"gamma_threshold",
                                "Below this density the gamma curve is straight, which hides stray points.",
                                "",
                                {0, 0.5},
                                not_negative});
  bind(&Tone::contrast,
       {"contrast", "Lower values compress the dense parts more.", "", {0.01, 10}, above_zero, true});
  bind(&Tone::vibrancy, {"vibrancy",
                         "At 1 gamma keeps colours saturated; at 0 it acts on each channel.",
                         "",
                         {0, 2},
                         any_number});
  bind(&Tone::highlight_power,
       {"highlight_power",
        "From 0 up, parts that are too bright keep their hue and fade to white this fast.",
        "",
        {-1, 3},
        any_number});
  bind(&Tone::background, {"background", "The colour behind the flame."});
  bind(&Tone::white_level, {"white_level", "Divides every colour.", "", {0.5, 2}, above_zero});
  bind(&Tone::balance, {"balance", "Multiplies red, green and blue.", "", {0, 2}, not_negative});
  bind(&Tone::see_through, {"see_through",
                            "Below 1 the flame hides more of the background, and above 1 less.",
                            "",
                            {0, 2},
                            any_number});
  bind(&Tone::low_density_brightness,
       {"low_density_brightness",
        "Brightens or dims pixels with few hits, as JWildfire does. It fades as the quality grows.",
        "",
        {-10, 10},
        any_number});
  bind(&Tone::fades_twice, {"fades_twice", "Dims faint parts a second time, as Fractron 9000 does."});
}

void bind_sampling(ParamList& list, Sampling& sampling) {
  const Binder bind(list, "sampling.", sampling);
  using S = Sampling;
  bind(&S::quality, {"quality",
                     "Iterations a pixel at which the picture is finished.",
                     "",
                     {1, 50000},
                     Range{1e-3, 1e9},
                     true});
  bind(&S::supersample,
       {"supersample", "Histogram cells along each side of a pixel.", "", {1, 4}, Range{1, max_supersample}});
  bind(&S::filter_radius, {"filter_radius",
                           "The radius of the filter that makes pixels of cells.",
                           "px",
                           {0, 2},
                           Range{0, max_filter_radius}});
  bind(&S::filter_shape, {.name = "filter_shape",
                          .help = "The shape of that filter.",
                          .choices = choices_of(filter_shape_names)});
  bind(&S::estimator_radius, {"estimator_radius",
                              "How far lone points are blurred; 0 turns density estimation off.",
                              "px",
                              {0, 20},
                              Range{0, max_estimator_radius}});
  bind(&S::estimator_minimum, {"estimator_minimum",
                               "How far the densest parts are blurred.",
                               "px",
                               {0, 5},
                               Range{0, max_estimator_radius}});
  bind(&S::estimator_curve,
       {"estimator_curve", "How fast the blur shrinks as the density grows.", "", {0.1, 1}, Range{0, 100}});
}

void bind_palette(ParamList& list, FlamePalette& palette) {
  const Binder bind(list, "palette.", palette);
  using P = FlamePalette;
  bind(&P::hue, {.name = "hue",
                 .help = "Turns every colour round the colour wheel.",
                 .unit = "turns",
                 .range = {-0.5, 0.5},
                 .limits = any_number,
                 .custom_widget = true});
  bind(&P::rotation, {.name = "rotation",
                      .help = "Moves the colours along the palette.",
                      .range = {-0.5, 0.5},
                      .limits = any_number,
                      .custom_widget = true});
  bind(&P::mode, {.name = "mode",
                  .help = "Whether a point takes the nearest entry or a blend of two.",
                  .choices = choices_of(palette_mode_names),
                  .custom_widget = true});
}

void bind_affine(ParamList& list, const std::string& prefix, Affine& map) {
  const Binder bind(list, prefix, map);
  bind(&Affine::x, {"x", "Where the map takes a step along x.", "", {-2, 2}, any_number});
  bind(&Affine::y, {"y", "Where the map takes a step along y.", "", {-2, 2}, any_number});
  bind(&Affine::origin, {"origin", "Where the map takes the origin.", "", {-2, 2}, any_number});
}

}  // namespace

ParamList picture_parameters(Flame& flame) {
  ParamList list;
  bind_tone(list, flame.tone);
  bind_sampling(list, flame.sampling);
  bind_camera(list, flame);
  bind_palette(list, flame.palette);
  return list;
}

std::string xform_prefix(size_t index, bool final) {
  return fmt::format("{}.{}.", final ? "final" : "xform", index);
}

Param xaos_parameter(Xform& xform, size_t from, size_t to) {
  return {{fmt::format("{}xaos.{}", xform_prefix(from, false), to),
           fmt::format("Scales the chance that xform {} is followed by xform {}.", from, to),
           "",
           {0, 2},
           not_negative},
          1.0,
          [&xform, to] { return Value(xaos_to(xform, to)); },
          [&xform, to](const Value& value) { set_xaos_to(xform, to, std::get<double>(value)); }};
}

ParamList variation_parameters(Xform& xform, size_t index, const std::string& prefix,
                               const VariationCatalogue& catalogue) {
  Variation& variation = xform.variations.at(index);
  std::string name = prefix + lowercase(staged_name(variation));
  const auto earlier =
      std::ranges::count(std::span(xform.variations).first(index), lowercase(staged_name(variation)),
                         [](const Variation& other) { return lowercase(staged_name(other)); });
  if (earlier > 0) name += fmt::format("#{}", earlier);
  const VariationType* type = catalogue.find(variation.name);
  ParamList list;
  Binder(list, "", variation)(&Variation::weight,
                              {name, type ? type->help : "The variation's weight.", "", {-2, 2}, any_number});
  if (!type) return list;
  for (const VariationParam& param : type->params) {
    list.push_back({{name + "." + lowercase(param.name), param.help, "", param.range, any_number},
                    param.fallback,
                    [&variation, &param] { return Value(variation.value(param.name, param.fallback)); },
                    [&variation, &param](const Value& value) {
                      variation.values[param.name] = std::get<double>(value);
                    }});
  }
  return list;
}

ParamList xform_parameters(Xform& xform, const std::string& prefix, bool final,
                           const VariationCatalogue& catalogue) {
  ParamList list;
  const Binder bind(list, prefix, xform);
  if (!final)
    bind(&Xform::weight,
         {"weight", "How often it is chosen, against the others.", "", {0.01, 20}, not_negative, true});
  bind(&Xform::color, {"color", "The place on the palette that it draws points towards."});
  bind(&Xform::color2, {"color2", "The same, down an image palette."});
  bind(&Xform::color_speed,
       {"color_speed", "How far each step moves a point's colour.", "", {0, 1}, any_number});
  bind(&Xform::direct_color, {"direct_color",
                              "How far a colour that a variation sets replaces the xform's own.",
                              "",
                              {0, 1},
                              any_number});
  bind(&Xform::opacity, {"opacity", "How strongly its points are drawn.", "", {0, 1}, not_negative});
  bind(&Xform::animate, {"animate", "Whether it turns in a rotation loop."});
  bind(&Xform::localized,
       {"localized", "Undoes the affine after the variations, so that they act in place."});
  bind_affine(list, prefix + "affine.", xform.affine);
  bind_affine(list, prefix + "post.", xform.post);
  bind_affine(list, prefix + "affine_yz.", xform.depth.yz);
  bind_affine(list, prefix + "affine_zx.", xform.depth.zx);
  bind_affine(list, prefix + "post_yz.", xform.post_depth.yz);
  bind_affine(list, prefix + "post_zx.", xform.post_depth.zx);
  for (size_t i = 0; i < xform.variations.size(); ++i)
    append_params(list, variation_parameters(xform, i, prefix, catalogue));
  return list;
}

ParamList parameters(FlameScene& scene) {
  ParamList list = picture_parameters(scene.flame);
  const size_t first_of_xforms = list.size();
  for (const bool final : {false, true}) {
    std::vector<Xform>& xforms = final ? scene.flame.finals : scene.flame.xforms;
    for (size_t i = 0; i < xforms.size(); ++i) {
      append_params(list, xform_parameters(xforms[i], xform_prefix(i, final), final, *scene.variations));
      if (final || xforms.size() > max_xforms_with_xaos_parameters) continue;
      for (size_t to = 0; to < xforms.size(); ++to) list.push_back(xaos_parameter(xforms[i], i, to));
    }
  }
  for (size_t i = first_of_xforms; i < list.size(); ++i) list[i].info.custom_widget = true;
  return list;
}

}  // namespace vf
