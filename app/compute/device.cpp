#include "compute/device.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

Device inspect_device(const cl::Device& handle) {
  const cl_device_type type = handle.getInfo<CL_DEVICE_TYPE>();
  Device device{
      .handle = handle,
      .name = std::string(trim(handle.getInfo<CL_DEVICE_NAME>())),
      .version = handle.getInfo<CL_DEVICE_VERSION>(),
      .driver = handle.getInfo<CL_DRIVER_VERSION>(),
      .extensions = handle.getInfo<CL_DEVICE_EXTENSIONS>(),
      .is_cpu =
          (type & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU,  // Oclgrind is both.
      .is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0,
      .shares_host_memory = handle.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != 0,
      .compute_units = static_cast<int>(handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
      .clock_mhz = static_cast<int>(handle.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>()),
      .memory_bytes = handle.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
      .max_allocation_bytes = handle.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
      .local_memory_bytes = handle.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
      .max_work_group = handle.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
      .has_images = handle.getInfo<CL_DEVICE_IMAGE_SUPPORT>() != 0,
  };
  if (device.has_images) {
    device.max_image3d = {handle.getInfo<CL_DEVICE_IMAGE3D_MAX_WIDTH>(),
                          handle.getInfo<CL_DEVICE_IMAGE3D_MAX_HEIGHT>(),
                          handle.getInfo<CL_DEVICE_IMAGE3D_MAX_DEPTH>()};
  }
  if (device.has_extension("cl_nv_device_attribute_query")) {
    device.nvidia_capability = static_cast<int>(handle.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() * 10 +
                                                handle.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV>());
  }
  return device;
}

bool matches_choice(const Device& device, const std::string& choice) {
  if (choice.empty()) return true;
  if (choice == "cpu") return device.is_cpu;
  if (choice == "gpu") return device.is_gpu;
  if (choice.find_first_not_of("0123456789:") == std::string::npos) {
    return choice == std::to_string(device.index) ||
           choice == fmt::format("{}:{}", device.platform_index, device.index_in_platform);
  }
  return lowercase(device.name + '\n' + device.platform).find(choice) != std::string::npos;
}

/// Vendors count compute units differently, so a card with its own memory outranks any built-in GPU.
auto speed_rank(const Device& device) {
  return std::tuple(device.is_gpu, !device.shares_host_memory, device.compute_units * device.clock_mhz);
}

}  // namespace

bool Device::has_extension(std::string_view extension) const {
  return std::ranges::count(split(extensions), extension) > 0;
}

std::vector<Device> list_devices() {
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error& error) {
    if (error.err() != CL_PLATFORM_NOT_FOUND_KHR) throw;
  }
  std::vector<Device> devices;
  for (int p = 0; p < std::ssize(platforms); ++p) {
    std::vector<cl::Device> handles;
    try {
      platforms[p].getDevices(CL_DEVICE_TYPE_ALL, &handles);
    } catch (const cl::Error&) {
      continue;  // A driver without its hardware must not hide the other platforms.
    }
    for (int d = 0; d < std::ssize(handles); ++d) {
      Device device = inspect_device(handles[d]);
      device.index = static_cast<int>(devices.size());
      device.platform_index = p;
      device.index_in_platform = d;
      device.platform = platforms[p].getInfo<CL_PLATFORM_NAME>();
      device.binaries_are_costly = device.platform == "Portable Computing Language";
      devices.push_back(std::move(device));
    }
  }
  if (devices.empty()) {
    throw Error(
        "No OpenCL device was found. Install your GPU's OpenCL driver (on Debian: nvidia-opencl-icd, "
        "intel-opencl-icd or mesa-opencl-icd), or pocl-opencl-icd to run on the CPU.");
  }
  return devices;
}

const Device& choose_device(std::span<const Device> devices, std::string_view choice) {
  if (const char* variable = std::getenv("VOXFLAME_DEVICE"); choice.empty() && variable) choice = variable;
  const std::string wanted = lowercase(trim(choice));
  const Device* best = nullptr;
  std::string known;
  for (const Device& device : devices) {
    known += fmt::format("\n  {}: {}", device.index, device.name);
    if (matches_choice(device, wanted) && (!best || speed_rank(device) > speed_rank(*best))) best = &device;
  }
  if (!best) throw Error("No OpenCL device matches \"{}\". The devices are:{}", choice, known);
  return *best;
}

}  // namespace vf
