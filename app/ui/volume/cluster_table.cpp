#include "ui/volume/cluster_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "ui/widgets.hpp"
#include "volume/regions.hpp"

namespace vf::volume_ui {
namespace {

glm::dvec3 peak_of(const ClusterCache& cache, const Cluster& cluster) {
  return cache.layer.volume->header().world_of(cluster.peak) + 0.0;
}

/// Peak, size and place, from a corner on the screen.
void draw_cells(glm::vec2 corner, float width, const std::array<std::string, 3>& cells, ImU32 first,
                ImU32 rest) {
  draw_fitted_text(corner + glm::vec2(px(4), 0), px(50), cells[0], first);
  draw_fitted_text(corner + glm::vec2(px(104) - text_width(cells[1]), 0), px(60), cells[1], rest);
  draw_fitted_text(corner + glm::vec2(px(116), 0), width - px(118), cells[2], rest);
}

/// A second line holds the region.
void cluster_row(State& state, int index, int lines) {
  const Cluster& cluster = state.clusters.clusters[index];
  const glm::dvec3 peak = peak_of(state.clusters, cluster);
  const std::string place = place_text(peak, state.clusters.layer.volume->header(), 0);
  const std::string region = region_at(state.scene(), peak);
  const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
  const float width = ImGui::GetContentRegionAvail().x;
  const float line = ImGui::GetTextLineHeight();
  ImGui::PushID(index);
  if (ImGui::Selectable("##cluster", peak == state.scene().crosshair, 0, {0, lines * line}))
    state.go_to(peak);
  ImGui::PopID();
  explain(fmt::format("Cluster {}", index),
          fmt::format("Click to go to its peak, at {} mm. {}", place, region));
  draw_cells(corner, width,
             {fmt::format("{:.3g}", cluster.peak_value), std::to_string(cluster.voxels), place},
             cluster.peak_value > 0 ? colors::accent : IM_COL32(110, 185, 255, 255), colors::text);
  draw_cells(corner + glm::vec2(0, line), width, {"", "", region}, colors::label, colors::label);
}

}  // namespace

void track_clusters(State& state) {
  const Layer* layer = state.layer_of_kind(LayerKind::statistic);
  ClusterCache& cache = state.clusters;
  if (state.workspace.jobs.running(cache.job)) return;
  if (!layer || layer->volume != cache.layer.volume) cache = {};
  if (!layer || same_clusters(*layer, cache.layer) || layer->frame >= layer->volume->frames_loaded()) return;
  cache.layer = *layer;
  cache.job =
      state.workspace.jobs.start("", [&cache, copy = *layer](const ProgressFn& /*progress*/) -> Jobs::Finish {
        return [&cache, volume = copy.volume, found = find_clusters(copy)] {
          if (cache.layer.volume == volume) cache.clusters = found;
        };
      });
}

void go_to_next_peak(State& state) {
  const std::vector<Cluster>& clusters = state.clusters.clusters;
  const auto here = std::ranges::find(clusters, state.scene().crosshair, [&](const Cluster& cluster) {
    return peak_of(state.clusters, cluster);
  });
  const size_t next = here == clusters.end() ? 0 : (here - clusters.begin() + 1) % clusters.size();
  state.go_to(peak_of(state.clusters, clusters.at(next)));
}

void cluster_table(State& state) {
  const int count = static_cast<int>(state.clusters.clusters.size());
  publish_fact("clusters", std::to_string(count));
  Layer* map = state.layer_of_kind(LayerKind::statistic);
  if (!map) {
    wrapped_text("Add a statistical map to list its clusters, and an atlas to name their peaks.",
                 colors::muted);
    return;
  }
  wrapped_text(layer_title(*map), colors::muted);
  LayerParams(state, *map).widget("connectivity", "Joined by");
  if (count == 0) {
    wrapped_text(state.workspace.jobs.running(state.clusters.job) ? "Looking for clusters…"
                                                                  : "No cluster passes these settings.",
                 colors::muted);
    return;
  }
  draw_cells(to_glm(ImGui::GetCursorScreenPos()), ImGui::GetContentRegionAvail().x,
             {"Peak", "Voxels", "x, y, z (mm)"}, colors::muted, colors::muted);
  ImGui::NewLine();
  ImGui::BeginChild("clusters", {0, -ImGui::GetFrameHeightWithSpacing()});
  const int lines = state.layer_of_kind(LayerKind::labels) ? 2 : 1;
  ImGuiListClipper clipper;
  clipper.Begin(count);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) cluster_row(state, i, lines);
  }
  ImGui::EndChild();
  if (button("Copy table", fmt::format("Copies all {} clusters as columns between tabs.", count), -1)) {
    const ClusterCache& found = state.clusters;
    ImGui::SetClipboardText(
        clusters_as_text(state.scene(), found.layer.volume->header(), found.clusters).c_str());
  }
}

}  // namespace vf::volume_ui
