#pragma once

#include <CL/opencl.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vf {

/// What the renderers need to know of one OpenCL device. Tests lower its limits to reach other paths.
struct Device {
  cl::Device handle;
  int index = 0;  ///< Among all devices.
  int platform_index = 0;
  int index_in_platform = 0;
  std::string name;
  std::string platform;
  std::string version;
  std::string driver;
  std::string extensions;
  bool is_cpu = false;
  bool is_gpu = false;
  bool shares_host_memory = false;
  int compute_units = 1;
  int clock_mhz = 0;
  size_t memory_bytes = 0;
  size_t max_allocation_bytes = 0;
  size_t local_memory_bytes = 0;
  size_t max_work_group = 1;
  bool has_images = false;
  glm::ivec3 max_image3d{0};
  int nvidia_capability = 0;  ///< Major * 10 + minor, or 0 where kernels cannot hold PTX instructions.
  /// PoCL compiles every kernel a second time when asked for a binary, and keeps a disk cache of its own.
  bool binaries_are_costly = false;

  bool has_extension(std::string_view extension) const;
};

/// Every device of every platform. Throws an Error that says what to install if there is none.
std::vector<Device> list_devices();

/// The choice is an index, "cpu", "gpu", "PLATFORM:DEVICE" as two indices, or a part of a name. An
/// empty one means VOXFLAME_DEVICE, else the fastest GPU, else the CPU.
const Device& choose_device(std::span<const Device> devices, std::string_view choice = {});

}  // namespace vf
