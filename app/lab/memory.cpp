#include "lab/memory.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "core/error.hpp"
#include "core/file_stamp.hpp"
#include "core/image_file.hpp"

namespace vf {
namespace {

/// As a float it is next to 0, so that a stray read does not spoil the picture.
constexpr cl_uchar margin_pattern = 0xA5;
constexpr int palette_entries = 256;  ///< As in kernels/voxflame.cl.

size_t checked_bytes(const Context& context, const std::string& name, const LabMemory& memory,
                     glm::ivec3 size) {
  const double bytes = static_cast<double>(memory.element.bytes()) * size.x * size.y * size.z;
  const Device& device = context.device();
  if (bytes + 2 * DeviceMemory::margin_bytes > device.max_allocation_bytes) {
    throw Error("{} has {} x {} x {} elements and needs {:.0f} MiB, and {} allows {} MiB in one buffer.",
                name, size.x, size.y, size.z, bytes / (1 << 20), device.name,
                device.max_allocation_bytes >> 20);
  }
  if (memory.is_image && !device.has_images)
    throw Error("{} has no images. Make {} a global pointer.", device.name, name);
  return static_cast<size_t>(bytes);
}

glm::dmat4 centred_placement(const VoxelGrid& grid) {
  const glm::dvec3 center(grid.voxel_to_world * glm::dvec4(glm::dvec3(grid.size - 1) / 2.0, 1));
  glm::dvec3 half(0);
  for (int axis = 0; axis < 3; ++axis)
    half += glm::abs(glm::dvec3(grid.voxel_to_world[axis])) * (grid.size[axis] / 2.0);
  const double radius = std::max({half.x, half.y, half.z});
  return glm::scale(glm::translate(glm::inverse(grid.voxel_to_world), center), glm::dvec3(radius));
}

}  // namespace

DeviceMemory::DeviceMemory(const Context& context, const std::string& name, const LabMemory& memory,
                           glm::ivec3 extent)
    : declared(memory), size(extent), bytes_(checked_bytes(context, name, memory, extent)) {
  if (memory.is_image) {
    image_ = cl::Image2D(context.handle(), CL_MEM_READ_WRITE, {CL_RGBA, CL_FLOAT}, size.x, size.y);
    buffer_ = context.buffer(bytes_);  // PoCL crashes on a copy between an image and a part of a buffer.
  } else {
    with_margins_ = context.buffer(bytes_ + 2 * margin_bytes);
    for (const size_t start : {size_t{0}, margin_bytes + bytes_}) {
      context.queue().enqueueFillBuffer(with_margins_, margin_pattern, start, margin_bytes);
    }
    const cl_buffer_region inside{margin_bytes, bytes_};
    buffer_ = with_margins_.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &inside);
  }
  clear(context);
}

DeviceMemory::DeviceMemory(const Context& context, const LabMemory& memory, const fs::path& path,
                           const VoxelLoader& load)
    : declared(memory), file(path), stamp(file_stamp(path)) {
  if (memory.kind == MemoryKind::volume) {
    const VoxelGrid grid = load(path);
    size = grid.size;
    placement = centred_placement(grid);
    upload(context, grid.values.data());
    return;
  }
  const Image image = path.empty() ? Image({1, 1}) : read_image(path);
  std::vector<glm::vec4> pixels(image.pixels.size());
  std::ranges::transform(image.pixels, pixels.begin(),
                         [](glm::u8vec4 pixel) { return glm::vec4(pixel) / 255.0F; });
  size = {image.size, 1};
  upload(context, pixels.data());
}

DeviceMemory::DeviceMemory(const Context& context, const LabMemory& memory, const Gradient& palette)
    : declared(memory), size(palette_entries, 1, 1) {
  std::vector<glm::vec4> entries;
  for (const Color& color : palette.sample(palette_entries)) entries.emplace_back(color, 1);
  upload(context, entries.data());
}

void DeviceMemory::upload(const Context& context, const void* data) {
  bytes_ = checked_bytes(context, file.empty() ? "The input" : file.string(), declared, size);
  constexpr cl_mem_flags copied = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
  void* pixels = const_cast<void*>(data);  // OpenCL only reads it.
  if (!declared.is_image) {
    buffer_ = context.upload(data, bytes_);
  } else if (declared.kind == MemoryKind::volume) {
    image_ = cl::Image3D(context.handle(), copied, {CL_R, CL_FLOAT}, size.x, size.y, size.z, 0, 0, pixels);
  } else {
    image_ = cl::Image2D(context.handle(), copied, {CL_RGBA, CL_FLOAT}, size.x, size.y, 0, pixels);
  }
}

const cl::Buffer& DeviceMemory::contents(const Context& context) const {
  if (image_()) {
    context.queue().enqueueCopyImageToBuffer(cl::Image2D(image_(), true), buffer_, {0, 0, 0},
                                             {static_cast<size_t>(size.x), static_cast<size_t>(size.y), 1},
                                             0);
  }
  return buffer_;
}

void DeviceMemory::clear(const Context& context) const {
  if (bytes_ % sizeof(cl_uint4) == 0) {
    context.queue().enqueueFillBuffer(buffer_, cl_uint4{}, 0, bytes_);
  } else {
    context.queue().enqueueFillBuffer(buffer_, cl_uchar{}, 0, bytes_);
  }
  if (image_()) {
    context.queue().enqueueCopyBufferToImage(buffer_, cl::Image2D(image_(), true), 0, {0, 0, 0},
                                             {static_cast<size_t>(size.x), static_cast<size_t>(size.y), 1});
  }
}

const cl::Buffer& DeviceMemory::snapshot(const Context& context) {
  if (!snapshot_()) snapshot_ = context.buffer(bytes_);
  context.queue().enqueueCopyBuffer(buffer_, snapshot_, 0, 0, bytes_);
  return snapshot_;
}

bool DeviceMemory::margins_are_intact(const Context& context, size_t depth) const {
  if (!with_margins_()) return true;
  std::vector<cl_uchar> margins(2 * depth);
  context.queue().enqueueReadBuffer(with_margins_, CL_TRUE, margin_bytes - depth, depth, margins.data());
  context.queue().enqueueReadBuffer(with_margins_, CL_TRUE, margin_bytes + bytes_, depth, &margins[depth]);
  return margins == std::vector<cl_uchar>(2 * depth, margin_pattern);
}

}  // namespace vf
