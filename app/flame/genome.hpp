#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.hpp"
#include "palette/gradient.hpp"

namespace vf {

/// The program that wrote a flame, which decides what its names mean.
enum class Dialect { flam3, apophysis, fractorium, chaotica, jwildfire, fractron };

inline constexpr std::array<std::string_view, 6> dialect_names{"flam3",    "apophysis", "fractorium",
                                                               "chaotica", "jwildfire", "fractron"};

/// What a file held that we do not understand, in its order, to be saved again unchanged.
struct Foreign {
  std::vector<std::pair<std::string, std::string>> attributes;
  std::vector<std::string> elements;  ///< As XML.

  /// Empty if there is none.
  std::string_view attribute(std::string_view name) const;
  bool operator==(const Foreign&) const = default;
};

/// Takes p to p.x * x + p.y * y + origin. A file's `coefs` are x, y and origin in this order.
struct Affine {
  glm::dvec2 x{1, 0};
  glm::dvec2 y{0, 1};
  glm::dvec2 origin{0, 0};

  glm::dvec2 operator()(glm::dvec2 p) const { return p.x * x + p.y * y + origin; }
  bool operator==(const Affine&) const = default;
};

/// What JWildfire adds to an affine to reach into z. The planes xy, yz and zx are mapped one after another,
/// and only then are the three origins added.
struct DepthAffines {
  Affine yz;  ///< Its x is y, and its y is z.
  Affine zx;  ///< Its x is x, and its y is z.
  bool operator==(const DepthAffines&) const = default;
};

/// Pre variations run one after another on the affine's result, the normal ones are summed, and post
/// variations run one after another on that sum.
enum class Stage { pre, normal, post };

struct Variation {
  std::string name;  ///< VariationType::name.
  Stage stage = Stage::normal;
  double weight = 1;
  std::map<std::string, double> values;  ///< By VariationParam::name. One that is absent has its default.
  /// A pre or post form adds to the point, as one moved by JWildfire's fx_priority does.
  bool added = false;

  double value(const std::string& parameter, double fallback) const;
  bool operator==(const Variation&) const = default;
};

/// "pre_", "" or "post_".
std::string stage_prefix(Stage stage);

/// The stage that a name's prefix stands for.
Stage stage_of(std::string_view name);

/// "julian", "pre_julian" or "post_julian".
std::string staged_name(const Variation& variation);

struct Xform {
  std::string name;
  double weight = 1;
  double color = 0;
  double color2 = 0.5;  ///< The second coordinate, into an image palette.
  double color_speed = 0.5;
  double direct_color = 1;  ///< How far the colour that a variation sets replaces the xform's own.
  double opacity = 1;
  bool animate = true;  ///< Whether it turns in a rotation loop.
  Affine affine;
  Affine post;
  DepthAffines depth;
  DepthAffines post_depth;
  bool localized = false;  ///< The inverse of the affine stands in for the post affine.
  std::vector<Variation> variations;
  std::vector<double> xaos;  ///< Scales the chance of each xform coming next. Missing entries are 1.
  Foreign foreign;
  bool operator==(const Xform&) const = default;
};

/// As in flam3, y grows down the picture unless y_up is set.
struct FlameCamera {
  glm::dvec2 center{0};
  double scale = 200;  ///< Pixels a unit, at the flame's own size.
  double zoom = 0;     ///< Doubles the scale this many times, and takes more samples to keep the quality.
  double rotate = 0;   ///< Degrees.
  bool y_up = false;
  double yaw = 0;    ///< Radians.
  double pitch = 0;  ///< Radians.
  double bank = 0;   ///< Radians about y, between the yaw and the pitch.
  double perspective = 0;
  double z_position = 0;
  double depth_blur = 0;
  double blur_curve = 0;  ///< Unless 0, the blur grows from the middle outwards, and less as this grows.
  bool operator==(const FlameCamera&) const = default;
};

/// Points from (0, 0) to (1, 1) in rising order of x, joined by a smooth line. Empty changes nothing.
using ToneCurve = std::vector<glm::dvec2>;

struct Tone {
  double brightness = 4;
  double contrast = 1;
  double gamma = 4;
  double gamma_threshold = 0.01;
  double vibrancy = 1;
  double highlight_power = -1;
  double white_level = 1;  ///< Colours are divided by it.
  glm::dvec3 balance{1};   ///< Colours are multiplied by it.
  double see_through = 1;  ///< Scales how much background the flame hides by 1 - atan(3 * (this - 1)) / 1.25.
  /// JWildfire's: added to the log density of cells with few hits, and less as the quality grows.
  double low_density_brightness = 0;
  bool fades_twice = false;  ///< Colours are clipped and multiplied by their opacity again, as in Fractron.
  Color background{0};
  std::array<ToneCurve, 4> curves;  ///< For all channels, then red, green and blue.
  bool operator==(const Tone&) const = default;
};

// clang-format off
enum class FilterShape {
  gaussian, hermite, box, triangle, bell, bspline, lanczos3, lanczos2, mitchell, blackman, catrom, hamming,
  hanning, quadratic
};
// clang-format on

inline constexpr std::array<std::string_view, 14> filter_shape_names{
    "gaussian", "hermite",  "box",      "triangle", "bell",    "bspline", "lanczos3",
    "lanczos2", "mitchell", "blackman", "catrom",   "hamming", "hanning", "quadratic"};

struct Sampling {
  double quality = 100;  ///< Iterations a pixel at which the picture is finished.
  int supersample = 1;
  double filter_radius = 0.5;  ///< Pixels.
  FilterShape filter_shape = FilterShape::gaussian;
  double estimator_radius = 9;  ///< Pixels; 0 turns density estimation off.
  double estimator_minimum = 0;
  double estimator_curve = 0.4;
  bool operator==(const Sampling&) const = default;
};

enum class PaletteMode { step, linear };

inline constexpr std::array<std::string_view, 2> palette_mode_names{"step", "linear"};

struct FlamePalette {
  Gradient gradient;
  std::shared_ptr<const Image> image;  ///< Where set, it replaces the gradient: color across, color2 down.
  int entries = 256;                   ///< How many colours the gradient is cut into.
  PaletteMode mode = PaletteMode::step;
  double hue = 0;       ///< Turns of the colour wheel.
  double rotation = 0;  ///< How far the colours are moved along, as a fraction of the palette.
  Foreign foreign;
  /// Images are compared by their pixels.
  bool operator==(const FlamePalette& other) const;
};

struct Flame {
  std::string name;
  Dialect dialect = Dialect::flam3;
  glm::ivec2 size{1280, 720};
  bool preserve_z = false;  ///< Plane variations pass z on: JWildfire's preserve_z, the others' new_linear.
  FlameCamera camera;
  Tone tone;
  Sampling sampling;
  FlamePalette palette;
  std::vector<Xform> xforms;  ///< With those that a <symmetry> element stands for.
  std::vector<Xform> finals;  ///< Applied one after another to each point that is plotted.
  Foreign foreign;
  std::optional<Foreign> layer;  ///< Of JWildfire's <layer>, where the xforms and palette are in one.
  bool operator==(const Flame&) const = default;
};

inline constexpr int max_xforms = 4096;
inline constexpr int max_flame_side = 1'000'000;
inline constexpr int max_supersample = 16;
inline constexpr double max_filter_radius = 50;
inline constexpr double max_estimator_radius = 100;

/// The palette as it is drawn, with hue and rotation applied: `entries` by 1 for a gradient. Alpha is 1.
FloatImage palette_colors(const FlamePalette& palette);

}  // namespace vf
