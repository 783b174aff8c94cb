#pragma once

#include <map>
#include <optional>

#include "compute/context.hpp"
#include "compute/source.hpp"
#include "compute/target.hpp"

namespace vf {

/// A renderer's hold on one program. Every kernel, built in or the user's, is built through this.
class Program {
 public:
  explicit Program(Context& context) : context_(context) {}

  /// Builds the request unless that is what it holds, and returns whether the program changed. It is
  /// cheap when nothing did, so call it whenever the scene is set. Throws a BuildError if the build
  /// fails, and keeps the program that it had.
  /// Besides the request's defines, a source sees DEVICE_CPU and NVIDIA_CAPABILITY.
  bool update(const ProgramRequest& request);

  /// Queues the kernel with these arguments. A Target stands for TARGET_PARAMS.
  template <class... Args>
  void run(const std::string& name, glm::ivec2 range, glm::ivec2 group, const Args&... args) {
    cl::Kernel& chosen = kernel(name);
    cl_uint index = 0;
    (set_argument(chosen, index, args), ...);
    context_.launch(chosen, range, group);
  }

  cl::Kernel& kernel(const std::string& name);

  /// Sets the argument at the index, and moves the index past it.
  template <class T>
  void set_argument(cl::Kernel& chosen, cl_uint& index, const T& value) {
    chosen.setArg(index++, value);
  }
  void set_argument(cl::Kernel& chosen, cl_uint& index, const Target& target);

 private:
  Context& context_;
  std::optional<ProgramRequest> request_;
  cl::Program program_;
  std::map<std::string, cl::Kernel> kernels_;
  cl::Image2D unused_image_;  ///< An image argument cannot be null.
};

}  // namespace vf
