#pragma once

#include "volume/panes.hpp"
#include "volume/render/device_layers.hpp"

namespace vf::raycast {

/// How one pane is drawn.
struct PanePlan {
  std::string kernel;
  PaneSetup setup{};
  int passes = 1;
};

/// It holds only what the pane's pixels depend on, so equal plans give equal pixels.
PanePlan plan_pane(const VolumeScene& scene, const View& view, const Pane& pane, const DeviceLayers& layers,
                   const CellGrid& grid);

/// The first layer's iso level, if the scene draws a surface there.
std::optional<float> iso_level(const VolumeScene& scene);

}  // namespace vf::raycast
