#include "ui/editor.hpp"

namespace vf {

Editors make_editors([[maybe_unused]] Workspace& workspace) {
  Editors editors;
  // Flames.

  // Volumes.

  // Kernels.

  return editors;
}

}  // namespace vf
