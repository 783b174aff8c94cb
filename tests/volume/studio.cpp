#include "volume/studio.hpp"

#include <complex>
#include <cstring>
#include <glm/geometric.hpp>

namespace vf::test {
namespace {

void store_voxel(std::byte* place, VoxelType type, double value) {
  const auto put = [&](auto stored) { std::memcpy(place, &stored, sizeof stored); };
  switch (type) {
    case VoxelType::uint8:
    case VoxelType::rgb8:
      return put(static_cast<uint8_t>(value));
    case VoxelType::int8:
      return put(static_cast<int8_t>(value));
    case VoxelType::uint16:
      return put(static_cast<uint16_t>(value));
    case VoxelType::int16:
      return put(static_cast<int16_t>(value));
    case VoxelType::uint32:
      return put(static_cast<uint32_t>(value));
    case VoxelType::int32:
      return put(static_cast<int32_t>(value));
    case VoxelType::uint64:
      return put(static_cast<uint64_t>(value));
    case VoxelType::int64:
      return put(static_cast<int64_t>(value));
    case VoxelType::float32:
      return put(static_cast<float>(value));
    case VoxelType::float64:
      return put(value);
    case VoxelType::complex64:
      return put(std::complex<float>(0, value));
    case VoxelType::complex128:
      return put(std::complex<double>(0, value));
    case VoxelType::rgba8:
      return put(glm::u8vec4(value, 0, 0, 0));
  }
}

Gradient one_color(Color color) { return even_gradient("plain", {color, color}); }

}  // namespace

FloatImage Studio::draw_floats(const VolumeScene& scene, const View& view) {
  draw(scene, view);
  const Target target = make_target(context, view.size, PixelFormat::rgba_float);
  renderer->resolve(target);
  return read_float_target(context, target);
}

Studio& studio() {
  static auto* const shared = new Studio;  // Never destroyed: the driver may be gone by then.
  return *shared;
}

VolumeHeader centered_grid(glm::ivec3 size, double spacing, VoxelType type) {
  VolumeHeader header{.size = size, .type = type, .affine_source = AffineSource::sform};
  header.voxel_to_world = glm::dmat4(glm::dmat3(spacing));
  header.voxel_to_world[3] = {-spacing * glm::dvec3(size - 1) / 2.0, 1};
  return header;
}

std::shared_ptr<const Volume> sampled_volume(const VolumeHeader& header, const Field& field) {
  std::vector<std::byte> voxels(header.frame_bytes());
  for (glm::ivec3 v(0); v.z < header.size.z; ++v.z) {
    for (v.y = 0; v.y < header.size.y; ++v.y) {
      for (v.x = 0; v.x < header.size.x; ++v.x) {
        store_voxel(&voxels[header.index_of(v) * voxel_bytes(header.type)], header.type,
                    (field(header.world_of(v)) - header.intercept) / header.slope);
      }
    }
  }
  return std::make_shared<Volume>(header, std::move(voxels));
}

Layer scalar_layer(const VolumeHeader& header, const Field& field) {
  return {.volume = sampled_volume(header, field),
          .window = {0, 100},
          .transfer = {.colors = one_color(Color(1)), .opacity = {{0.3, 0}, {1, 0.8}}}};
}

Layer statistic_layer(const VolumeHeader& header, const Field& field) {
  return {.volume = sampled_volume(header, field),
          .kind = LayerKind::statistic,
          .positive = {true, 3, 6, one_color({1, 0, 0})},
          .negative = {true, 3, 6, one_color({0, 0, 1})}};
}

Layer label_layer(const VolumeHeader& header, const Field& field) {
  return {.volume = sampled_volume(header, field),
          .kind = LayerKind::labels,
          .labels = {{1, {"Red", {1, 0, 0}}}, {2, {"Green", {0, 1, 0}}}, {3, {"Blue", {0, 0, 1}}}}};
}

double lumps(glm::dvec3 point) {
  const auto ball = [&](glm::dvec3 center, double radius) {
    return 20 * (radius - glm::distance(point, center));
  };
  return std::round(std::clamp(
      std::max({ball({-8, 3, 0}, 18), ball({17, -9, 11}, 10), ball({15, 20, -19}, 5)}), 0.0, 100.0));
}

VolumeScene bare_scene(std::vector<Layer> layers) {
  VolumeScene scene{.layers = std::move(layers)};
  scene.view.crosshair = scene.view.letters = scene.view.coordinates = false;
  scene.render.samples = scene.cinematic.samples = 2;
  return scene;
}

std::vector<glm::dvec2> find_pixels(const Image& image, const PixelTest& test) {
  std::vector<glm::dvec2> found;
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      if (test(image.at(x, y))) found.emplace_back(x + 0.5, y + 0.5);
    }
  }
  return found;
}

glm::dvec2 centroid(const std::vector<glm::dvec2>& pixels) {
  glm::dvec2 sum(0);
  for (const glm::dvec2 pixel : pixels) sum += pixel;
  return sum / (1.0 * pixels.size());
}

}  // namespace vf::test
