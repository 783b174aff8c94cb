#include "ui/flame/tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

namespace vf {
namespace {

/// A zoom would multiply the work, and a blur meant for a large picture would drown a small one.
FlameScene thumbnail_scene(const Flame& flame, const FlameScene& scene) {
  FlameScene small{.flame = flame, .variations = scene.variations};
  small.flame.camera.scale *= std::exp2(std::exchange(small.flame.camera.zoom, 0));
  small.flame.sampling = {.supersample = 2, .filter_radius = 0.4, .estimator_radius = 2};
  return small;
}

bool draw_flame_tile(FlameDesk& desk, const std::string& name, const FlameTile& tile, glm::vec2 picture,
                     float height) {
  const bool clicked = ImGui::InvisibleButton(name.c_str(), {picture.x, height});
  const glm::vec2 min = to_glm(ImGui::GetItemRectMin());
  const glm::vec2 max = min + picture;
  const float rounding = px(5);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(to_imgui(min), to_imgui(max), colors::backdrop, rounding);
  if (!tile.flame) return false;

  const bool hovered = ImGui::IsItemHovered();
  const Thumbnail thumbnail =
      desk.workspace.thumbnails.get(tile.flame, picture * ImGui::GetIO().DisplayFramebufferScale.x,
                                    [&] { return thumbnail_scene(*tile.flame, desk.scene()); });
  if (thumbnail.texture) {
    list.AddImageRounded(texture_id(*thumbnail.texture), to_imgui(min), to_imgui(max), {0, 0}, {1, 1},
                         IM_COL32_WHITE, rounding);
  }
  if (tile.chosen || hovered) {
    list.AddRect(to_imgui(min + px(1)), to_imgui(max - px(1)), tile.chosen ? colors::accent : colors::muted,
                 rounding, 0, px(2));
  }
  const std::vector<std::string> missing = unsupported(*tile.flame, *desk.scene().variations);
  std::string help = tile.caption;
  if (!missing.empty()) help += fmt::format("\nVoxflame does not render: {}.", fmt::join(missing, ", "));
  if (!thumbnail.error.empty()) help += "\n" + thumbnail.error;
  explain(name, help);
  const UseFont font(Font::small);
  const ImU32 color = tile.chosen ? colors::text : colors::muted;
  draw_fitted_text({min.x + px(2), max.y + px(3)}, picture.x - px(4), tile.caption,
                   help == tile.caption ? color : colors::warning);
  return clicked;
}

}  // namespace

std::optional<int> draw_flame_tiles(FlameDesk& desk, const std::string& name, int count,
                                    const std::function<FlameTile(int)>& tile_at, std::optional<int> reveal) {
  std::optional<int> clicked;
  ImGui::BeginChild(name.c_str(), {0, std::max(ImGui::GetContentRegionAvail().y, px(120))}, false,
                    ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const int columns = std::max(static_cast<int>(ImGui::GetContentRegionAvail().x / px(120)), 1);
  const float width = shared_width(columns);
  const glm::vec2 picture(width, std::floor(width * 0.625F));
  const float height = picture.y + px(19);
  const float pitch = height + ImGui::GetStyle().ItemSpacing.y;
  if (reveal) reveal_row(*reveal / columns, pitch);
  ImGuiListClipper clipper;
  clipper.Begin((count + columns - 1) / columns, pitch);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart * columns; i < std::min(clipper.DisplayEnd * columns, count); ++i) {
      if (i % columns > 0) ImGui::SameLine();
      if (draw_flame_tile(desk, fmt::format("{} {}", name, i), tile_at(i), picture, height)) clicked = i;
    }
  }
  ImGui::EndChild();
  return clicked;
}

}  // namespace vf
