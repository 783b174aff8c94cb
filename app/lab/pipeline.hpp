#pragma once

#include "compute/build.hpp"
#include "compute/renderer.hpp"
#include "lab/launches.hpp"
#include "lab/memory.hpp"

namespace vf {

/// A built lab program, with its memory on the device. It runs passes; which and when is the renderer's.
class LabPipeline {
 public:
  LabPipeline(Context& context, VoxelLoader load_voxels)
      : context_(context), load_voxels_(std::move(load_voxels)) {}

  /// Builds the request, or throws and stays as it was. Memory that keeps its name and shape is kept.
  void load(const ProgramRequest& request);
  const LabProgram& program() const { return program_; }

  /// Makes the memory and inputs fit. Returns whether any @state is new.
  bool fit(const LabScene& scene, const View& view);

  void clear_state() const;
  /// Zeroes each @buffer of which this pass is the first writer.
  void clear_buffers_of(size_t pass) const;
  bool writes_state(size_t pass) const;

  /// Sets the pass's arguments for one repeat, and returns the launches that make it up.
  std::vector<Launch> prepare(size_t pass, const LabScene& scene, const View& view, int iteration);
  void run(size_t pass, const Launch& launch) { queue_launch(context_, kernels_[pass], launch); }

  /// Throws a BuildError that names the pass if something was written outside a buffer that it writes.
  void check_margins(size_t pass, size_t depth) const;

  const DeviceMemory& picture() const { return memory_.at(lab_picture); }
  /// The part of the view that picture() holds.
  const Rect& picture_region() const { return region_; }

 private:
  bool fit_memory(const std::string& name, const LabScene& scene, const View& view);
  glm::ivec3 size_of(const Extent& extent, const View& view) const;
  std::vector<double> numbers_for(const LabArgument& argument, const LabScene& scene, const View& view,
                                  glm::ivec3 range, int iteration) const;

  Context& context_;
  VoxelLoader load_voxels_;
  std::string name_;
  LabProgram program_;
  std::vector<cl::Kernel> kernels_;  ///< One a pass, as are the rules.
  std::vector<LaunchRules> rules_;
  bool draws_tiles_ = false;
  std::map<std::string, DeviceMemory> memory_;
  Gradient palette_;
  Rect region_;
};

}  // namespace vf
