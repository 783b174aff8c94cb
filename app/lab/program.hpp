#pragma once

#include <set>

#include "compute/diagnostics.hpp"
#include "lab/annotation.hpp"

namespace vf {

inline constexpr int max_lab_repeats = 100'000;

/// The name of the memory that holds the picture.
inline constexpr const char* lab_picture = "picture";

/// A number of elements: fixed, or that of some memory.
struct Extent {
  glm::ivec3 fixed{0};
  std::string like = lab_picture;  ///< Empty if it is fixed.
  bool operator==(const Extent&) const = default;
};

enum class MemoryKind { output, buffer, state, image, volume, palette };

/// Memory on the device, shared by all the arguments of its name.
struct LabMemory {
  MemoryKind kind = MemoryKind::buffer;
  NumberType element;
  bool is_image = false;  ///< An OpenCL image, where others are buffers.
  Extent extent;          ///< Inputs have their own.

  bool is_input() const { return kind >= MemoryKind::image; }
  bool operator==(const LabMemory&) const = default;
};

// clang-format off
enum class Feed {
  setting, memory, memory_before, memory_size, volume_placement,
  size, width, height, time, frame, iteration, mouse, seed, region
};
// clang-format on

struct LabArgument {
  Feed feed = Feed::setting;
  std::string source;  ///< The name of the setting or the memory.
  NumberType type;
  bool writes = false;
};

/// One kernel, run once for each element of its range.
struct LabPass {
  std::string name;
  SourcePlace place;
  std::vector<LabArgument> arguments;
  Extent range;
  int repeats = 1;
  std::string repeats_setting;  ///< Where one gives the count.
  bool once = false;            ///< Only in frame 0.

  bool uses(Feed feed) const;
};

/// What a kernel file's annotations ask for.
struct LabProgram {
  std::vector<LabPass> passes;  ///< In the order of the source.
  std::vector<LabSetting> settings;
  std::map<std::string, LabMemory> memory;
  std::vector<Diagnostic> problems;  ///< It can run only if there is none.

  const LabSetting* setting(std::string_view name) const;
  bool uses(Feed feed) const;
  bool has(MemoryKind kind) const;
};

/// Faults in the text are among its problems; only one past the limit on arguments throws. Where the names of
/// the built kernels are given, others are taken to be under a false #if.
LabProgram read_lab_program(const ExpandedSource& source, const std::set<std::string>* built = nullptr);

}  // namespace vf
