#pragma once

#include "ui/chrome.hpp"

namespace vf {

/// The tabs along one side of the picture. Its tab, widths and visibility are kept in the settings.
class SideBar {
 public:
  SideBar(Side side, Settings& settings);

  /// Keeps those of its side. Call it before the rest, in every frame. Each kind of scene has its own tab.
  void offer(const std::vector<Panel>& panels, const Scene& scene);

  /// Null while it is closed.
  const Panel* current() const;
  /// Does nothing if the panel is not on this side.
  void show(const std::string& name);
  void set_open(bool open);

  /// Takes its strip out of the free space.
  void draw(ScreenBox& free);

 private:
  std::string& setting(const std::string& name) const { return settings_.layout[prefix_ + name]; }
  void draw_tabs(const Panel& chosen, float width);
  void draw_edge(ScreenBox box, std::string& width_setting);

  Side side_;
  std::string prefix_;
  std::string tab_key_ = "tab";
  Settings& settings_;
  std::vector<Panel> panels_;
};

}  // namespace vf
