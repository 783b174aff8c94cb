#include "volume/render/voxel_store.hpp"

#include <algorithm>
#include <bit>
#include <glm/ext/matrix_transform.hpp>

#include "volume/clusters.hpp"
#include "volume/render/records.hpp"
#include "volume/statistics.hpp"

namespace vf::raycast {
namespace {

struct ImageType {
  cl_channel_type channel = 0;  ///< 0 for voxels that no image holds exactly.
  float scale = 1;
};

ImageType image_type(VoxelType type) {
  switch (type) {
    case VoxelType::uint8:
      return {CL_UNORM_INT8, 255};
    case VoxelType::uint16:
      return {CL_UNORM_INT16, 65535};
    case VoxelType::int16:
      return {CL_SNORM_INT16, 32767};
    case VoxelType::float32:
      return {CL_FLOAT, 1};
    default:
      return {};
  }
}

VolumeHeader reduced_header(const VolumeHeader& full, int reduction) {
  VolumeHeader header = full;
  header.size = (full.size + reduction - 1) / reduction;
  header.voxel_to_world = glm::scale(full.voxel_to_world, glm::dvec3(reduction));
  return header;
}

/// Picked, not averaged, so that labels and missing values stay what they are.
std::vector<std::byte> reduced_voxels(std::span<const std::byte> voxels, const VolumeHeader& full,
                                      int reduction) {
  const size_t bytes = voxels.size() / full.frame_voxels();
  std::vector<std::byte> kept;
  kept.reserve(reduced_header(full, reduction).frame_voxels() * bytes);
  for (int z = 0; z < full.size.z; z += reduction) {
    for (int y = 0; y < full.size.y; y += reduction) {
      for (int x = 0; x < full.size.x; x += reduction) {
        const auto voxel = voxels.subspan(full.index_of({x, y, z}) * bytes, bytes);
        kept.insert(kept.end(), voxel.begin(), voxel.end());
      }
    }
  }
  return kept;
}

bool suits_image(const Context& context, const Layer& layer) {
  const Device& device = context.device();
  const VolumeHeader& header = layer.volume->header();
  if (!prefers_images(device) || layer.kind != LayerKind::scalar || header.size.z < 2 ||
      glm::any(glm::greaterThan(header.size, device.max_image3d)) ||
      header.frame_bytes() > device.max_allocation_bytes) {
    return false;
  }
  std::vector<cl::ImageFormat> formats;
  context.handle().getSupportedImageFormats(CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE3D, &formats);
  const bool supported = std::ranges::any_of(formats, [&](const cl::ImageFormat& format) {
    return format.image_channel_order == CL_R &&
           format.image_channel_data_type == image_type(header.type).channel;
  });
  // An image's filter would spread NaN to the neighbours.
  return supported && (header.type != VoxelType::float32 ||
                       layer.volume->statistics(layer.frame)->finite_count == header.frame_voxels());
}

VoxelPlan plan_buffers(const Device& device, const Layer& layer, int reduction) {
  const VolumeHeader header = reduced_header(layer.volume->header(), reduction);
  const size_t fitting = device.max_allocation_bytes / (header.frame_bytes() / header.size.z);
  if (fitting == 0) return plan_buffers(device, layer, reduction + 1);
  const auto depth = static_cast<size_t>(header.size.z);
  const size_t slices = fitting >= depth ? std::bit_ceil(depth) : std::bit_floor(fitting);
  return {.masked = layer.kind == LayerKind::statistic && layer.min_cluster > 1,
          .reduction = reduction,
          .slab_shift = std::countr_zero(slices),
          .slabs = static_cast<int>((depth + slices - 1) / slices)};
}

size_t planned_bytes(const Layer& layer, const VoxelPlan& plan) {
  const VolumeHeader header = reduced_header(layer.volume->header(), plan.reduction);
  return header.frame_bytes() + (plan.masked ? header.frame_voxels() : 0);
}

}  // namespace

std::vector<VoxelPlan> plan_voxels(const Context& context, std::span<const Layer> layers, size_t memory) {
  std::vector<VoxelPlan> plans;
  int least_buffers = 0;
  for (const Layer& layer : layers) {
    const VoxelPlan plan = plan_buffers(context.device(), layer, 1);
    least_buffers += plan.masked ? 2 : 1;
    if (least_buffers > MAX_BUFFERS) break;
    plans.push_back(plan);
  }
  // The largest layer gives way until all fit.
  while (!plans.empty()) {
    size_t bytes = 0;
    int buffers = 0;
    size_t largest = 0;
    for (size_t i = 0; i < plans.size(); ++i) {
      bytes += planned_bytes(layers[i], plans[i]);
      buffers += plans[i].buffers();
      if (planned_bytes(layers[i], plans[i]) > planned_bytes(layers[largest], plans[largest])) largest = i;
    }
    if (bytes <= std::max<size_t>(memory, 1024) && buffers <= MAX_BUFFERS) break;
    plans[largest] = plan_buffers(context.device(), layers[largest], plans[largest].reduction + 1);
  }
  if (!plans.empty() && plans[0].reduction == 1 && suits_image(context, layers[0]))
    plans[0] = {.image = true};
  return plans;
}

VoxelStore::VoxelStore(const Context& context, const Layer& layer, const VoxelPlan& plan)
    : source_(layer), plan_(plan), header_(reduced_header(layer.volume->header(), plan.reduction)) {
  const VolumeHeader& full = layer.volume->header();
  const auto add = [&](std::span<const std::byte> bytes, bool lasting) {
    if (plan.reduction == 1) return add_slabs(context, bytes, lasting);
    add_slabs(context, reduced_voxels(bytes, full, plan.reduction), false);
  };
  const std::span<const std::byte> voxels = layer.volume->frame(layer.frame);
  if (plan.image) {
    const glm::vec<3, size_t> size(full.size);
    image_ = cl::Image3D(context.handle(), CL_MEM_READ_ONLY, {CL_R, image_type(full.type).channel}, size.x,
                         size.y, size.z);
    context.queue().enqueueWriteImage(image_, CL_TRUE, {0, 0, 0}, {size.x, size.y, size.z}, 0, 0,
                                      voxels.data());
    return;
  }
  add(voxels, true);
  if (!plan.masked) return;
  std::vector<uint8_t> mask = cluster_mask(layer);
  mask.resize(full.frame_voxels(), 1);
  add(std::as_bytes(std::span(mask)), false);
}

void VoxelStore::add_slabs(const Context& context, std::span<const std::byte> bytes, bool lasting) {
  const size_t slab_bytes = (bytes.size() / header_.size.z) << plan_.slab_shift;
  for (size_t first = 0; first < bytes.size(); first += slab_bytes) {
    const size_t size = std::min(slab_bytes, bytes.size() - first);
    if (lasting && context.device().is_cpu) {
      buffers_.emplace_back(context.handle(), CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, size,
                            const_cast<std::byte*>(&bytes[first]));
    } else {
      buffers_.push_back(context.upload(&bytes[first], size));
    }
  }
}

bool VoxelStore::holds(const Layer& layer, const VoxelPlan& plan) const {
  return plan == plan_ && layer.volume == source_.volume && layer.frame == source_.frame &&
         (!plan.masked || same_clusters(layer, source_));
}

float VoxelStore::image_scale() const { return image_type(header_.type).scale; }

}  // namespace vf::raycast
