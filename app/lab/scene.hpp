#pragma once

#include "lab/program.hpp"
#include "palette/gradient.hpp"

namespace vf {

Gradient default_lab_palette();

/// The user's own kernel, with the values of its arguments.
struct LabScene {
  fs::path path;
  /// Those that differ from their defaults, by name, so that they outlive edits to the source.
  std::map<std::string, Value> values;
  double time = 0;  ///< Seconds.
  int frame = 0;
  glm::dvec2 mouse{0.5};  ///< Where it was last held down, as fractions of the picture.
  bool mouse_down = false;
  Gradient palette = default_lab_palette();
  std::string defines;  ///< NAME=VALUE between blanks.
  std::string options;
  /// Set it for a kernel that a scene file or a picture names. Nothing is built until it is cleared.
  bool needs_consent = false;

  /// The annotations as last read, for parameters(). They are the file's, and no part of the scene's value.
  struct Annotations {
    std::shared_ptr<const LabProgram> program = std::make_shared<LabProgram>();
    bool operator==(const Annotations&) const { return true; }
  } annotations;

  bool operator==(const LabScene&) const = default;
};

/// Reads the source's annotations; it builds and runs nothing. Faults in them are left for the renderer.
LabScene open_lab(const fs::path& path);

/// Reads them again, after the source or the build options have changed.
void read_annotations(LabScene& scene);

ProgramRequest lab_request(const LabScene& scene);

/// The scene's value if it still suits the setting, else the default.
Value setting_value(const LabScene& scene, const LabSetting& setting);

/// The file that an input reads; empty if it has none. A default is beside the kernel, or under kernels/.
fs::path input_path(const LabScene& scene, const LabSetting& setting);

/// The kernel's own by their names, then time, frame, mouse, mouse_down, palette and build.*.
ParamList parameters(LabScene& scene);

}  // namespace vf
