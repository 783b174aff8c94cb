#pragma once

#include <cmath>
#include <map>

#include "palette/color_maps.hpp"
#include "volume/volume.hpp"

namespace vf {

enum class LayerKind { scalar, statistic, labels, rgb, directions };

/// Colour and opacity by value. Positions from 0 to 1 span the layer's window.
struct Transfer {
  Gradient colors;
  /// (position, opacity) in rising order, joined by straight lines and constant beyond the ends. An
  /// opacity is that of one millimetre, before the scene's density scales its extinction.
  std::vector<glm::dvec2> opacity{{0, 0}, {1, 0.5}};
  double gradient_opacity = 0;  ///< From 0 to 1: how far opacity follows the gradient's magnitude.
  bool operator==(const Transfer&) const = default;
};

/// The opacity curve at a position in the window.
double opacity_at(const Transfer& transfer, double position);

/// Values from the threshold up are shown; the colours span threshold to maximum. Both are magnitudes.
struct Tail {
  bool shown = true;
  double threshold = 2.3;
  double maximum = 6;
  Gradient colors;
  bool operator==(const Tail&) const = default;
};

/// How a statistical map's thresholds are given: as they are, or by a p-value.
enum class ThresholdBy { value, uncorrected, fdr, bonferroni };

struct Significance {
  ThresholdBy method = ThresholdBy::value;
  double p = 0.05;                ///< For FDR, the rate q.
  double degrees_of_freedom = 0;  ///< Of a t map. At 0 they are the file's own, or else the map is z.
  bool operator==(const Significance&) const = default;
};

/// The least by which two voxels of one cluster touch.
enum class Connectivity { faces, edges, corners };

struct Label {
  std::string name;
  Color color{1};
  bool shown = true;
  bool operator==(const Label&) const = default;
};

/// One volume and how it is coloured.
struct Layer {
  fs::path path;  ///< Empty for the phantom.
  std::shared_ptr<const Volume> volume;
  LayerKind kind = LayerKind::scalar;
  bool visible = true;
  double opacity = 1;
  int frame = 0;
  bool color_bar = false;
  std::string title;  ///< Written before the colour bar.

  glm::dvec2 window{0, 1};  ///< For scalar layers: the values at the transfer function's ends.
  Transfer transfer;

  Tail positive;  ///< For statistic layers.
  Tail negative;
  Significance significance;  ///< Change this, the frame and a tail's `shown` through retest().
  int min_cluster = 0;        ///< Voxels.
  Connectivity connectivity = Connectivity::corners;

  std::map<int, Label> labels;  ///< For label layers: every value that occurs, except 0.
  bool outline = false;

  bool modulate = true;  ///< For direction layers: whether a scalar underlay sets their brightness.

  /// The layer as make_layer gave it: what its parameters reset to. It does not affect the picture.
  std::shared_ptr<const Layer> automatic;

  bool operator==(const Layer&) const = default;

  const Tail& tail_of(double value) const { return value > 0 ? positive : negative; }
  /// Whether a statistic layer draws the value, clusters aside.
  bool passes_threshold(double value) const {
    return value != 0 && tail_of(value).shown && std::abs(value) >= tail_of(value).threshold;
  }
  /// Whether its frames are shown one at a time.
  bool is_series() const { return volume->header().frames > 1 && kind != LayerKind::directions; }
  /// Whether its colours are fixed, so that no colour bar or key applies.
  bool has_own_colors() const { return kind == LayerKind::rgb || kind == LayerKind::directions; }
};

/// With the kind, window and colours that suit the data. An overlay lies over an earlier layer.
Layer make_layer(std::shared_ptr<const Volume> volume, const fs::path& path, bool overlay);

/// A generated brain, for when there is no file.
Layer phantom_layer();

/// Throws if the data cannot be of that kind. A layer that turns to labels gets its list of them.
void set_layer_kind(Layer& layer, LayerKind kind);

/// From the darkest values to the one below which this fraction of the rest lie.
glm::dvec2 automatic_window(const Statistics& statistics, double top_percentile = 0.995);

/// Takes whichever of colours, opacity and window the preset has, and makes the layer scalar.
void apply_preset(Layer& layer, const ColorPreset& preset);

/// Names and colours those of the layer's labels that the table has.
void apply_label_table(Layer& layer, const LabelTable& table);

/// The label's name, or else its number.
std::string label_name(const Layer& layer, int value);

/// The prefix ends in a dot.
void add_layer_parameters(ParamList& list, const std::string& prefix, Layer& layer);

}  // namespace vf
