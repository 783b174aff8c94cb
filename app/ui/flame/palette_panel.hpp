#pragma once

#include "flame/breeding/dice.hpp"
#include "ui/flame/desk.hpp"

namespace vf {

class FlamePalettePanel {
 public:
  explicit FlamePalettePanel(FlameDesk& desk) : desk_(desk) {}
  void draw();
  /// A file of gradients joins the list, and its first is used. A picture becomes an image palette.
  void import(const fs::path& path);
  void ask_for_import();
  void choose_at_random();

 private:
  const std::vector<Gradient>& gradients();
  void draw_swatch();
  void draw_browser();

  FlameDesk& desk_;
  Dice dice_{std::random_device()()};
  std::vector<Gradient> gradients_;
  std::string query_;
  FlamePalette drawn_;  ///< What the texture shows.
  std::unique_ptr<Texture> texture_;
};

/// Whether a dropped file is a palette, and not a scene or the picture of one.
bool is_flame_palette_file(const fs::path& path);

}  // namespace vf
