#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/info.hpp"
#include "core/error.hpp"
#include "volume/clusters.hpp"
#include "volume/regions.hpp"
#include "volume/statistics.hpp"

namespace vf {
namespace {

JsonReport affine_rows(const glm::dmat4& matrix) {
  JsonReport rows = JsonReport::array();
  for (int row = 0; row < 4; ++row) {
    // Adding zero turns -0 into 0.
    rows.push_back({matrix[0][row] + 0.0, matrix[1][row] + 0.0, matrix[2][row] + 0.0, matrix[3][row] + 0.0});
  }
  return rows;
}

JsonReport header_report(const VolumeHeader& header) {
  const FileDetails& file = header.file;
  constexpr std::array sources{"none", "qform", "sform"};
  JsonReport report{{"format", file.format},
                    {"pair", file.pair},
                    {"byte_order", file.big_endian ? "big" : "little"},
                    {"shape", file.shape},
                    {"dtype", voxel_type_name(header.type)},
                    {"datatype_code", file.datatype_code},
                    {"voxel_sizes", file.voxel_sizes},
                    {"axis_codes", axis_codes(header.voxel_to_world)},
                    {"affine_source", sources.at(static_cast<size_t>(header.affine_source))},
                    {"affine", affine_rows(header.voxel_to_world)},
                    {"scl_slope", header.slope},
                    {"scl_inter", header.intercept}};
  if (!file.format.starts_with("NIfTI")) return report;
  const std::string disagreement = form_disagreement(header);
  report.update(
      {{"qform_code", file.qform_code},
       {"sform_code", file.sform_code},
       {"intent_code", file.intent_code},
       {"spatial_unit", file.spatial_unit},
       {"qform_differs_from_sform", file.qform && file.sform ? JsonReport(!disagreement.empty()) : nullptr}});
  if (!disagreement.empty()) report.update({{"warning", disagreement}, {"qform", affine_rows(*file.qform)}});
  return report;
}

JsonReport voxel_report(const Volume& volume, const std::vector<int>& indices) {
  const VolumeHeader& header = volume.header();
  std::vector<int64_t> shape = header.file.shape;
  if (shape.empty()) shape = {header.size.x, header.size.y, header.size.z, header.frames};
  std::vector<int64_t> padded = shape;
  padded.resize(std::max(shape.size(), indices.size()), 1);
  int64_t frame = 0;
  for (size_t axis = indices.size(); axis-- > 0;) {
    if (indices[axis] >= padded[axis]) {
      throw Error("Voxel {} is outside the volume, which is {}. Indices start at 0.", fmt::join(indices, ","),
                  fmt::join(shape, "x"));
    }
    if (axis >= 3) frame = frame * padded[axis] + indices[axis];
  }
  const glm::ivec3 voxel(indices[0], indices[1], indices.size() > 2 ? indices[2] : 0);
  const glm::dvec3 world = header.world_of(voxel) + 0.0;
  const std::vector<double> components = voxel_components(volume, voxel, static_cast<int>(frame));
  JsonReport value = components.size() == 1 ? JsonReport(components[0]) : JsonReport(components);
  if (is_color(header.type)) value = std::vector<int>(components.begin(), components.end());
  JsonReport report{{"voxel", indices}, {"world_mm", {world.x, world.y, world.z}}, {"value", value}};
  // JSON writes NaN and infinity alike, as null.
  if (!std::ranges::all_of(components, [](double number) { return std::isfinite(number); })) {
    report["not_finite"] = fmt::format("{}", fmt::join(components, ","));
  }
  return report;
}

}  // namespace

JsonReport volume_report(const Volume& volume, const std::vector<int>& voxel) {
  JsonReport report = header_report(volume.header());
  const JsonReport probe = voxel.empty() ? JsonReport::object() : voxel_report(volume, voxel);
  const SeriesRange range = measure_series(volume);
  report["finite_min"] = range.finite ? JsonReport(range.finite->min) : nullptr;
  report["finite_max"] = range.finite ? JsonReport(range.finite->max) : nullptr;
  if (is_complex(volume.header().type)) report["range_of"] = "magnitude";
  if (is_color(volume.header().type)) report["range_of"] = "channels";
  report["nan_count"] = range.nan_count;
  report.update(probe);
  return report;
}

JsonReport clusters_report(const VolumeScene& scene) {
  JsonReport rows = JsonReport::array();
  for (size_t i = 0; i < scene.layers.size(); ++i) {
    if (scene.layers[i].kind != LayerKind::statistic) continue;
    for (const Cluster& cluster : find_clusters(scene.layers[i])) {
      const glm::dvec3 peak = scene.layers[i].volume->header().world_of(cluster.peak) + 0.0;
      rows.push_back({{"layer", i},
                      {"peak", cluster.peak_value},
                      {"voxels", cluster.voxels},
                      {"mm3", cluster.voxels * scene.layers[i].volume->header().voxel_volume()},
                      {"world_mm", {peak.x, peak.y, peak.z}},
                      {"region", region_at(scene, peak)}});
    }
  }
  return rows;
}

}  // namespace vf
