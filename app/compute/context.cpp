#include "compute/context.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace vf {

Context::Context(Device device, std::span<const cl_context_properties> gl_properties)
    : image_targets(!gl_properties.empty() && device.has_images), device_(std::move(device)) {
  const cl::Platform platform(device_.handle.getInfo<CL_DEVICE_PLATFORM>());
  std::vector<cl_context_properties> properties(gl_properties.begin(), gl_properties.end());
  properties.insert(properties.end(),
                    {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform()), 0});
  context_ = cl::Context(device_.handle, properties.data());
  queue_ = cl::CommandQueue(context_, device_.handle);
}

cl::Buffer Context::buffer(size_t bytes) const {
  if (bytes > device_.max_allocation_bytes) {
    throw Error("This needs a buffer of {} MiB, and {} allows {} MiB.", bytes >> 20, device_.name,
                device_.max_allocation_bytes >> 20);
  }
  return {context_, CL_MEM_READ_WRITE, std::max<size_t>(bytes, 16)};  // OpenCL has no empty buffers.
}

cl::Buffer Context::zeroed_buffer(size_t bytes) const {
  const size_t padded = (std::max<size_t>(bytes, 1) + 15) / 16 * 16;
  cl::Buffer result = buffer(padded);
  queue_.enqueueFillBuffer(result, cl_uint4{}, 0, padded);
  return result;
}

cl::Buffer Context::upload(const void* data, size_t bytes) const {
  cl::Buffer result = buffer(bytes);
  if (bytes > 0) queue_.enqueueWriteBuffer(result, CL_TRUE, 0, bytes, data);
  return result;
}

void Context::launch(const cl::Kernel& kernel, glm::ivec2 range, glm::ivec2 group) {
  const glm::ivec2 whole = (range + group - 1) / group * group;
  queue_.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(whole.x, whole.y),
                              cl::NDRange(group.x, group.y));
}

void Context::finish() { queue_.finish(); }

}  // namespace vf
