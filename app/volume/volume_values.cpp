#include <algorithm>
#include <array>
#include <cmath>

#include "volume/volume.hpp"

namespace vf {
namespace {

/// A voxel of several numbers.
template <class T, size_t N>
using Channels = std::array<T, N>;

/// Calls the visitor with a pointer to the voxels as their own type.
template <class Visitor>
auto visit_voxels(VoxelType type, const std::byte* bytes, const Visitor& visitor) {
  const auto as = [&]<class T>(T /*type*/) { return visitor(reinterpret_cast<const T*>(bytes)); };
  // clang-format off
  switch (type) {
    case VoxelType::uint8: break;
    case VoxelType::int8: return as(int8_t{});
    case VoxelType::uint16: return as(uint16_t{});
    case VoxelType::int16: return as(int16_t{});
    case VoxelType::uint32: return as(uint32_t{});
    case VoxelType::int32: return as(int32_t{});
    case VoxelType::uint64: return as(uint64_t{});
    case VoxelType::int64: return as(int64_t{});
    case VoxelType::float32: return as(float{});
    case VoxelType::float64: return as(double{});
    case VoxelType::complex64: return as(Channels<float, 2>{});
    case VoxelType::complex128: return as(Channels<double, 2>{});
    case VoxelType::rgb8: return as(Channels<uint8_t, 3>{});
    case VoxelType::rgba8: return as(Channels<uint8_t, 4>{});
  }
  // clang-format on
  return as(uint8_t{});
}

template <class Voxel>
double scaled_value(const Voxel& voxel, double slope, double intercept) {
  if constexpr (std::is_arithmetic_v<Voxel>) {
    return static_cast<double>(voxel) * slope + intercept;
  } else if constexpr (std::tuple_size_v<Voxel> == 2) {
    return std::hypot(voxel[0] * slope + intercept, voxel[1] * slope + intercept);
  } else {
    return std::max({voxel[0], voxel[1], voxel[2]});
  }
}

template <class Out>
void convert_voxels(const Volume& volume, int frame, size_t first, std::span<Out> out) {
  const double slope = volume.header().slope;
  const double intercept = volume.header().intercept;
  visit_voxels(volume.header().type, volume.frame(frame).data(), [=](const auto* voxels) {
    std::transform(voxels + first, voxels + first + out.size(), out.data(), [=](const auto& voxel) {
      return static_cast<Out>(scaled_value(voxel, slope, intercept));
    });
  });
}

}  // namespace

size_t voxel_bytes(VoxelType type) {
  return visit_voxels(type, nullptr, []<class T>(const T* /*voxels*/) { return sizeof(T); });
}

std::string_view voxel_type_name(VoxelType type) {
  constexpr std::array names{"uint8", "int8",    "uint16",  "int16",     "uint32",     "int32", "uint64",
                             "int64", "float32", "float64", "complex64", "complex128", "rgb24", "rgba32"};
  return names.at(static_cast<size_t>(type));
}

void read_values(const Volume& volume, int frame, size_t first, std::span<float> out) {
  convert_voxels(volume, frame, first, out);
}

void read_values(const Volume& volume, int frame, size_t first, std::span<double> out) {
  convert_voxels(volume, frame, first, out);
}

double voxel_value(const Volume& volume, glm::ivec3 voxel, int frame) {
  double value = 0;
  read_values(volume, frame, volume.header().index_of(voxel), std::span(&value, 1));
  return value;
}

std::vector<double> voxel_components(const Volume& volume, glm::ivec3 voxel, int frame) {
  const VolumeHeader& header = volume.header();
  return visit_voxels(header.type, volume.frame(frame).data(), [&]<class T>(const T* voxels) {
    const T& stored = voxels[header.index_of(voxel)];
    std::vector<double> components;
    const auto add = [&](auto number) {
      components.push_back(scaled_value(number, header.slope, header.intercept));
    };
    if constexpr (std::is_arithmetic_v<T>) {
      add(stored);
    } else {
      std::ranges::for_each(stored, add);
    }
    return components;
  });
}

}  // namespace vf
