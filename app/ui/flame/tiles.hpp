#pragma once

#include "ui/flame/desk.hpp"

namespace vf {

struct FlameTile {
  std::shared_ptr<const Flame> flame;  ///< Null for one that is still to come.
  std::string caption;
  bool chosen = false;
};

/// Thumbnails in a scrolling area that fills the panel. Only those in sight are asked for. Returns the
/// index of the one that was clicked.
std::optional<int> draw_flame_tiles(FlameDesk& desk, const std::string& name, int count,
                                    const std::function<FlameTile(int)>& tile_at,
                                    std::optional<int> reveal = {});

}  // namespace vf
