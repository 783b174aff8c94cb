#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "volume/layer_text.hpp"
#include "volume/significance.hpp"
#include "volume/statistics.hpp"

namespace vf {
namespace {

/// Declares a layer's parameters, whose defaults are the automatic choices for its data.
class LayerBinder {
 public:
  LayerBinder(ParamList& list, const std::string& prefix, Layer& layer)
      : list_(list), prefix_(prefix), layer_(layer) {}

  /// `member` gives a reference to the value in a layer.
  template <class Field>
  void field(ParamInfo info, Field member) const {
    using T = std::remove_reference_t<decltype(std::invoke(member, layer_))>;
    add<T>(std::move(info), member,
           [member](Layer& layer, const T& value) { std::invoke(member, layer) = value; });
  }

  /// As that, for what thresholds from a p-value depend on. The layer stays as it was if they cannot be
  /// found.
  template <class Field>
  void tested_field(ParamInfo info, Field member) const {
    using T = std::remove_reference_t<decltype(std::invoke(member, layer_))>;
    add<T>(std::move(info), member, [member](Layer& layer, const T& value) {
      retest(layer, [&](Layer& changed) { std::invoke(member, changed) = value; });
    });
  }

  /// For an enum, whose values are in the order of the choices.
  template <class Get, class Set>
  void choice(const ParamInfo& info, const Get& get, const Set& set) const {
    using Enum = std::remove_cvref_t<decltype(std::invoke(get, layer_))>;
    add<std::string>(
        info,
        [get, names = info.choices](const Layer& l) {
          return names.at(static_cast<size_t>(std::invoke(get, l)));
        },
        [set, names = info.choices](Layer& l, const std::string& name) {
          set(l, static_cast<Enum>(std::ranges::find(names, name) - names.begin()));
        });
  }

  /// For what the Layers and Palette panels edit in their own ways.
  template <class Get, class Set>
  void text(ParamInfo info, const Get& get, const Set& set) const {
    info.custom_widget = true;
    add<std::string>(std::move(info), get, set);
  }

  template <class T, class Get, class Set>
  void add(ParamInfo info, const Get& get, const Set& set) const {
    info.name = prefix_ + info.name;
    Layer* layer = &layer_;
    list_.push_back({std::move(info),
                     T(std::invoke(get, layer->automatic ? *layer->automatic : std::as_const(*layer))),
                     [=] { return Value(T(std::invoke(get, *layer))); },
                     [=](const Value& value) { set(*layer, std::get<T>(value)); }});
  }

