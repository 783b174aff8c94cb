#include "volume/layer_labels.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <glm/geometric.hpp>

#include "palette/color_file.hpp"
#include "volume/statistics.hpp"

namespace vf {
namespace {

/// In rising order of precedence.
std::vector<fs::path> label_sidecars(const fs::path& path) {
  const fs::path unzipped = has_suffix(path, ".gz") ? path.stem() : path.filename();
  std::vector<fs::path> found;
  for (const fs::path& stem : {unzipped.stem(), unzipped}) {
    for (const char* extension :
         {".lut", ".LUT", ".ctbl", ".label", ".xml", ".csv", ".tsv", ".TSV", ".txt", ".TXT"}) {
      std::error_code error;
      const fs::path sidecar = path.parent_path() / (stem.string() + extension);
      // A bare NAME.txt is as likely to hold notes or motion parameters.
      if (has_suffix(sidecar, ".txt") && stem != unzipped) continue;
      if (fs::is_regular_file(sidecar, error)) found.push_back(sidecar);
    }
  }
  return found;
}

template <class Visitor>
void for_each_voxel_of(const Layer& layer, int label, const Visitor& visitor) {
  const VolumeHeader& header = layer.volume->header();
  std::vector<double> row(header.size.x);
  for (int k = 0; k < header.size.z; ++k) {
    for (int j = 0; j < header.size.y; ++j) {
      read_values(*layer.volume, layer.frame, header.index_of({0, j, k}), row);
      for (int i = 0; i < header.size.x; ++i) {
        if (std::abs(row[i] - label) < 0.5) visitor(glm::dvec3(i, j, k));
      }
    }
  }
}

}  // namespace

LabelTable own_label_table(const Volume& volume, const fs::path& path) {
  LabelTable table;
  const auto merge = [&](const LabelTable& more) {
    for (const auto& [value, entry] : more) {
      LabelEntry& merged = table[value];
      merged = {entry.name.empty() ? merged.name : entry.name, entry.color ? entry.color : merged.color,
                entry.shown};
    }
  };
  for (const std::string& extension : volume.header().file.extensions) merge(parse_caret_labels(extension));
  if (path.empty()) return table;
  for (const fs::path& sidecar : label_sidecars(path)) {
    try {
      merge(read_color_file(sidecar).front().labels);
    } catch (const FileError&) {
      // Only NAME.nii.* is sure to be meant as this atlas's table.
      if (is_volume_path(sidecar.stem())) throw;
    }
  }
  // MRIcron's tables give some regions black, in which they look like holes.
  for (auto& [value, entry] : table) {
    if (entry.color && std::max({entry.color->r, entry.color->g, entry.color->b}) < 0.1F) entry.color.reset();
  }
  return table;
}

std::map<int, Label> find_labels(const Volume& volume) {
  const VolumeHeader& header = volume.header();
  constexpr double tolerance = 0.01;  // Scaled integers only come near the whole numbers that they stand for.
  std::map<int, Label> labels;
  double previous = 0;
  const auto add = [&](double value) {
    if (value == previous || !std::isfinite(value)) return;
    previous = value;
    if (std::abs(value - std::round(value)) > tolerance || std::abs(value) > INT_MAX)
      throw NotLabels("The volume holds the value {:.6g}, which is not a label's number.", value);
    const int label = static_cast<int>(std::lround(value));
    if (label != 0 && !labels.contains(label)) labels[label].color = distinct_color(label);
    if (labels.size() > max_labels) throw NotLabels("The volume holds more than {} labels.", max_labels);
  };
  for (int frame = 0; frame < header.frames; ++frame) {
    if (frame == 0 &&
        voxel_bytes(header.type) <= 2) {  // These were counted exactly when the file was opened.
      const auto statistics = volume.statistics();
      for (const auto& level : statistics->levels) add(level.value);
    } else {
      for_each_run(volume, frame, 0, header.frame_voxels(),
                   [&](auto values) { std::ranges::for_each(values, add); });
    }
  }
  return labels;
}

bool is_piecewise_constant(const Volume& volume) {
  const VolumeHeader& header = volume.header();
  const Range range = volume.statistics()->range;
  constexpr size_t rows_sampled = 1024;
  const size_t rows = header.frame_voxels() / header.size.x;
  glm::dvec2 pairs(0);  // Along rows, and across them.
  glm::dvec2 equal(0);
  std::vector<double> values(header.size.x * std::min<size_t>(rows, 2));
  for (size_t row = 0; row * header.size.x + values.size() <= header.frame_voxels();
       row += (rows / rows_sampled) | 1) {
    read_values(volume, 0, row * header.size.x, values);
    for (int axis = 0; axis < 2; ++axis) {
      const size_t apart = axis == 0 ? 1 : header.size.x;
      for (size_t i = apart; i < values.size(); ++i) {
        if (!(values[i] > range.min && values[i - apart] > range.min)) continue;
        pairs[axis] += 1;
        equal[axis] += values[i] == values[i - apart] ? 1 : 0;
      }
    }
  }
  return equal.x >= 0.7 * pairs.x && equal.y >= 0.7 * pairs.y;
}

std::optional<glm::ivec3> label_centre(const Layer& layer, int label) {
  glm::dvec4 sum(0);
  for_each_voxel_of(layer, label, [&](glm::dvec3 voxel) { sum += glm::dvec4(voxel, 1); });
  if (sum.w == 0) return {};
  const glm::dvec3 mean = glm::dvec3(sum) / sum.w;
  glm::dvec3 best(HUGE_VAL);
  for_each_voxel_of(layer, label, [&](glm::dvec3 voxel) {
    if (glm::distance(voxel, mean) < glm::distance(best, mean)) best = voxel;
  });
  return glm::ivec3(best);
}

void apply_label_table(Layer& layer, const LabelTable& table) {
  for (auto& [value, label] : layer.labels) {
    const auto found = table.find(value);
    if (found == table.end()) continue;
    const LabelEntry& entry = found->second;
    if (!entry.name.empty()) label.name = entry.name;
    label.color = entry.color.value_or(label.color);
    label.shown = label.shown && entry.shown;
  }
}

std::string label_name(const Layer& layer, int value) {
  const auto found = layer.labels.find(value);
  const bool named = found != layer.labels.end() && !found->second.name.empty();
  return named ? found->second.name : fmt::format("Label {}", value);
}

}  // namespace vf
