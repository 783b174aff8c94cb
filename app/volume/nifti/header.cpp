#include "volume/nifti/header.hpp"

#include <nifti2_io.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/glm.hpp>

#include "core/error.hpp"
#include "core/text.hpp"

namespace vf::nifti {
namespace {

using HeaderBytes = std::array<std::byte, sizeof(nifti_2_header)>;

template <class T>
T number_at(const std::byte* bytes, bool swapped) {
  std::array<std::byte, sizeof(T)> copy{};
  std::copy_n(bytes, copy.size(), copy.begin());
  if (swapped) std::ranges::reverse(copy);
  return std::bit_cast<T>(copy);
}

/// A text field need not end in a zero, nor hold text.
std::string field_text(std::span<const char> field) {
  std::string text(field.begin(), std::ranges::find(field, '\0'));
  std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, ' ');
  return std::string(trim(text));
}

VoxelType voxel_type_of(int code, const fs::path& path) {
  constexpr std::array codes{DT_UINT8,     DT_INT8,       DT_UINT16, DT_INT16,   DT_UINT32,
                             DT_INT32,     DT_UINT64,     DT_INT64,  DT_FLOAT32, DT_FLOAT64,
                             DT_COMPLEX64, DT_COMPLEX128, DT_RGB24,  DT_RGBA32};
  const auto* found = std::ranges::find(codes, code);
  if (found == codes.end()) {
    throw FileError(path, "Its datatype, {} ({}), is not supported.", code, nifti_datatype_to_string(code));
  }
  return static_cast<VoxelType>(found - codes.begin());
}

template <class Raw>
void read_shape(const Raw& raw, const fs::path& path, VolumeHeader& header) {
  if (raw.dim[0] < 1 || raw.dim[0] > 7) {
    throw FileError(path, "Its header gives {} dimensions; a volume has 1 to 7.", int64_t{raw.dim[0]});
  }
  double frames = 1;
  double voxels = 1;
  for (int axis = 0; axis < raw.dim[0]; ++axis) {
    int64_t extent = raw.dim[axis + 1];
    if (axis >= 3 && extent == 0) extent = 1;  // Old programs leave unused dimensions at 0.
    if (extent < 1 || extent > max_side) {
      throw FileError(path, "Its header gives dimension {} an impossible size, {}; sizes run from 1 to {}.",
                      axis + 1, extent, max_side);
    }
    header.file.shape.push_back(extent);
    header.file.voxel_sizes.push_back(std::abs(raw.pixdim[axis + 1]));
    if (axis < 3) header.size[axis] = static_cast<int>(extent);
    (axis < 3 ? voxels : frames) *= static_cast<double>(extent);
  }
  if (voxels > max_frame_voxels) {
    throw FileError(path, "It has {}x{}x{} voxels in a frame; the limit is {}.", header.size.x, header.size.y,
                    header.size.z, max_frame_voxels);
  }
  if (frames > max_frames) throw FileError(path, "It has {} frames; the limit is {}.", frames, max_frames);
  header.frames = static_cast<int>(frames);
}

template <class Raw>
glm::dvec3 spacing_of(const Raw& raw) {
  glm::dvec3 spacing(1);
  for (int axis = 0; axis < 3; ++axis) {
    const double size = std::abs(raw.pixdim[axis + 1]);
    if (size > 1e-12 && size < 1e12) spacing[axis] = size;
  }
  return spacing;
}

/// In millimetres; empty if the matrix does not place voxels in three dimensions.
std::optional<glm::dmat4> usable_form(glm::dmat4 form, glm::ivec3 size, double millimetres) {
  for (int column = 0; column < 4; ++column) {
    form[column] = {glm::dvec3(form[column]) * millimetres, column == 3 ? 1 : 0};
    if (!(glm::length(form[column]) < 1e15)) return {};
  }
  if (size.z == 1 && form[2] == glm::dvec4(0)) {  // A single slice may leave out its normal.
    const glm::dvec3 normal = glm::cross(glm::dvec3(form[0]), glm::dvec3(form[1]));
    form[2] = {normal / std::sqrt(glm::length(normal)), 0};
  }
  const double box = glm::length(form[0]) * glm::length(form[1]) * glm::length(form[2]);
  if (!(box > 1e-36 && std::abs(glm::determinant(form)) > 1e-6 * box)) return {};
  return form;
}

template <class Raw>
void read_forms(const Raw& raw, double millimetres, VolumeHeader& header) {
  FileDetails& file = header.file;
  file.qform_code = raw.qform_code;
  file.sform_code = raw.sform_code;
  const glm::dvec3 spacing = spacing_of(raw);
  const nifti_dmat44 rotated =
      nifti_quatern_to_dmat44(raw.quatern_b, raw.quatern_c, raw.quatern_d, raw.qoffset_x, raw.qoffset_y,
                              raw.qoffset_z, spacing.x, spacing.y, spacing.z, raw.pixdim[0] < 0 ? -1 : 1);
  glm::dmat4 qform(1);
  glm::dmat4 sform(1);
  for (int column = 0; column < 4; ++column) {
    qform[column] = {rotated.m[0][column], rotated.m[1][column], rotated.m[2][column], 0};
    sform[column] = {raw.srow_x[column], raw.srow_y[column], raw.srow_z[column], 0};
  }
  if (file.qform_code > 0) file.qform = usable_form(qform, header.size, millimetres);
  if (file.sform_code > 0) file.sform = usable_form(sform, header.size, millimetres);
  if (!file.qform && !file.sform) return;
  header.affine_source = file.sform ? AffineSource::sform : AffineSource::qform;
  header.voxel_to_world = file.sform ? *file.sform : *file.qform;
}

/// Returns the millimetres in one of the file's units of length.
double read_units(int code, double frame_step, FileDetails& file) {
  const int time = XYZT_TO_TIME(code);
  if (frame_step > 0 && std::isfinite(frame_step)) {
    if (time == NIFTI_UNITS_SEC) file.frame_seconds = frame_step;
    if (time == NIFTI_UNITS_MSEC) file.frame_seconds = frame_step * 1e-3;
    if (time == NIFTI_UNITS_USEC) file.frame_seconds = frame_step * 1e-6;
  }
  constexpr std::array<std::pair<const char*, double>, 4> units{
      {{"unknown", 1}, {"meter", 1e3}, {"mm", 1}, {"micron", 1e-3}}};
  const size_t space = XYZT_TO_SPACE(code);
  const auto [name, millimetres] = units[space < units.size() ? space : 0];
  file.spatial_unit = name;
  return millimetres;
}

/// The voxel at the origin of an Analyze file, as SPM keeps it, counted from 1, in `originator`.
std::optional<glm::dvec3> spm_origin(const HeaderBytes& bytes, bool swapped, glm::ivec3 size) {
  constexpr size_t originator = 253;
  glm::ivec3 origin(0);
  for (int axis = 0; axis < 3; ++axis) {
    origin[axis] = number_at<int16_t>(&bytes[originator + 2 * axis], swapped);
    if (origin[axis] <= -size[axis] || origin[axis] >= 2 * size[axis]) return {};
  }
  if (origin == glm::ivec3(0)) return {};
  return glm::dvec3(origin - 1);
}

/// As SPM, FSL and nibabel place a file that has no orientation: with the first axis running to -x.
glm::dmat4 unoriented_form(glm::dvec3 spacing, glm::dvec3 origin) {
  spacing.x = -spacing.x;
  glm::dmat4 form(1);
  for (int axis = 0; axis < 3; ++axis) form[axis][axis] = spacing[axis];
  form[3] = {-origin * spacing, 1};
  return form;
}

template <class Raw>
Header interpret(const HeaderBytes& bytes, bool swapped, const fs::path& path) {
  constexpr int version = sizeof(Raw) == sizeof(nifti_1_header) ? 1 : 2;
  Raw raw{};
  std::memcpy(&raw, bytes.data(), sizeof raw);
  if (swapped) swap_nifti_header(&raw, version);
  const bool analyze = NIFTI_VERSION(raw) != version;
  if (analyze && (version == 2 || has_suffix(path, ".nii") || has_suffix(path, ".nii.gz"))) {
    throw FileError(path, "It is not a NIfTI file: its header lacks the magic text.");
  }
  Header result{.swapped = swapped};
  VolumeHeader& header = result.volume;
  FileDetails& file = header.file;
  file.format = analyze ? "Analyze 7.5" : fmt::format("NIfTI-{}", version);
  file.pair = analyze || !NIFTI_ONEFILE(raw);
  file.big_endian = swapped != (std::endian::native == std::endian::big);
  file.description = field_text(raw.descrip);
  file.intent_code = analyze ? 0 : raw.intent_code;
  if (file.intent_code >= 3000 && file.intent_code < 3100) {
    throw FileError(path,
                    "It is a CIFTI matrix, not a voxel volume. Workbench's -cifti-separate extracts one.");
  }
  if (file.intent_code != 0) {
    file.intent = file.intent_code == NIFTI_INTENT_RGB_VECTOR ? "RGB vector"  // The library lacks this name.
                                                              : nifti_intent_string(file.intent_code);
    if (std::isfinite(raw.intent_p1)) file.intent_parameter = raw.intent_p1;
  }
  read_shape(raw, path, header);
  file.datatype_code = raw.datatype;
  header.type = voxel_type_of(raw.datatype, path);
  // SPM keeps an Analyze file's scale and offset in these same places.
  if (std::isfinite(raw.scl_slope) && raw.scl_slope != 0 && !is_color(header.type)) {
    header.slope = raw.scl_slope;
    if (std::isfinite(raw.scl_inter)) header.intercept = raw.scl_inter;
  }

  const double millimetres = analyze ? 1 : read_units(raw.xyzt_units, raw.pixdim[4], file);
  const auto origin = analyze ? spm_origin(bytes, swapped, header.size) : std::nullopt;
  header.voxel_to_world =
      unoriented_form(spacing_of(raw) * millimetres, origin.value_or(glm::dvec3(header.size - 1) / 2.0));
  if (!analyze) read_forms(raw, millimetres, header);

  const auto offset = static_cast<double>(raw.vox_offset);
  if (!(offset >= 0 && offset <= max_extension_bytes)) {
    throw FileError(path, "Its header puts the voxels at byte {}; the limit is {} MiB.", offset,
                    max_extension_bytes >> 20);
  }
  result.voxel_offset = static_cast<uint64_t>(offset);
  if (!file.pair && result.voxel_offset < sizeof raw) result.voxel_offset = sizeof raw + 4;
  return result;
}

/// A garbled extension ends the list: the voxels do not depend on it.
void read_extensions(Stream& stream, Header& header) {
  const uint64_t end = header.volume.file.pair ? max_extension_bytes : header.voxel_offset;
  const auto read = [&](std::span<std::byte> out) {
    return stream.position() + out.size() <= end && stream.read(out) == out.size();
  };
  constexpr size_t most_extensions = 256;
  std::array<std::byte, 8> lead{};
  if (!read(std::span(lead).first(4)) || lead[0] == std::byte{0}) return;
  while (header.volume.file.extensions.size() < most_extensions && read(lead)) {
    const auto size = number_at<uint32_t>(lead.data(), header.swapped);
    if (size <= lead.size() || size > end) return;
    std::string text(size - lead.size(), '\0');
    if (!read(std::as_writable_bytes(std::span(text)))) return;
    header.volume.file.extensions.push_back(std::move(text));
  }
}

}  // namespace

Header read_header(Stream& stream) {
  HeaderBytes bytes{};
  const size_t count = stream.read(std::span(bytes).first(sizeof(int32_t)));
  for (const bool swapped : {false, true}) {
    const size_t size = number_at<uint32_t>(bytes.data(), swapped);
    if (size != sizeof(nifti_1_header) && size != sizeof(nifti_2_header)) continue;
    if (count + stream.read(std::span(bytes).subspan(count, size - count)) < size) {
      throw FileError(stream.path(), "It is truncated: it ends inside its header.");
    }
    Header header = size == sizeof(nifti_1_header) ? interpret<nifti_1_header>(bytes, swapped, stream.path())
                                                   : interpret<nifti_2_header>(bytes, swapped, stream.path());
    read_extensions(stream, header);
    return header;
  }
  throw FileError(stream.path(), "{}", count == 0 ? "It is empty." : "It is not a NIfTI or Analyze file.");
}

}  // namespace vf::nifti