 private:
  ParamList& list_;
  const std::string& prefix_;
  Layer& layer_;
};

std::string nothing_stored(const Layer& /*layer*/) { return {}; }

void add_general_parameters(const LayerBinder& bind, const Layer& layer) {
  bind.choice(
      {.name = "kind",
       .help = "How values become colours: by a transfer function, by thresholds, as an atlas, as stored, "
               "or by the direction of a vector.",
       .choices = {"scalar", "statistic", "labels", "rgb", "directions"}},
      &Layer::kind, set_layer_kind);
  bind.field({.name = "visible", .help = "Whether the layer is drawn."}, &Layer::visible);
  bind.field({.name = "opacity", .help = "How much the layer covers what lies under it."}, &Layer::opacity);
  const double last_frame = layer.volume ? layer.volume->header().frames - 1 : 0;
  bind.tested_field(
      {.name = "frame", .help = "Which volume of a series is shown, from 0.", .range = {0, last_frame}},
      &Layer::frame);
  bind.field({.name = "color_bar", .help = "Whether a colour bar is drawn in the picture."},
             &Layer::color_bar);
  bind.field({.name = "title", .help = "Words before the colour bar, such as \"z\" or \"Faces > houses\"."},
             &Layer::title);
}

void add_scalar_parameters(const LayerBinder& bind, Range values) {
  bind.text({.name = "preset",
             .help = "Sets window, colours and opacity at once: a preset's name, FILE or FILE#NAME."},
            nothing_stored, [](Layer& l, const std::string& text) {
              if (!text.empty()) apply_preset(l, layer_text::read_preset(text));
            });
  bind.add<glm::dvec2>({.name = "window",
                        .help = "The values at the two ends of the colour map.",
                        .range = values,
                        .limits = Range{-HUGE_VAL, HUGE_VAL}},
                       &Layer::window, [](Layer& l, glm::dvec2 window) {
                         if (!(window.x < window.y)) {
                           throw Error("A window runs from low to high, not from {} to {}.", window.x,
                                       window.y);
                         }
                         l.window = window;
                       });
  bind.text(
      {.name = "colormap",
       .help = "A colour map's name, FILE, FILE#NAME, #rrggbb, or stops as in \"0 #000000; 1 #ff8000\"."},
      [](const Layer& l) { return layer_text::write_colors(l.transfer.colors); },
      [](Layer& l, const std::string& text) { l.transfer.colors = layer_text::read_colors(text); });
  bind.text(
      {.name = "opacity_curve",
       .help = "Positions in the window, each with the opacity of one millimetre, as in \"0.2 0; 1 0.8\"."},
      [](const Layer& l) { return layer_text::write_opacity(l.transfer.opacity); },
      [](Layer& l, const std::string& text) { l.transfer.opacity = layer_text::read_opacity(text); });
  bind.field({.name = "gradient_opacity",
              .help = "How far uniform regions fade, which leaves the boundaries between them."},
             [](auto& l) -> auto& { return l.transfer.gradient_opacity; });
}

void add_tail_parameters(const LayerBinder& bind, const std::string& name, Tail Layer::* tail,
                         Range magnitudes) {
  bind.tested_field({.name = name + ".shown", .help = fmt::format("Whether {} values are drawn.", name)},
                    [=](auto& l) -> auto& { return (l.*tail).shown; });
  bind.add<double>(
      {.name = name + ".threshold",
       .help = fmt::format("The least magnitude of a {} value that is drawn.", name),
       .range = magnitudes,
       .limits = Range{0, HUGE_VAL}},
      [=](const Layer& l) { return (l.*tail).threshold; },
      [=](Layer& l, double threshold) {
        (l.*tail).threshold = threshold;
        l.significance.method = ThresholdBy::value;
      });
  bind.field({.name = name + ".maximum",
              .help = "The magnitude at which the colour map ends.",
              .range = magnitudes,
              .limits = Range{0, HUGE_VAL}},
             [=](auto& l) -> auto& { return (l.*tail).maximum; });
  bind.text(
      {.name = name + ".colormap",
       .help = fmt::format("The colours of {} values, given as for colormap.", name)},
      [=](const Layer& l) { return layer_text::write_colors((l.*tail).colors); },
      [=](Layer& l, const std::string& text) { (l.*tail).colors = layer_text::read_colors(text); });
}

/// They follow the thresholds, so that a scene's p-value is applied afresh to another subject's map.
void add_significance_parameters(const LayerBinder& bind) {
  bind.tested_field({.name = "p",
                     .help = "The p-value that threshold_by uses; for FDR, the rate q.",
                     .range = {1e-5, 0.1},
                     .limits = Range{1e-30, 0.5},
                     .logarithmic = true},
                    [](auto& l) -> auto& { return l.significance.p; });
  bind.tested_field({.name = "degrees_of_freedom",
                     .help = "Those of a t map. At 0 they are the file's own, or else the map is taken as z.",
                     .range = {0, 200},
                     .limits = Range{0, 1e9}},
                    [](auto& l) -> auto& { return l.significance.degrees_of_freedom; });
  bind.choice(
      {.name = "threshold_by",
       .help = "Takes the thresholds as given, or works them out from p: for each voxel alone, for a false "
               "discovery rate, or for all voxels together.",
       .choices = {"value", "uncorrected", "FDR", "Bonferroni"}},
      [](const Layer& l) { return l.significance.method; },
      [](Layer& l, ThresholdBy method) {
        retest(l, [=](Layer& changed) { changed.significance.method = method; });
      });
}

void add_cluster_parameters(const LayerBinder& bind) {
  bind.field({.name = "min_cluster",
              .help = "Clusters smaller than this are hidden.",
              .unit = "voxels",
              .range = {0, 500},
              .limits = not_negative},
             &Layer::min_cluster);
  bind.choice(
      {.name = "connectivity",
       .help = "The least by which a cluster's voxels touch: faces (6 neighbours), edges (18, as in SPM) or "
               "corners (26, as in FSL).",
       .choices = {"faces", "edges", "corners"}},
      &Layer::connectivity, [](Layer& l, Connectivity connectivity) { l.connectivity = connectivity; });
}

void add_label_parameters(const LayerBinder& bind) {
  bind.text(
      {.name = "label_table",
       .help =
           "Names and colours over the atlas's own: FILE, or entries as in \"17 #ff8000 Hippocampus; ...\"."},
      layer_text::write_label_table, layer_text::read_label_table);
  bind.text(
      {.name = "hidden_labels",
       .help = "The labels that are not drawn: numbers, ranges and names, as in \"3,7-12,Cerebelum*\"."},
      layer_text::write_hidden_labels,
      [](Layer& l, const std::string& text) { layer_text::read_label_selection(l, text, false); });
  bind.text({.name = "only_labels", .help = "Hides every label but these, given as for hidden_labels."},
            nothing_stored, [](Layer& l, const std::string& text) {
              if (!text.empty()) layer_text::read_label_selection(l, text, true);
            });
  bind.field({.name = "outline", .help = "Draws only the borders of labels, and only on slices."},
             &Layer::outline);
}

}  // namespace

void add_layer_parameters(ParamList& list, const std::string& prefix, Layer& layer) {
  const LayerBinder bind(list, prefix, layer);
  Range values = layer.volume ? layer.volume->statistics()->range : Range();
  if (values.min == values.max) values.max += 1;
  const Range magnitudes{0, std::max(values.max, -values.min)};
  add_general_parameters(bind, layer);
  add_scalar_parameters(bind, values);
  add_tail_parameters(bind, "positive", &Layer::positive, magnitudes);
  add_tail_parameters(bind, "negative", &Layer::negative, magnitudes);
  add_significance_parameters(bind);
  add_cluster_parameters(bind);
  add_label_parameters(bind);
  bind.field({.name = "modulate",
              .help = "Directions take their brightness from the first layer, such as a map of FA."},
             &Layer::modulate);
}

}  // namespace vf
