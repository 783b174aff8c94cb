#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "volume/render/annotations.hpp"
#include "volume/render/appearance.hpp"

namespace vf::raycast {
namespace {

/// A colour bar or, without colours, a layer's key.
struct Legend {
  const Layer* layer = nullptr;
  const Gradient* colors = nullptr;
  glm::dvec2 values{0};  ///< At the gradient's start and end.
  /// For a tail whose threshold is past its maximum, and which therefore has only its last colour.
  const char* comparison = nullptr;
};

std::vector<Legend> list_legends(const VolumeScene& scene) {
  std::vector<Legend> legends;
  for (size_t i = 0; i < scene.layers.size(); ++i) {
    const Layer& layer = scene.layers[i];
    if (!layer.visible || !layer.color_bar) continue;
    if (layer.kind == LayerKind::labels) legends.push_back({&layer});
    if (layer.kind == LayerKind::scalar)
      legends.push_back({&layer, &layer.transfer.colors, shown_window(scene, i)});
    if (layer.kind != LayerKind::statistic) continue;
    for (const auto& [tail, sign] : {std::pair(&layer.negative, -1.0), std::pair(&layer.positive, 1.0)}) {
      if (!tail->shown) continue;
      legends.push_back({&layer, &tail->colors, glm::dvec2(tail->threshold, tail->maximum) * sign});
      if (tail->threshold >= tail->maximum) legends.back().comparison = sign > 0 ? "≥ " : "≤ ";
    }
  }
  return legends;
}

/// With as many digits as tell the bar's values apart.
std::string tick_text(double value, double span) {
  if (std::abs(value) <= 1e-9 * span) return "0";
  const int digits =
      static_cast<int>(std::clamp(std::ceil(std::log10(std::abs(value) / span)) + 3, 4.0, 9.0));
  const std::string number = fmt::format("{:.{}g}", std::abs(value), digits);
  return value < 0 ? "−" + number : number;
}

/// 1, 2 or 5 times a power of ten.
double round_step(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= least) return factor * decade;
  }
  return 10 * decade;
}

void add_color_bar(Sheet& sheet, const Legend& legend, Rect area) {
  const int height = std::max(6, sheet.text_height * 5 / 6);
  const Rect bar{area.origin + glm::ivec2(0, height * 2 / 3), {std::max(1, area.size.x), height}};
  const int edge = sheet.line_width;
  sheet.sprites.push_back(solid_sprite({bar.origin - edge, bar.size + 2 * edge}, sheet.ink, 0.45F));
  if (legend.comparison) {
    sheet.sprites.push_back(solid_sprite(bar, legend.colors->at(1)));
    sheet.write(legend.comparison + tick_text(legend.values.x, std::abs(legend.values.x)), height,
                bar.origin + glm::ivec2(bar.size.x / 2, height * 3 / 2), {0.5, 0});
    return;
  }
  Image strip({std::min(bar.size.x, 1024), 1});
  std::ranges::transform(legend.colors->sample(strip.size.x), strip.pixels.begin(),
                         [](Color color) { return to_bytes(color); });
  if (legend.values.x > legend.values.y) std::ranges::reverse(strip.pixels);
  sheet.sprites.push_back({bar, std::move(strip)});

  const double low = std::min(legend.values.x, legend.values.y);
  const double high = std::max(legend.values.x, legend.values.y);
  const double span = std::max(high - low, 1e-9 * std::max(std::abs(low), 1e-20));
  const auto add_tick = [&](double value, double along) {
    const glm::ivec2 foot = bar.origin + glm::ivec2(along * (bar.size.x - edge), bar.size.y);
    sheet.sprites.push_back(solid_sprite({foot, {edge, height / 3}}, sheet.ink));
    sheet.write(tick_text(value, span), height, foot + glm::ivec2(0, height / 2), {0.5, 0});
  };
  add_tick(low, 0);
  add_tick(high, 1);
  // Round values between the ends, where there is room for them.
  const int widest = std::max(sheet.lettering.width(tick_text(low, span), height),
                              sheet.lettering.width(tick_text(high, span), height));
  const double room = span * (widest + height) / bar.size.x;
  const double step = round_step(std::max(1.5 * room, span / 6));
  const double first = std::ceil((low + room) / step);
  for (int i = 0; (first + i) * step <= high - room; ++i) {
    add_tick((first + i) * step, ((first + i) * step - low) / span);
  }
}

void add_label_key(Sheet& sheet, const Layer& layer, Rect area) {
  const int height = std::max(6, sheet.text_height * 3 / 4);
  const int rows = std::max(1, area.size.y / (height * 4 / 3));
  auto left = std::ranges::count_if(layer.labels, [](const auto& label) { return label.second.shown; });
  int row = 0;
  int x = 0;
  for (const auto& [value, label] : layer.labels) {
    if (!label.shown) continue;
    const std::string name = label_name(layer, value);
    const int width = sheet.lettering.width(name, height) + 2 * height;
    if (x > 0 && x + width > area.size.x && row + 1 < rows) std::tie(x, row) = std::pair(0, row + 1);
    const glm::ivec2 corner = area.origin + glm::ivec2(x, height / 4 + row * height * 4 / 3);
    if (x + width + (row + 1 == rows && left > 1 ? 6 * height : 0) > area.size.x) {
      sheet.write(fmt::format("and {} more", left), height, corner, {0, 0});
      return;
    }
    sheet.sprites.push_back(solid_sprite({corner + height / 8, glm::ivec2(height * 3 / 4)}, label.color));
    sheet.write(name, height, corner + glm::ivec2(height * 9 / 8, 0), {0, 0});
    x += width;
    --left;
  }
}

}  // namespace

void add_legends(Sheet& sheet, const VolumeScene& scene, Rect area) {
  const std::vector<Legend> legends = list_legends(scene);
  if (legends.empty()) return;
  const int count = static_cast<int>(legends.size());
  // A title stands before the first of its layer's bars, and may take half of that bar's share.
  std::vector<std::string> titles(count);
  int titles_width = 0;
  for (int i = 0; i < count; ++i) {
    if (i > 0 && legends[i].layer == legends[i - 1].layer) continue;
    titles[i] = sheet.lettering.fitted(legends[i].layer->title, sheet.text_height, area.size.x / count / 2);
    titles_width += sheet.lettering.width(titles[i], sheet.text_height);
  }
  const bool keys = std::ranges::any_of(legends, [](const Legend& legend) { return !legend.colors; });
  const int share = (area.size.x - titles_width) / count;
  const int width = keys ? share : std::min(share, 20 * sheet.text_height);
  int x = area.origin.x + (area.size.x - titles_width - width * count) / 2;
  for (int i = 0; i < count; ++i) {
    const Legend& legend = legends[i];
    const int margin = std::min(width / 4, legend.colors ? 2 * sheet.text_height : sheet.text_height / 2);
    if (!titles[i].empty()) {
      sheet.write(titles[i], sheet.text_height, {x + margin / 2, area.origin.y + sheet.text_height},
                  {0, 0.5});
      x += sheet.lettering.width(titles[i], sheet.text_height);
    }
    const Rect slot{{x + margin, area.origin.y}, {width - 2 * margin, area.size.y}};
    if (legend.colors) {
      add_color_bar(sheet, legend, slot);
    } else {
      add_label_key(sheet, *legend.layer, slot);
    }
    x += width;
  }
}

}  // namespace vf::raycast
