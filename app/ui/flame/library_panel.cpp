#include "ui/flame/library_panel.hpp"

#include <fmt/core.h>

#include "ui/flame/tiles.hpp"
#include "ui/param_widgets.hpp"

namespace vf {

std::shared_ptr<const Flame> FlameLibraryPanel::flame_on_show() {
  const FlameScene& scene = desk_.scene();
  const bool at_rest =
      !ImGui::IsAnyItemActive() && desk_.workspace.report.pictures > 0 && ImGui::GetIO().MouseWheel == 0;
  if (edited_index_ == scene.index && edited_ && (!at_rest || *edited_ == scene.flame)) return edited_;
  const bool unchanged = !scene.library.empty() && *scene.library[scene.index] == scene.flame;
  edited_ = unchanged ? scene.library[scene.index] : std::make_shared<const Flame>(scene.flame);
  edited_index_ = scene.index;
  return edited_;
}

void FlameLibraryPanel::draw() {
  Workspace& workspace = desk_.workspace;
  FlameScene& scene = desk_.scene();
  param_widget(bind_value(scene.flame.name, "", {"flame name", "What the flame on show is called."}), "Name");
  const float width = shared_width(3);
  workspace.action_button("New random flame", "Random", width);
  ImGui::SameLine();
  workspace.action_button("Duplicate flame", "Duplicate", width);
  ImGui::SameLine();
  workspace.action_button("Delete flame", "Delete", width);
  if (flame_count(scene) > 12 || !query_.empty()) search_field("Search flames", query_);

  std::vector<int> found;
  std::optional<int> reveal;
  for (int i = 0; i < flame_count(scene); ++i) {
    if (!matches_search(flame_at(scene, i).name, query_)) continue;
    if (i == scene.index) reveal = static_cast<int>(found.size());
    found.push_back(i);
  }
  if (found.empty()) text("Nothing matches.", colors::muted);
  const auto tile_at = [&](int i) -> FlameTile {
    const bool on_show = found[i] == scene.index;
    return {on_show ? flame_on_show() : scene.library[found[i]],
            fmt::format("{}  {}", found[i], flame_at(scene, found[i]).name), on_show};
  };
  if (const auto clicked =
          draw_flame_tiles(desk_, "flame", static_cast<int>(found.size()), tile_at, reveal)) {
    workspace.defer([this, index = found[*clicked]] { select_flame(desk_.scene(), index); });
  }
}

}  // namespace vf
