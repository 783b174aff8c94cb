#pragma once

#include "volume/scene.hpp"

namespace vf::raycast {

/// The kernels know no vectors: a layer of directions reaches them as an RGB layer.
class DirectionLayers {
 public:
  /// The scene with those layers replaced. Colours that the last call made are used again.
  VolumeScene as_colors(VolumeScene scene);

 private:
  /// All that the colours depend on.
  struct Recipe {
    std::shared_ptr<const Volume> vectors;
    std::shared_ptr<const Volume> brightness;
    int frame = 0;
    glm::dvec2 window{0};
    bool operator==(const Recipe&) const = default;
  };
  struct Made {
    Recipe recipe;
    std::shared_ptr<const Volume> colors;
  };

  std::vector<Made> made_;
};

}  // namespace vf::raycast
