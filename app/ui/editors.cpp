#include "ui/kernels/editors.hpp"
#include "ui/editor.hpp"
#include "ui/flame/desk.hpp"

#include "ui/volume/editor.hpp"

namespace vf {

Editors make_editors([[maybe_unused]] Workspace& workspace) {
  Editors editors;
  // Flames.
  editors.push_back(make_flame_editor(workspace));

  // Volumes.
  editors.push_back(make_volume_editor(workspace));

  // Kernels.
  editors.push_back(make_kernels_editor(workspace));
  editors.push_back(make_lab_editor(workspace));

  return editors;
}

}  // namespace vf
