#pragma once

#include "core/param.hpp"
#include "flame/catalogue.hpp"
#include "flame/genome.hpp"

namespace vf {

/// What saving needs of the file that flames came from.
struct FlameFileText {
  std::vector<std::string> gaps;  ///< What lay before each flame, and after the last.
  /// Each flame's own text, which is saved as it is until the flame is edited.
  std::map<std::shared_ptr<const Flame>, std::string> originals;
};

/// The flames of one file, with the one on show. Copies are cheap: the other flames are shared.
struct FlameScene {
  Flame flame;  ///< The one on show, with its edits.
  /// All the file's flames. The entry at `index` is stale while that flame is on show.
  std::vector<std::shared_ptr<const Flame>> library;
  int index = 0;
  std::shared_ptr<const VariationCatalogue> variations;
  /// For motion blur: the flame at evenly spaced moments while the shutter is open. They share the
  /// iterations, and `flame` gives the tone and sampling. Empty for a still.
  std::vector<Flame> exposure;
  std::vector<std::string> problems;  ///< The file's flames that could not be read, each with its line.
  std::shared_ptr<const FlameFileText> file_text;
  bool operator==(const FlameScene&) const = default;
};

inline constexpr size_t max_flames = 20000;  ///< In one file.
inline constexpr size_t max_xforms_in_file = 500000;
inline constexpr size_t max_tags_in_file = 10'000'000;

FlameScene open_flames(const fs::path& path);

/// The origin names the text in messages, and an image palette is looked for beside it.
FlameScene parse_flames(std::string_view xml, const fs::path& origin);
FlameScene parse_flames(std::string_view xml, const fs::path& origin,
                        std::shared_ptr<const VariationCatalogue> variations);

/// Our own presets.
FlameScene preset_flames();

/// One <flame> element.
std::string flame_to_xml(const Flame& flame, const VariationCatalogue& catalogue);

/// Every flame of the scene, as a .flame file, with those that are unedited or unreadable as they were.
std::string flames_to_xml(const FlameScene& scene);

/// Puts another flame on show, and keeps the edits to this one.
void select_flame(FlameScene& scene, int index);

/// Each variation or feature of the flame that would change the picture and that we do not render.
std::vector<std::string> unsupported(const Flame& flame, const VariationCatalogue& catalogue);

ParamList parameters(FlameScene& scene);

}  // namespace vf
