#pragma once

#include "compute/context.hpp"
#include "core/error.hpp"

namespace vf {

/// The source is at fault, and the device is as usable as before.
class BuildError : public Error {
 public:
  BuildError(const std::string& name, std::vector<Diagnostic> diagnostics)
      : Error("The {} program cannot be used:\n{}", name, to_text(diagnostics)),
        log(std::move(diagnostics)) {}

  std::vector<Diagnostic> log;
};

struct Build {
  cl::Program program;
  std::shared_ptr<const ExpandedSource> source;
  std::vector<Diagnostic> log;  ///< Warnings.
};

/// What to say over a picture that an earlier program still draws.
std::string last_good_notice(const BuildError& error);

std::vector<std::string> kernel_names(const cl::Program& program);

/// The one path from source to program: it expands the request, lets the context's gate see it, looks in
/// the caches, compiles, and writes the journal. Any thread may call it. Throws a BuildError.
/// Besides the request's defines, a source sees DEVICE_CPU, NVIDIA_CAPABILITY and IMAGE_TARGETS.
Build build_program(Context& context, const ProgramRequest& request);

}  // namespace vf
