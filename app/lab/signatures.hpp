#pragma once

#include "compute/source.hpp"

namespace vf {

struct DeclaredArgument {
  std::string name;
  std::string type;  ///< With simple macros and typedefs resolved, and "unsigned int" as "uint".
  bool is_pointer = false;
  bool is_local = false;
  bool read_only = false;
  bool write_only = false;
  std::string comment;  ///< Those on its own line and on the lines between it and the argument before.
  SourcePlace place;
};

struct DeclaredKernel {
  std::string name;
  std::vector<std::string> comments;  ///< The lines of those just before it.
  std::vector<DeclaredArgument> arguments;
  SourcePlace place;
};

/// The kernels that the text defines, in order. Any text is accepted. OUTPUT gives its two arguments.
std::vector<DeclaredKernel> declared_kernels(const ExpandedSource& source);

}  // namespace vf
