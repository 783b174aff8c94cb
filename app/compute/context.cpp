#include "compute/context.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "core/error.hpp"

namespace vf {
namespace {

constexpr size_t huge_page_bytes = size_t{2} << 20;

/// Kernels on a CPU jump all over large buffers, and with small pages wait mostly for the page tables.
cl::Buffer huge_page_buffer(const cl::Context& context, size_t bytes) {
  const size_t whole = (bytes + huge_page_bytes - 1) / huge_page_bytes * huge_page_bytes;
  std::unique_ptr<void, decltype(&std::free)> memory(std::aligned_alloc(huge_page_bytes, whole), std::free);
  if (!memory) throw std::bad_alloc();
  madvise(memory.get(), whole, MADV_HUGEPAGE);
  cl::Buffer buffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, memory.get());
  buffer.setDestructorCallback([](cl_mem /*buffer*/, void* owned) { std::free(owned); }, memory.release());
  return buffer;
}

}  // namespace

Context::Context(Device device, std::span<const cl_context_properties> gl_properties)
    : image_targets(!gl_properties.empty() && device.has_images), device_(std::move(device)) {
  const cl::Platform platform(device_.handle.getInfo<CL_DEVICE_PLATFORM>());
  std::vector<cl_context_properties> properties(gl_properties.begin(), gl_properties.end());
  properties.insert(properties.end(),
                    {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform()), 0});
  context_ = cl::Context(device_.handle, properties.data());
  queue_ = cl::CommandQueue(context_, device_.handle, CL_QUEUE_PROFILING_ENABLE);
}

cl::Buffer Context::buffer(size_t bytes) const {
  if (bytes > device_.max_allocation_bytes) {
    throw Error("This needs a buffer of {} MiB, and {} allows {} MiB.", bytes >> 20, device_.name,
                device_.max_allocation_bytes >> 20);
  }
  if (device_.is_cpu && bytes >= huge_page_bytes) return huge_page_buffer(context_, bytes);
  return {context_, CL_MEM_READ_WRITE, std::max<size_t>(bytes, 16)};  // OpenCL has no empty buffers.
}

cl::Buffer Context::zeroed_buffer(size_t bytes) const {
  const size_t padded = (std::max<size_t>(bytes, 1) + 15) / 16 * 16;
  cl::Buffer result = buffer(padded);
  queue_.enqueueFillBuffer(result, cl_uint4{}, 0, padded);
  return result;
}

void Context::reserve(cl::Buffer& kept, size_t bytes) const {
  const size_t size = kept() ? kept.getInfo<CL_MEM_SIZE>() : 0;
  if (kept() && size >= bytes && size <= 2 * bytes + 16) return;
  kept = cl::Buffer();  // First, so that both need not fit at once.
  kept = buffer(bytes);
}

cl::Buffer Context::upload(const void* data, size_t bytes) const {
  cl::Buffer result = buffer(bytes);
  if (bytes > 0) queue_.enqueueWriteBuffer(result, CL_TRUE, 0, bytes, data);
  return result;
}

void Context::launch(const cl::Kernel& kernel, glm::ivec2 range, glm::ivec2 group) {
  const glm::ivec2 whole = (range + group - 1) / group * group;
  launch_exactly(kernel, cl::NullRange, cl::NDRange(whole.x, whole.y), cl::NDRange(group.x, group.y));
}

void Context::launch_exactly(const cl::Kernel& kernel, const cl::NDRange& offset, const cl::NDRange& range,
                             const cl::NDRange& group) {
  cl::Event event;
  queue_.enqueueNDRangeKernel(kernel, offset, range, group, nullptr, journal ? &event : nullptr);
  if (!journal) return;
  launches_.emplace_back(kernel.getInfo<CL_KERNEL_FUNCTION_NAME>(), event);
  collect_times();
}

void Context::finish() {
  queue_.finish();
  collect_times();
}

void Context::collect_times() {
  for (; !launches_.empty(); launches_.pop_front()) {
    const auto& [name, event] = launches_.front();
    const cl_int state = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    if (state > CL_COMPLETE) return;
    if (state < CL_COMPLETE || !journal) continue;
    const cl_ulong nanoseconds = event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                 event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    journal->add_launch(name, nanoseconds * 1e-9);
  }
}

}  // namespace vf
