#include "compute/errors.hpp"

#include <fmt/core.h>

#include <CL/opencl.hpp>

#include "compute/kernel_files.hpp"

namespace vf {
namespace {

constexpr int nvidia_illegal_access = -9999;

int status_of(const std::exception& error) {
  const auto* opencl = dynamic_cast<const cl::Error*>(&error);
  return opencl ? opencl->err() : CL_SUCCESS;
}

}  // namespace

std::string status_name(int status) {
#define NAMED(code) {code, #code}
  // clang-format off
  static constexpr std::pair<int, const char*> names[] = {
      NAMED(CL_DEVICE_NOT_FOUND), NAMED(CL_DEVICE_NOT_AVAILABLE), NAMED(CL_COMPILER_NOT_AVAILABLE),
      NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE), NAMED(CL_OUT_OF_RESOURCES), NAMED(CL_OUT_OF_HOST_MEMORY),
      NAMED(CL_PROFILING_INFO_NOT_AVAILABLE), NAMED(CL_MEM_COPY_OVERLAP), NAMED(CL_IMAGE_FORMAT_MISMATCH),
      NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED), NAMED(CL_BUILD_PROGRAM_FAILURE), NAMED(CL_MAP_FAILURE),
      NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET), NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
      NAMED(CL_COMPILE_PROGRAM_FAILURE), NAMED(CL_LINKER_NOT_AVAILABLE), NAMED(CL_LINK_PROGRAM_FAILURE),
      NAMED(CL_DEVICE_PARTITION_FAILED), NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE), NAMED(CL_INVALID_VALUE),
      NAMED(CL_INVALID_DEVICE_TYPE), NAMED(CL_INVALID_PLATFORM), NAMED(CL_INVALID_DEVICE),
      NAMED(CL_INVALID_CONTEXT), NAMED(CL_INVALID_QUEUE_PROPERTIES), NAMED(CL_INVALID_COMMAND_QUEUE),
      NAMED(CL_INVALID_HOST_PTR), NAMED(CL_INVALID_MEM_OBJECT), NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
      NAMED(CL_INVALID_IMAGE_SIZE), NAMED(CL_INVALID_SAMPLER), NAMED(CL_INVALID_BINARY),
      NAMED(CL_INVALID_BUILD_OPTIONS), NAMED(CL_INVALID_PROGRAM), NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
      NAMED(CL_INVALID_KERNEL_NAME), NAMED(CL_INVALID_KERNEL_DEFINITION), NAMED(CL_INVALID_KERNEL),
      NAMED(CL_INVALID_ARG_INDEX), NAMED(CL_INVALID_ARG_VALUE), NAMED(CL_INVALID_ARG_SIZE),
      NAMED(CL_INVALID_KERNEL_ARGS), NAMED(CL_INVALID_WORK_DIMENSION), NAMED(CL_INVALID_WORK_GROUP_SIZE),
      NAMED(CL_INVALID_WORK_ITEM_SIZE), NAMED(CL_INVALID_GLOBAL_OFFSET), NAMED(CL_INVALID_EVENT_WAIT_LIST),
      NAMED(CL_INVALID_EVENT), NAMED(CL_INVALID_OPERATION), NAMED(CL_INVALID_GL_OBJECT),
      NAMED(CL_INVALID_BUFFER_SIZE), NAMED(CL_INVALID_MIP_LEVEL), NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
      NAMED(CL_INVALID_PROPERTY), NAMED(CL_INVALID_IMAGE_DESCRIPTOR), NAMED(CL_INVALID_COMPILER_OPTIONS),
      NAMED(CL_INVALID_LINKER_OPTIONS), NAMED(CL_INVALID_DEVICE_PARTITION_COUNT),
      NAMED(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR), NAMED(CL_PLATFORM_NOT_FOUND_KHR),
      {nvidia_illegal_access, "an illegal read or write in a kernel"}};
  // clang-format on
#undef NAMED
  for (const auto& [code, name] : names) {
    if (code == status) return name;
  }
  return "an unknown status";
}

bool is_out_of_memory(const std::exception& error) {
  const int status = status_of(error);
  return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
         dynamic_cast<const std::bad_alloc*>(&error);
}

bool is_kernel_fault(const std::exception& error) {
  const int status = status_of(error);
  return status == nvidia_illegal_access || status == CL_OUT_OF_RESOURCES ||
         status == CL_INVALID_COMMAND_QUEUE || status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
}

std::string describe(const std::exception& error) {
  const int status = status_of(error);
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE) {
    return "The device has run out of memory. Close other programs that use it, or choose another device.";
  }
  if (is_out_of_memory(error)) return "There is not enough memory.";
  if (status == CL_INVALID_KERNEL_NAME || status == CL_INVALID_ARG_INDEX || status == CL_INVALID_ARG_SIZE ||
      status == CL_INVALID_KERNEL_ARGS) {
    return fmt::format(
        "A kernel is missing, or does not take the arguments that it is given ({}). A built-in file that "
        "was edited under another version must be restored, and the edit made again; the copies are in {}.",
        status_name(status), user_kernel_folder().string());
  }
  if (status != CL_SUCCESS) {
    return fmt::format("OpenCL call {} failed with {} ({}).", error.what(), status_name(status), status);
  }
  return error.what();
}

}  // namespace vf
