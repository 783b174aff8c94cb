#pragma once

#include "ui/flame/desk.hpp"

namespace vf {

/// The flames of the open file, as thumbnails.
class FlameLibraryPanel {
 public:
  explicit FlameLibraryPanel(FlameDesk& desk) : desk_(desk) {}
  void draw();

 private:
  std::shared_ptr<const Flame> flame_on_show();

  FlameDesk& desk_;
  std::string query_;
  int edited_index_ = -1;
  std::shared_ptr<const Flame> edited_;  ///< The flame on show, as it was when last at rest.
};

}  // namespace vf
