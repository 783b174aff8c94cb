#pragma once

#include <glm/vec2.hpp>

#include "core/files.hpp"

namespace vf {

/// Where VOXFLAME_PROBE names a file, each frame lists its controls and facts there, so that tests can find
/// what they click. A line is "area NAME X0 Y0 X1 Y1" or "fact NAME VALUE", with tabs between the fields.
class Probe {
 public:
  Probe();

  bool enabled() const { return !path_.empty(); }
  void area(std::string_view name, glm::vec2 min, glm::vec2 max);
  void fact(std::string_view name, std::string_view value);
  void end_frame();

 private:
  fs::path path_;
  std::string lines_;
};

}  // namespace vf
