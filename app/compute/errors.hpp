#pragma once

#include <exception>
#include <string>

namespace vf {

/// An OpenCL status code's name, such as "CL_OUT_OF_RESOURCES".
std::string status_name(int status);

/// The message to show for any exception. Use it in place of what(), which for an OpenCL error gives
/// only the name of the call.
std::string describe(const std::exception& error);

bool is_out_of_memory(const std::exception& error);

/// Whether it is how a driver reports a kernel's bad access, after which the context may be dead.
bool is_kernel_fault(const std::exception& error);

}  // namespace vf
