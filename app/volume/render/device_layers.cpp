#include "volume/render/device_layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "volume/panes.hpp"
#include "volume/render/appearance.hpp"

namespace vf::raycast {
namespace {

static_assert(KIND_RGB == static_cast<int>(LayerKind::rgb) &&
              TYPE_RGBA8 == static_cast<int>(VoxelType::rgba8));

int choose_route(const VoxelStore& store) {
  if (store.plan().image) return ROUTE_IMAGE;
  if (store.plan().buffers() > 1) return ROUTE_GENERAL;
  switch (store.header().type) {
    case VoxelType::uint8:
      return ROUTE_UINT8;
    case VoxelType::uint16:
      return ROUTE_UINT16;
    case VoxelType::int16:
      return ROUTE_INT16;
    case VoxelType::float32:
      return ROUTE_FLOAT32;
    default:
      return ROUTE_GENERAL;
  }
}

/// The 32-bit words in a voxel, for integer labels that a float would round; else 0.
int wide_key_words(const Layer& layer) {
  constexpr int exact = 1 << 24;
  const VolumeHeader& header = layer.volume->header();
  const bool integers = header.type >= VoxelType::uint32 && header.type <= VoxelType::int64;
  if (layer.kind != LayerKind::labels || layer.labels.empty() || !integers || header.slope != 1) return 0;
  const bool wide = layer.labels.begin()->first < -exact || layer.labels.rbegin()->first > exact;
  return wide && header.intercept == 0 ? static_cast<int>(voxel_bytes(header.type) / 4) : 0;
}

/// All but its places in the shared buffers.
DeviceLayer layer_record(const VolumeScene& scene, size_t index, const VoxelStore& store, glm::dvec3 origin) {
  const Layer& layer = scene.layers[index];
  const VolumeHeader& header = store.header();
  const bool windowed = layer.kind == LayerKind::scalar || layer.kind == LayerKind::rgb;
  const glm::dvec2 window = windowed ? shown_window(scene, index) : glm::dvec2(0, 1);
  const double scale = header.slope / (window.y - window.x);
  const double offset = window_position(window, header.intercept);
  const auto tail = [](const Tail& t) {
    return glm::vec2(t.threshold, 1 / std::max(t.maximum - t.threshold, 1e-20));
  };
  double contrast = layer.kind == LayerKind::labels ? 1 : scale;
  if (layer.kind == LayerKind::statistic) contrast /= std::max(layer.positive.maximum, 1e-20);

  DeviceLayer record{};
  record.to_voxel = to_affine(glm::translate(glm::inverse(header.voxel_to_world), origin));
  record.size = {header.size, 0};
  record.tails = {tail(layer.positive), tail(layer.negative)};
  record.kind = static_cast<int>(layer.kind);
  record.type = static_cast<int>(header.type);
  record.route = choose_route(store);
  record.slab_shift = store.plan().slab_shift;
  record.wide_keys = wide_key_words(layer);
  record.outline = layer.kind == LayerKind::labels && layer.outline;
  record.image_scale = store.image_scale();
  record.scale = scale;
  record.offset = offset;
  record.low = -offset / scale;
  // Thresholded maps hold 0 where others hold NaN, and their clusters must not erode either.
  record.blank = layer.kind == LayerKind::statistic ? record.low : NAN;
  record.contrast = contrast * header.finest_spacing();
  record.opacity = layer.opacity;
  record.gradient_opacity = windowed ? layer.transfer.gradient_opacity : 0;
  return record;
}

}  // namespace

DeviceLayers::DeviceLayers(Context& context)
    : context_(context), memory_(context.device().is_cpu ? SIZE_MAX : context.device().memory_bytes / 4 * 3) {
  if (prefers_images(context.device())) {
    unused_image_ = cl::Image3D(context.handle(), CL_MEM_READ_ONLY, {CL_RGBA, CL_UNORM_INT8}, 2, 2, 2);
  }
}

bool DeviceLayers::set(const VolumeScene& scene) {
  const Rendering render{.density = scene.render.density,
                         .transfer_offset = scene.render.transfer_offset,
                         .transfer_scale = scene.render.transfer_scale};
  if (record_buffer_() && scene.layers == shown_.layers && render == shown_.render) return false;
  context_.finish();  // A CPU may still be reading voxels that are about to go.
  record_buffer_ = cl::Buffer();
  const VolumeScene drawn = directions_.as_colors(scene);
  store_voxels(drawn);
  describe_layers(drawn);
  shown_ = {.layers = scene.layers, .render = render};
  return true;
}

void DeviceLayers::store_voxels(const VolumeScene& scene) {
  const std::vector<VoxelPlan> plans = plan_voxels(context_, scene.layers, memory_);
  std::vector<std::shared_ptr<const VoxelStore>> kept(plans.size());
  for (size_t i = 0; i < plans.size(); ++i) {
    for (const auto& store : stores_) {
      if (store && store->holds(scene.layers[i], plans[i])) kept[i] = store;
    }
  }
  stores_ = std::move(kept);  // Frees the rest before more is allocated.
  for (size_t i = 0; i < plans.size(); ++i) {
    try {
      if (!stores_[i]) stores_[i] = std::make_shared<const VoxelStore>(context_, scene.layers[i], plans[i]);
    } catch (const cl::Error& error) {
      // Other programs may hold much of the device's memory.
      constexpr size_t least_memory = 16 << 20;
      const bool full = error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_RESOURCES;
      if (!full || memory_ < least_memory) throw;
      memory_ = std::min(memory_, context_.device().memory_bytes) / 2;
      return store_voxels(scene);
    }
  }
}

void DeviceLayers::describe_layers(const VolumeScene& scene) {
  origin_ = scene_bounds(scene).center();
  records_.clear();
  colors_.clear();
  notices_.clear();
  visible_ = solid_ = 0;
  std::vector<int> keys;
  int buffers = 0;
  for (size_t i = 0; i < stores_.size(); ++i) {
    const Layer& layer = scene.layers[i];
    const VoxelPlan& plan = stores_[i]->plan();
    DeviceLayer& record = records_.emplace_back(layer_record(scene, i, *stores_[i], origin_));
    record.first_buffer = buffers;
    record.first_mask = plan.masked ? buffers + plan.slabs : -1;
    buffers += plan.buffers();
    record.first_color = static_cast<int>(colors_.size());
    std::ranges::copy(color_table(scene, i), std::back_inserter(colors_));
    record.first_key = static_cast<int>(keys.size());
    record.key_count = static_cast<int>(layer.labels.size());
    for (const auto& [key, label] : layer.labels) keys.push_back(key);
    if (layer.visible && layer.opacity > 0) visible_ |= 1 << i;
    if (is_solid(scene, i)) solid_ |= 1 << i;
    if (plan.reduction > 1) {
      notices_.push_back(fmt::format("Layer {} is reduced to 1/{} of its resolution: it does not fit {}.", i,
                                     plan.reduction, context_.device().name));
    }
  }
  if (stores_.size() < scene.layers.size()) {
    notices_.push_back(fmt::format("Only the first {} layers are drawn.", stores_.size()));
  }
  context_.refill(color_buffer_, colors_);
  context_.refill(key_buffer_, keys);
  context_.refill(record_buffer_, records_);
}

cl_uint DeviceLayers::bind(cl::Kernel& kernel) const {
  cl_uint index = 0;
  if (unused_image_()) kernel.setArg(index++, stores_[0]->plan().image ? stores_[0]->image() : unused_image_);
  const cl_uint end = index + MAX_BUFFERS;
  for (const auto& store : stores_) {
    for (const cl::Buffer& buffer : store->buffers()) kernel.setArg(index++, buffer);
  }
  while (index < end) kernel.setArg(index++, cl::Buffer());
  for (const cl::Buffer* buffer : {&record_buffer_, &color_buffer_, &key_buffer_})
    kernel.setArg(index++, *buffer);
  return index;
}

}  // namespace vf::raycast
