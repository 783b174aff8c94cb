#include "ui/kernels/editors.hpp"
#include "ui/editor.hpp"
#include "ui/flame/desk.hpp"
#include "ui/volume/editor.hpp"

namespace vf {

Editors make_editors(Workspace& workspace) {
  Editors editors;
  for (const auto make : {make_flame_editor, make_volume_editor, make_kernels_editor, make_lab_editor})
    editors.push_back(make(workspace));
  return editors;
}

}  // namespace vf
