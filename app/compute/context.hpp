#pragma once

#include <deque>
#include <functional>
#include <glm/vec2.hpp>
#include <span>

#include "compute/cache.hpp"
#include "compute/device.hpp"
#include "compute/journal.hpp"

namespace vf {

/// One device with its context and in-order queue. One thread uses it at a time.
class Context {
 public:
  /// The properties are the name and value pairs that share a GL context, with no closing zero.
  explicit Context(Device device, std::span<const cl_context_properties> gl_properties = {});
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  const Device& device() const { return device_; }
  const cl::Context& handle() const { return context_; }
  const cl::CommandQueue& queue() const { return queue_; }

  /// Whether a Target may be an image. It is so where GL is shared; set it before any program is built.
  bool image_targets = false;

  /// Where one is set, builds and the kernels' times are written to it.
  std::shared_ptr<BuildJournal> journal;

  /// Rises whenever the user wants the kernel files read again.
  int revision() const { return journal ? journal->revision.load() : 0; }

  /// Where one is set, it sees each source before it is built. It returns lines for the log, or throws.
  std::function<std::vector<Diagnostic>(const ProgramRequest&, const ExpandedSource&)> gate;

  MemoryCache programs;

  cl::Buffer buffer(size_t bytes) const;
  cl::Buffer zeroed_buffer(size_t bytes) const;
  cl::Buffer upload(const void* data, size_t bytes) const;
  template <class T>
  cl::Buffer upload(const std::vector<T>& values) const {
    return upload(values.data(), values.size() * sizeof(T));
  }
  /// Keeps the buffer if it holds this much and at most twice that; otherwise replaces it with an unset one.
  void reserve(cl::Buffer& kept, size_t bytes) const;
  /// As upload, into a buffer that is kept: making one costs more than filling it. Waits for the queue.
  template <class T>
  void refill(cl::Buffer& kept, const std::vector<T>& values) const {
    reserve(kept, values.size() * sizeof(T));
    if (!values.empty())
      queue_.enqueueWriteBuffer(kept, CL_TRUE, 0, values.size() * sizeof(T), values.data());
  }
  /// Waits for the queue.
  template <class T>
  std::vector<T> download(const cl::Buffer& source, size_t count) const {
    std::vector<T> values(count);
    queue_.enqueueReadBuffer(source, CL_TRUE, 0, count * sizeof(T), values.data());
    return values;
  }

  /// Queues a kernel whose arguments are set. The range is rounded up to whole groups, so a kernel
  /// checks its own bounds.
  void launch(const cl::Kernel& kernel, glm::ivec2 range, glm::ivec2 group);

  /// Queues exactly this range. Every launch goes through here.
  void launch_exactly(const cl::Kernel& kernel, const cl::NDRange& offset, const cl::NDRange& range,
                      const cl::NDRange& group);

  /// Waits for all that is queued.
  void finish();

 private:
  void collect_times();

  Device device_;
  cl::Context context_;
  cl::CommandQueue queue_;
  std::deque<std::pair<std::string, cl::Event>> launches_;  ///< Those not yet in the journal.
};

}  // namespace vf
