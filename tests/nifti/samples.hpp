#pragma once

#include <nifti1.h>

#include <cstring>

#include "support/support.hpp"
#include "volume/layer.hpp"

namespace vf::test {

inline const fs::path templates = "/usr/share/mricron/templates";

/// Of a single file with 1 mm voxels and no orientation.
nifti_1_header nifti_header(const std::vector<int>& shape, int datatype = DT_UINT8);

/// The header, the four bytes that follow it, and the voxels.
std::string nifti_bytes(const nifti_1_header& header, std::string_view voxels = {});

std::string gzipped(std::string_view bytes);

template <class T>
std::shared_ptr<const Volume> volume_of(VolumeHeader header, const std::vector<T>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return std::make_shared<const Volume>(std::move(header), std::vector(bytes.begin(), bytes.end()));
}

inline std::shared_ptr<const Volume> float_volume(glm::ivec3 size, const std::vector<float>& values) {
  return volume_of({.size = size, .type = VoxelType::float32}, values);
}

inline Layer open_layer(const fs::path& path, bool overlay = false) {
  return make_layer(open_volume(path), path, overlay);
}

}  // namespace vf::test
