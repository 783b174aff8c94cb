#pragma once

#include <fmt/core.h>

#include "flame/scene.hpp"
#include "support/support.hpp"

namespace vf::test {

inline const std::shared_ptr<const VariationCatalogue>& catalogue() {
  static const std::shared_ptr<const VariationCatalogue> loaded = load_variations();
  return loaded;
}

inline FlameScene scene_of(std::string_view xml, const fs::path& origin = "test.flame") {
  return parse_flames(xml, origin, catalogue());
}

/// A flame with these attributes, one xform with those, and any further children.
inline Flame flame_of(std::string_view attributes, std::string_view xform = R"(linear="1")",
                      std::string_view children = "") {
  return scene_of(fmt::format(R"(<flame {}><xform weight="1" {}/>{}</flame>)", attributes, xform, children))
      .flame;
}

inline Flame saved_and_read(const Flame& flame) { return scene_of(flame_to_xml(flame, *catalogue())).flame; }

/// Compares the XML too, which shows what differs.
inline void expect_same(const Flame& a, const Flame& b) {
  if (a == b) return;
  EXPECT_EQ(flame_to_xml(a, *catalogue()), flame_to_xml(b, *catalogue()));
  ADD_FAILURE() << "The flames called \"" << a.name << "\" differ. Alike: camera " << (a.camera == b.camera)
                << ", tone " << (a.tone == b.tone) << ", sampling " << (a.sampling == b.sampling)
                << ", palette " << (a.palette == b.palette) << ", xforms " << (a.xforms == b.xforms)
                << ", finals " << (a.finals == b.finals) << ", the rest " << (a.foreign == b.foreign);
}

}  // namespace vf::test
